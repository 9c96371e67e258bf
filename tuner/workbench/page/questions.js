// The questions that can be asked of a design, and the form of each.

import { secondsFor, startStudy } from "./answers.js";
import { BOXES } from "./boxes.js";
import { $, button, complain, counted, make, roughly, said, showTab } from "./dom.js";
import { ask } from "./server.js";

const CHECK_MS = 350;
const EFFORTS = { quick: "Quick", thorough: "Thorough" };
let ids = 0;

// Makes the next design that is opened start at this question, or else at this tab.
export function beginWith(command, tab = "questions") {
  sessionStorage.beginWith = JSON.stringify({ command, tab });
}

export function startQuestions(draft) {
  const begin = JSON.parse(sessionStorage.beginWith ?? "{}"), forms = new Map();
  let found = null, askedFor = null, chosen = begin.command;
  sessionStorage.removeItem("beginWith");
  $("questions").replaceChildren(make("p", { class: "caption" }, "Looking for the questions that suit this game…"));

  function show(focus) {
    const question = found.questions.find(({ command }) => command === chosen);
    const choose = (command) => { chosen = command; show(true); };
    if (!question) {
      $("questions").replaceChildren(...Object.entries(Object.groupBy(found.questions, ({ purpose }) => purpose)).map(([purpose, own]) =>
        make("section", {}, make("h3", {}, purpose), make("div", { class: "tiles" }, own.map(({ command, question: text, gives }) =>
          button([make("b", {}, text), make("small", {}, gives)], () => choose(command), { "data-command": command }))))));
    } else {
      // A form keeps what was filled in, unless what it starts from has changed.
      const key = JSON.stringify([question, found.metrics, found.players]);
      if (!forms.has(key)) forms.set(key, formOf(question, found, draft, () => choose(null)));
      if (!forms.get(key).isConnected) $("questions").replaceChildren(forms.get(key));
      forms.get(key).check();
    }
    if (focus) $("questions").querySelector("button")?.focus();
  }

  async function look() {
    if ($("questions").hidden || !draft.good || askedFor === `${draft.stamp} ${draft.good}`) return;
    askedFor = `${draft.stamp} ${draft.good}`;
    try {
      found = await ask("forms", { file: draft.file, text: draft.good }, draft.closing);
      show();
    } catch (error) {
      askedFor = null;
      if (error.mistakes) $("questions").replaceChildren(...said("mistake", [error.message]));
    }
  }

  draft.addEventListener("change", look);
  $("questions").addEventListener("shown", look, { signal: draft.closing.signal });
  if (begin.tab) showTab(begin.tab);
}

function formOf({ command, question, gives, boxes }, found, draft, back) {
  let timer = null, checks = 0, games = null, tried = false;
  const changed = () => { clearTimeout(timer); timer = setTimeout(check, CHECK_MS); };
  const form = Object.assign(new EventTarget(), found, { draft, changed, byName: boxes.some(({ box }) => box === "people") });
  const readers = new Map();

  function field(box) {
    const id = `box-${ids++}`, [nodes, read] = BOXES[box.box]({ ...box, id }, form);
    readers.set(box.name, read);
    return make("div", { class: `field ${box.box}-field`, role: "group" }, make("label", { for: id }, box.label),
      box.hint && make("small", {}, box.hint), make("div", {}, nodes), make("div", { class: "said", "data-box": box.name }));
  }

  const efforts = Object.entries(EFFORTS).map(([name, label]) => make("label", { "data-effort": name },
    make("input", { type: "radio", name: "effort", value: name, checked: name === "quick" }), make("b", {}, label), make("small", {}, "…")));
  const others = make("div", { class: "said" }), go = make("button", { class: "chief" }, "Find out");
  const advanced = boxes.filter((box) => box.advanced);
  const node = make("form", { class: "question", "aria-label": question, onsubmit: submit, oninput: changed },
    button("← All questions", back, { type: "button", class: "quiet" }), make("h2", {}, question), make("p", { class: "caption" }, gives),
    boxes.filter((box) => !box.advanced).map(field),
    advanced.length > 0 && make("details", {}, make("summary", {}, "More choices"), advanced.map(field)),
    others, make("div", { class: "go" }, make("div", { class: "efforts", role: "radiogroup", "aria-label": "Effort" }, efforts), go));
  const options = () => Object.fromEntries([...readers].map(([name, read]) => [name, read()]));

  function showTimes() {
    for (const effort of efforts) {
      const count = games?.[effort.dataset.effort], seconds = count && secondsFor(command, count);
      const time = seconds ? `about ${roughly(seconds)}${games.learns ? ", and more if the bots must learn new rules" : ""}` : "";
      effort.lastChild.textContent = count ? time || `about ${counted(Number(count.toPrecision(2)), "game")}` : "";
    }
  }

  // Says whether the form is sound. A box that was not yet filled in is no mistake until it is sent.
  async function check() {
    const own = ++checks, given = options();
    let mistakes = [];
    clearTimeout(timer);
    try {
      games = await ask("weigh", { command, file: draft.file, text: draft.good, options: given }, draft.closing);
    } catch (error) {
      if (!error.mistakes) return false;
      [games, mistakes] = [null, error.mistakes];
    }
    if (own !== checks) return !mistakes.length;
    node.querySelectorAll(".said").forEach((each) => each.replaceChildren());
    for (const { place, plain, message } of mistakes.filter(({ place: box }) => tried || !readers.has(box) || given[box] !== undefined)) {
      const box = [...node.querySelectorAll("[data-box]")].find((each) => each.dataset.box === place) ?? others;
      box.append(...said("mistake", [plain ?? message]));
      if (box.closest("details")) box.closest("details").open = true;
    }
    showTimes();
    return !mistakes.length;
  }

  async function submit(event) {
    event.preventDefault();
    if (go.ariaBusy) return;
    [tried, go.ariaBusy] = [true, true];
    await draft.refresh();
    if (!draft.valid) complain(new Error("Mend the mistake in the design first."));
    else if (await check()) await startStudy({ command, title: question, options: options(), quick: node.elements.effort.value === "quick" });
    else node.querySelector(".mistake")?.scrollIntoView({ block: "center" });
    go.ariaBusy = null;
  }

  draft.addEventListener("figures", showTimes);
  return Object.assign(node, { check });
}
