// The box of a form that lists settings to vary, each with its range or its values.

import { button, make } from "./dom.js";

const spaced = (name) => name.replaceAll("_", " ");

function numbers(row, title, searched) {
  const box = (name, label, placeholder) => make("input", { inputmode: "decimal", class: "number", value: row[name] ?? "", placeholder, "aria-label": `${title}, ${label}` });
  const [from, to, step] = [box("from", "from"), box("to", "to"), box("step", "in steps of", "auto")];
  const stepped = !searched || row.step;
  return [["from", from, "to", to, stepped && ["in steps of", step]], () => ({ from: from.value, to: to.value, step: step.value })];
}

function ticks(options, values) {
  const boxes = [...new Set([...options, ...values])].map((name) => make("input", { type: "checkbox", value: name, checked: values.includes(name) }));
  return [boxes.map((box) => make("label", {}, box, spaced(box.value))), () => ({ values: boxes.filter((box) => box.checked).map((box) => box.value) })];
}

function listed(values, title) {
  const box = make("input", { value: values.join(", "), "aria-label": `${title}, values` });
  return [["at", box], () => ({ values: box.value.split(",").map((each) => each.trim()).filter(Boolean) })];
}

export function ranges({ name, value, searched }, { settings, changed }) {
  const list = make("ul", { class: "ranges" }), usable = settings.filter((each) => searched || !each.searched);
  const more = make("select", { "aria-label": "Add a setting" });
  let touched = false;

  function add(row) {
    const known = usable.find(({ path }) => path === row.path.toLowerCase()), title = known?.title ?? row.title;
    const [boxes, read] = row.kept ? [[row.kept], () => ({ values: row.values })]
      : row.from !== undefined ? numbers(row, title, searched)
        : known?.options ? ticks(known.options, row.values) : listed(row.values, title);
    const remove = button("✕", () => { item.remove(); more.focus(); edited(); }, { type: "button", class: "quiet", "aria-label": `Remove ${title}` });
    const item = make("li", {}, make("span", {}, title, known?.now !== undefined && make("small", {}, `now ${known.now}`)),
      make("div", { class: "choices" }, boxes), remove, make("div", { class: "said" }));
    return list.appendChild(Object.assign(item, { path: row.path, read }));
  }

  function offer() {
    const taken = [...list.children].map(({ path }) => path.toLowerCase());
    more.replaceChildren(new Option("Add a setting…", ""), ...usable.filter(({ path }) => !taken.includes(path)).map(({ path, title }) => new Option(title, path)));
    [...list.children].forEach((item, n) => { item.lastChild.dataset.box = `${name}/${n}`; });
  }

  function edited() {
    touched = true;
    offer();
    changed();
  }

  more.onchange = () => {
    if (more.value) add(usable.find(({ path }) => path === more.value)).querySelector("input")?.focus();
    edited();
  };
  list.oninput = () => { touched = true; };
  value.forEach(add);
  offer();
  return [[list, more], () => (touched ? [...list.children].map(({ path, read }) => ({ path, ...read() })) : undefined)];
}
