// After a game: how it compares with the bots' games, and what it tells of the people at this table.

import { secondsFor, startStudy } from "./answers.js";
import { button, complain, counted, make, progressText, roughly, said, showReplay } from "./dom.js";
import { ask } from "./server.js";

const COMMAND = "tune for this table";

async function offerTune(draft, node) {
  const time = make("small"), start = () => startStudy({ command: COMMAND, title: "Which design suits this table?", quick: true });
  node.append(make("div", { class: "choices" }, button("Tune for this table", start, { class: "chief" }), time));
  const { quick } = await ask("weigh", { command: COMMAND, file: draft.file, text: draft.good, options: {} }, draft.closing);
  const tell = () => {
    const seconds = secondsFor(COMMAND, quick);
    time.textContent = `A quick search for a design that suits you${seconds ? `. It takes about ${roughly(seconds)}.` : "."}`;
  };
  draft.addEventListener("figures", tell);
  tell();
}

// It fills itself in when the server answers.
export function historyOf(draft) {
  const node = make("section", { class: "history" });
  ask("table", { file: draft.file, text: draft.good }, draft.closing).then(({ games, sentences, tunes }) => {
    if (games) node.append(make(sentences.length ? "h3" : "small", {}, `Your table: ${counted(games, "game")} played`), ...said("", sentences.length ? [sentences.join(" ")] : []));
    return tunes && offerTune(draft, node);
  }).catch(complain);
  return node;
}

function comparison({ title, endings, sentences }) {
  const bar = ({ label, share, ours }) => make("li", { class: ours ? "ours" : "" },
    make("span", {}, label, ours && make("small", {}, "as in your game")), make("i", { style: `--share: ${share}` }), make("b", {}, `${Math.round(100 * share)}%`));
  return [make("h3", {}, title), make("ul", { class: "endings" }, endings.map(bar)), make("p", {}, sentences.join(" "))];
}

export function endingOf({ ending: { scores }, warning }, draft, leaving) {
  const waiting = make("p", { class: "caption" }, "Seeing how the bots fare…");
  const progress = (news) => { if (news.learning) waiting.textContent = progressText(news); };
  const asked = { file: draft.file }, compared = make("section", { class: "compared" }, waiting);
  const node = make("div", { class: "ending" }, said("doubt", warning ? [warning] : []),
    scores.length > 0 && make("section", {}, make("h3", {}, "Final scores"), make("ol", { class: "scores" }, scores.map(([name, score]) => make("li", {}, name, make("b", {}, score))))),
    compared, historyOf(draft),
    button("Watch the whole game", () => ask("retell", asked, draft.closing).then(showReplay, complain)));
  ask("compare", asked, { signal: AbortSignal.any([leaving, draft.closing.signal]), progress }).then((found) => compared.replaceChildren(...comparison(found)), () => compared.remove());
  return node;
}
