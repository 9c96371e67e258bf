// Starting studies, following them, and taking their answers into the editor.

import { $, button, complain, make, notice, progressText, sentence, setChildren, showTab } from "./dom.js";
import { ask } from "./server.js";

const OPTIONS = {
  vary: "Vary",
  values: ["Over these values", "6..16 by 2, or a, b, c"],
  budget: ["Games for the search", "as the scenario says"],
  log: "Your results",
  tonight: ["Who plays", "whoever played lately"],
  ladder: ["Or design this many levels", ""],
};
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

function optionBox(name, draft, logs) {
  const dotted = (path) => path.map((key) => (typeof key === "number" ? key + 1 : key)).join(".");
  const single = flat(draft.about.controls).filter(({ kind }) => ["number", "choice", "flag"].includes(kind));
  const choices = {
    vary: () => [new Option("what the scenario's sweep says", ""), ...single.map(({ path }) => new Option(dotted(path)))],
    log: () => [new Option("none", ""), ...logs.map((log) => new Option(log))],
  }[name];
  const [label, placeholder] = [OPTIONS[name]].flat();
  return make("label", {}, label, choices ? make("select", { name }, choices()) : make("input", { name, placeholder }));
}

export function startStudies(draft, logs) {
  let offered = "";
  current = draft;
  draft.addEventListener("change", () => {
    if (offered === (offered = JSON.stringify(draft.about.studies ?? []))) return;
    $("offered").replaceChildren(...(draft.about.studies ?? []).map(({ command, question, options, needs }) => {
      const onsubmit = (event) => {
        event.preventDefault();
        startStudy(command, Object.fromEntries(new FormData(event.target)));
      };
      return make("form", { class: "study", onsubmit },
        make("div", { class: "line" }, make("span", {}, question), make("button", { disabled: Boolean(needs) }, capital(command))),
        needs ? make("small", {}, sentence(needs)) : make("div", { class: "options" }, options.map((name) => optionBox(name, draft, logs))));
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
