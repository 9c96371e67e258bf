// One box for each way in which a question can ask for something. Each is given its description
// and the form, and gives its nodes and a function that reads it.

import { LOG, bring, logAsRead } from "./bring.js";
import { button, counted, make, said } from "./dom.js";
import { ranges } from "./ranges.js";
import { ask } from "./server.js";

const typed = (attributes) => ({ id }) => {
  const box = make("input", { id, autocomplete: "off", placeholder: "as usual", ...attributes });
  return [box, () => box.value.trim() || undefined];
};

function among(id, options) {
  const select = make("select", { id }, options.map(([value, text]) => new Option(text, value)));
  return [select, () => select.value || undefined];
}

function tick({ id }) {
  const box = make("input", { id, type: "checkbox" });
  return [box, () => box.checked || undefined];
}

const named = (metrics) => metrics.map(({ name, label }) => [name, label]);
const metric = ({ id }, { metrics }) => among(id, [["", "The main figure"], ...named(metrics)]);
const ending = ({ id }, { metrics, endings }) => among(id, [["", "Any"], ...named(metrics.filter(({ name }) => endings.includes(name)))]);

function design({ id }, { draft }) {
  const [select, read] = among(id, [["", "Choose a design…"]]);
  ask("catalog").then(({ designs, games }) => {
    const game = games.find(({ title }) => title === draft.about.game), group = (label, options) => (options.length ? make("optgroup", { label }, options) : "");
    const own = designs.filter((each) => !each.game || each.game === game?.name);
    select.append(group("Your designs", own.map(({ file }) => new Option(file === draft.file ? `${file}, as it was last saved` : file, file))),
      group("Examples", (game?.examples ?? []).map(({ name, open }) => new Option(name, open))));
  }, () => {});
  return [select, read];
}

function log({ id, required }, form) {
  const [select, read] = among(id, [["", required ? "Choose a file…" : "None"]]), shown = make("div", { class: "as-read" });
  const offer = (name) => [...select.options].some(({ value }) => value === name) || select.append(new Option(name, name));
  const show = (found) => {
    shown.replaceChildren(found ? make("details", {}, make("summary", {}, `${found.summary}: see how they were read`), logAsRead(found)) : "");
    form.dispatchEvent(new CustomEvent("log", { detail: found }));
    form.changed();
  };
  const open = (file) => bring(form.draft, null, { ...LOG, byName: form.byName }, (found) => { offer(found.file); select.value = found.file; show(found); }, file);
  // A log that cannot be read is said to be so when the form is checked.
  select.onchange = async () => show(select.value && await ask("log", { ...form.draft.source, name: select.value, by_name: form.byName }).catch(() => null));
  ask("files").then(({ logs }) => logs.forEach(offer), () => {});
  const line = make("div", { class: "choices", ondrop: (event) => open(event.dataTransfer.files[0]) }, button("Bring a file…", () => open(), { type: "button" }), select);
  return [[line, shown], read];
}

function people(_, form) {
  const list = make("div", { class: "choices people" });
  const person = ({ name, games, tonight }) => make("label", {}, make("input", { type: "checkbox", value: name, checked: tonight }), name,
    games > 0 && make("small", {}, counted(games, "game")));
  const other = make("input", { "aria-label": "Somebody else", placeholder: "Somebody else" });
  const add = () => {
    if (other.value.trim()) list.append(person({ name: other.value.trim(), tonight: true }));
    other.value = "";
    form.changed();
  };
  const fill = (found) => list.replaceChildren(...(found?.people.length ? found.people : form.players.map((name) => ({ name, tonight: true }))).map(person));
  other.onkeydown = (event) => { if (event.key === "Enter") { event.preventDefault(); add(); } };
  form.addEventListener("log", ({ detail }) => fill(detail));
  fill();
  const read = () => (list.children.length ? [...list.querySelectorAll(":checked")].map(({ value }) => value) : undefined);
  return [[list, make("div", { class: "choices" }, other, button("Add", add, { type: "button" }))], read];
}

function goal({ id, value, others, skills }, { metrics }) {
  const [aim] = among(id, [...Object.entries(others), ...named(metrics)]), meaning = make("div");
  const way = make("select", { "aria-label": "How much" }, ["most", "least", "between"].map((each) => new Option("", each)));
  const [from, to] = ["from", "to"].map((end) => make("input", { inputmode: "decimal", class: "number", value: value[end] ?? "", "aria-label": `Goal, ${end}` }));
  const unit = make("span"), ends = make("span", { class: "beside" }, from, "and", to, unit), every = make("input", { type: "checkbox" });
  const now = () => ({ aim: aim.value, way: way.value, from: from.value, to: to.value });
  const show = () => {
    const chosen = metrics.find(({ name }) => name === aim.value), words = chosen?.percent ? ["often", "rarely"] : ["high", "low"];
    [...way.options].forEach((option, n) => { option.text = words[n] ? `as ${words[n]} as possible` : "between"; });
    [way.hidden, ends.hidden, unit.textContent] = [!chosen, !chosen || way.value !== "between", chosen?.percent ? "%" : ""];
    meaning.replaceChildren(...said("caption", chosen?.meaning ? [chosen.meaning] : []));
  };
  [aim.value, way.value, aim.onchange, way.onchange] = [value.aim, value.way, show, show];
  show();
  const first = JSON.stringify(now());
  return [
    [make("div", { class: "choices" }, aim, way, ends), meaning,
      skills && make("div", { class: "choices" }, make("label", {}, every, "Make it suit novice, casual and expert players alike"))],
    () => ({ ...now(), every_skill: every.checked, changed: JSON.stringify(now()) !== first }),
  ];
}

export const BOXES = {
  number: typed({ inputmode: "numeric", class: "count" }), text: typed(), names: typed(),
  tick, metric, ending, design, log, people, goal, ranges,
};
