// A design's studies: starting them, following them, and taking their answers into the editor.

import { changeList } from "./changes.js";
import { pictureOf } from "./charts.js";
import { $, button, complain, dialog, make, plainTable, roughly, said, sentence, setChildren, showTab, when } from "./dom.js";
import { ask } from "./server.js";

// To start a study and to draw its report.
const OVERHEAD_SECONDS = 10;
// A study does more than play, so its games take longer than those of the figures.
const SLOWER = 1.6;
const FIRST_FINDINGS = 2;
const shown = new Map();
let draft = null, studies = [];

export function startAnswers(opened) {
  draft = opened;
  shown.clear();
  showAnswers([]);
}

// By the pace of the design's own figures, or better, by how long this question took last time.
export function secondsFor(command, games) {
  const last = studies.find((each) => each.command === command && each.games && each.seconds > 2 * OVERHEAD_SECONDS);
  const pace = last ? (last.seconds - OVERHEAD_SECONDS) / last.games : SLOWER * draft.pace;
  return pace && OVERHEAD_SECONDS + games * pace;
}

async function act(action, asked) {
  const own = draft;
  try {
    await ask(action, asked);
    const news = await ask("news", { file: own.file, uses: [] });
    if (own === draft) showAnswers(news.studies);
    return true;
  } catch (error) {
    complain(error);
  }
}

export async function startStudy({ command, title, options = {}, quick = false }) {
  await draft.refresh();
  if (!await act("start", { command, title, options, quick, ...draft.source })) return;
  showTab("answers");
  $("answers").querySelectorAll(":scope > details").forEach((each, n) => { each.open = !n; });
  $("answers").querySelector("summary")?.focus();
}

async function offerDesign(study, name) {
  await draft.refresh();
  if (!draft.valid) throw new Error("Mend the mistake in the design first.");
  const { text, changes, cautions, promise, lead } = await ask("adopt", { ...draft.source, study, name });
  const take = async () => {
    node.close();
    draft.lead = lead;
    await draft.replace(text);
    showTab("look");
    $("undo").focus();
  };
  const node = changes.length
    ? dialog("What will change", changeList(changes), said("promise", promise ? [promise] : []), said("doubt", cautions), make("div", { class: "choices end" },
      make("small", {}, "Undo takes it back."), button("Cancel", () => node.close()), button("Make these changes", take, { class: "chief", autofocus: true })))
    : dialog("Nothing would change", make("p", {}, "Your design is like this already."), make("div", { class: "choices end" }, button("Close", () => node.close())));
}

function answer(key, { played, headlines, findings, terms, warnings, chart, table, designs, pages }) {
  const list = (texts) => texts.length > 0 && make("ul", {}, texts.map((text) => make("li", {}, sentence(text))));
  const take = (name, n) => button(n ? `Or design ${n + 1}…` : "Take it into my design…", () => offerDesign(key, name).catch(complain), { class: n ? "" : "chief" });
  return [
    said("headline", headlines), list(findings.slice(0, FIRST_FINDINGS)), said("doubt", warnings),
    make("div", { class: "choices" }, designs.map(take),
      Object.entries(pages).map(([text, href]) => make("a", { href, target: "_blank", rel: "noopener", class: "button" }, text))),
    table && plainTable(table.headings, table.rows, table.keys),
    chart && make("figure", {}, make("h3", {}, chart.title), pictureOf(chart), make("figcaption", { class: "caption" }, chart.caption)),
    list(findings.slice(FIRST_FINDINGS)), said("caption", [[played, ...terms].join(" ")]),
  ];
}

function card(study) {
  const { key, title, state, mistakes, quick } = study, body = make("div");
  const dismiss = button("Dismiss", (event) => { event.preventDefault(); act("dismiss", { key }); }, { class: "quiet" });
  const again = (text) => button(text, () => act("resume", { key }), { class: "chief" });
  const node = make("details", { class: `answer ${state}`, open: state === "running" || study === studies[0] },
    make("summary", {}, make("span", {}, make("b", {}, title), make("small", {}, `${quick ? "Quick" : "Thorough"} · ${when(study)}`)), state !== "running" && dismiss), body);
  const fill = (...inside) => body.replaceChildren(make("div", {}, inside));
  if (state === "running") {
    fill(make("div", { class: "line" }, make("progress", { "aria-label": "Progress", value: 0 }), button("Stop", () => act("stop", { key }))),
      make("p", { class: "stage-of" }, "Starting…"));
  } else if (state === "stopped") {
    fill(make("div", { class: "line" }, make("span", {}, "Stopped. The games that it played are kept."), again("Resume")));
  } else if (mistakes) {
    fill(said("mistake", mistakes.map(({ plain, message }) => plain ?? message)), again("Try again"));
  } else {
    node.ontoggle = () => node.open && !body.firstChild && ask("answer", { key }).then((done) => done && fill(answer(key, done)), complain);
  }
  return node;
}

export function showAnswers(now) {
  studies = now;
  const nodes = studies.map((study) => {
    const key = `${study.key} ${study.state} ${study.time}`;
    if (!shown.has(key)) shown.set(key, card(study));
    if (study.state === "running" && study.progress) {
      const { title, share, seconds_left: left, learning } = study.progress;
      shown.get(key).querySelector("progress").value = share;
      shown.get(key).querySelector(".stage-of").textContent = left ? `${title} · ${learning ? "at least" : "about"} ${roughly(left + OVERHEAD_SECONDS / 2)} left` : `${title}…`;
    }
    return shown.get(key);
  });
  if (!shown.has("none")) shown.set("none", make("p", { class: "caption" }, "The answers for this design will be kept here. ", button("Ask a question", () => showTab("questions"))));
  setChildren($("answers"), nodes.length ? nodes : [shown.get("none")]);
  $("answer-count").textContent = studies.length || "";
  $("answer-count").className = studies.some(({ state }) => state === "running") ? "busy" : "";
}
