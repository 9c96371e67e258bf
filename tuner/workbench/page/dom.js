// Small helpers for building the page. Text always goes in as text.

export const $ = (id) => document.getElementById(id);

export function make(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== false && value != null) node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const button = (text, onclick, attributes = {}) => make("button", { onclick, ...attributes }, text);

// Our sentences put what is to be typed between backticks.
export function sentence(text) {
  const parts = text.split("`");
  return parts.length % 2 ? parts.map((part, n) => (n % 2 ? make("code", {}, part) : part)) : [text];
}

// Moves no node that is in place already, since that would cost it the focus.
export function setChildren(parent, nodes) {
  for (const old of [...parent.children]) if (!nodes.includes(old)) old.remove();
  nodes.forEach((node, n) => {
    if (parent.children[n] !== node) parent.insertBefore(node, parent.children[n] ?? null);
  });
}

// One notice of each kind at a time. With no text, it goes.
export function notice(kind, text, choices = {}) {
  const old = $("notices").querySelector(`[data-kind="${kind}"]`);
  if (old?.dataset.text === text) return;
  old?.remove();
  if (!text) return;
  const buttons = Object.entries(choices).map(([name, act]) => button(name, () => { notice(kind); act?.(); }));
  $("notices").append(make("p", { class: "warning", "data-kind": kind, "data-text": text }, make("span", {}, sentence(text)), buttons));
}

export function complain(error) {
  if (error.name !== "AbortError" && !error.offline) notice("refused", error.message, { OK: null });
}

export function startTabs(list) {
  const tabs = [...list.children], key = `tab ${list.getAttribute("aria-label")}`;
  const choose = (chosen) => {
    for (const tab of tabs) {
      tab.ariaSelected = tab === chosen;
      tab.tabIndex = tab === chosen ? 0 : -1;
      $(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
    sessionStorage[key] = tabs.indexOf(chosen);
    $(chosen.getAttribute("aria-controls")).dispatchEvent(new Event("shown"));
  };
  tabs.forEach((tab, n) => {
    tab.onclick = () => choose(tab);
    tab.onkeydown = ({ key }) => {
      const next = tabs.at((n + ({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0)) % tabs.length);
      if (next !== tab) { choose(next); next.focus(); }
    };
  });
  choose(tabs[sessionStorage[key] ?? 0]);
}

export const showTab = (panel) => document.querySelector(`[aria-controls="${panel}"]`).click();

// `html` is our own template's, which has escaped the user's text.
export function showReplay(html) {
  $("replayed").innerHTML = html;
  if (!$("replay").open) $("replay").showModal();
  const viewer = $("replayed").querySelector(".viewer");
  startViewer(viewer);
  viewer.focus();
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function progressText({ title, done, total }) {
  return total ? `${title}: ${done.toLocaleString("en")} of ${counted(total, "game")}` : `${title}…`;
}

export const when = ({ time }) => new Date(1000 * time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

// Rounds a wait as a person would.
export function roughly(seconds) {
  if (seconds < 55) return counted(Math.max(5, Math.round(seconds / (seconds < 25 ? 5 : 10)) * (seconds < 25 ? 5 : 10)), "second");
  if (seconds < 5400) return counted(seconds < 600 ? Math.round(seconds / 60) : 5 * Math.round(seconds / 300), "minute");
  return counted(Math.round(seconds / 3600), "hour");
}

export const said = (kind, texts) => texts.map((text) => make("p", { class: kind }, sentence(text)));

export function plainTable(headings, rows, keys = headings.length) {
  const cells = (tag, texts) => make("tr", {}, texts.map((text, n) => make(tag, { class: n < keys ? "key" : "" }, text)));
  return make("div", { class: "scroll" }, make("table", {}, cells("th", headings), rows.map((row) => cells("td", row))));
}

// Opens a dialog, which goes when it is closed.
export function dialog(title, ...inside) {
  const node = make("dialog", { class: "sheet-over", "aria-label": title, onclose: () => node.remove() }, make("h2", {}, title), inside);
  document.body.appendChild(node).showModal();
  return node;
}
