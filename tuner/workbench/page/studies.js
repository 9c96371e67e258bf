// Starting studies, following them, and taking their answers into the editor.

import { $, button, complain, make, notice, progressText, sentence, setChildren, showTab } from "./dom.js";
import { ask } from "./server.js";

const shown = new Map();
let current = null;

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const flat = (controls) => controls.flatMap((each) => (each.parts ? flat(each.parts) : [each]));

export async function startStudy(command, options = {}) {
  await current.refresh();
  showTab("studies");
  await ask("start", { command, ...current.source, options }).then(showStudies, complain);
  $("running").querySelector("button")?.focus();
}

function optionBox({ name, label, help, kind }, draft, files) {
  const dotted = (path) => path.map((key) => (typeof key === "number" ? key + 1 : key)).join(".");
  const single = flat(draft.about.controls).filter(({ kind }) => ["number", "choice", "flag"].includes(kind));
  const box = (text, control) => make("label", { title: help }, text, control);
  const among = (none, names) => make("select", { name }, new Option(none, ""), names.map((each) => new Option(each)));
  if (kind === "settings") {
    const values = make("input", { name: `${name} values`, placeholder: "6..16 by 2, or a, b, c" });
    return [box(label, among("what the scenario's sweep says", single.map(({ path }) => dotted(path)))), box("Over these values", values)];
  }
  if (kind === "log") return box(label, among("none", files.logs));
  if (kind === "scenario") return box(label, among("choose one", files.scenarios));
  return box(label, make("input", { name, type: kind === "flag" ? "checkbox" : "text" }));
}

function filledIn(form, options) {
  const typed = Object.fromEntries(new FormData(form));
  const varied = (name) => (typed[name] || typed[`${name} values`] ? { [typed[name]]: typed[`${name} values`] } : "");
  return Object.fromEntries(options.map(({ name, kind }) => [name, kind === "settings" ? varied(name) : typed[name] ?? ""]));
}

export function startStudies(draft, files) {
  let offered = "";
  current = draft;
  draft.addEventListener("change", () => {
    if (offered === (offered = JSON.stringify(draft.about.studies ?? []))) return;
    $("offered").replaceChildren(...(draft.about.studies ?? []).map(({ command, question, options }) => {
      const onsubmit = (event) => {
        event.preventDefault();
        startStudy(command, filledIn(event.target, options));
      };
      const boxes = (advanced) => make("div", { class: "options" },
        options.filter((each) => each.advanced === advanced).flatMap((each) => optionBox(each, draft, files)));
      return make("form", { class: "study", onsubmit },
        make("div", { class: "line" }, make("span", {}, question), make("button", {}, capital(command))),
        boxes(false), options.some((each) => each.advanced) && make("details", {}, make("summary", {}, "More"), boxes(true)));
    }));
  });
}

async function adopt(run, name) {
  const { changes } = await ask("adopt", { ...current.source, run, name });
  if (!changes.length) return notice("refused", "The editor has that design already.", { OK: null });
  await current.changeAll(changes);
  showTab("look");
  $("undo").focus();
}

function ending({ done, mistakes, stopped }) {
  if (mistakes) return mistakes.map(({ message }) => make("p", { class: "mistake" }, sentence(message)));
  if (stopped) return [make("p", {}, "Stopped. Run it again with the same settings, and it goes on from there.")];
  const [headline, ...rest] = done.findings, several = done.designs.length > 1;
  return [
    make("p", { class: "lead" }, sentence(headline)),
    rest.length > 0 && make("details", {}, make("summary", {}, "More"), make("ul", {}, rest.map((text) => make("li", {}, sentence(text))))),
    ...done.warnings.map((text) => make("p", { class: "doubt" }, sentence(text))),
    make("p", { class: "choices" },
      done.designs.map((name, n) => button(`Take ${several ? `design ${n + 1}` : "it"} into the editor`,
        () => adopt(done.run, name).catch(complain), { class: n ? "" : "chief" })),
      Object.entries(done.pages).map(([text, href]) => make("a", { href, target: "_blank", rel: "noopener" }, text))),
  ];
}

export function showStudies(studies) {
  setChildren($("running"), studies.map((study) => {
    const over = Boolean(study.done || study.mistakes || study.stopped), key = `${study.number} ${over}`;
    if (!shown.has(key)) {
      const stop = button("Stop", () => ask("stop", { number: study.number }).then(showStudies, complain));
      const going = [make("div", { class: "line" }, make("progress", { "aria-label": "Progress" }), stop), make("small", {}, "Starting…")];
      shown.set(key, make("section", { class: "study begun", "aria-live": over && "polite" },
        make("h3", {}, `${capital(study.command)} · ${study.file}`), over ? ending(study) : going));
    }
    const node = shown.get(key);
    if (!over && study.progress) {
      node.querySelector("small").textContent = progressText(study.progress);
      if (study.progress.total) node.querySelector("progress").value = study.progress.done / study.progress.total;
    }
    return node;
  }));
}
