// A game in which people take some of the seats. The tab keeps its moves through a reload.

import { $, button, complain, counted, make, progressText, sentence, showReplay } from "./dom.js";
import { ask } from "./server.js";
import { boardSvg, offerSquares } from "./squares.js";
import { startStudy } from "./answers.js";

const MOST_BUTTONS = 12, QUICKER = 0.6;

export function startPlay(draft) {
  const key = () => `game ${draft.file}`;
  let game = JSON.parse(sessionStorage[key()] ?? "null"), seats = "", skip = null;
  const keep = () => (game ? sessionStorage.setItem(key(), JSON.stringify(game)) : sessionStorage.removeItem(key()));
  const asked = () => ({ file: game.file, text: game.text, number: game.number, people: game.people, moves: game.moves });
  const svg = boardSvg("The board"), prompt = make("div", { class: "prompt" }), boardKey = make("p", { class: "board-key caption" });
  const steps = make("ol", { class: "steps" }), log = make("div");
  const aside = make("div", { class: "aside" }, make("h3", { class: "moment" }),
    make("div", { class: "events", "aria-live": "polite" }), make("div", { class: "status" }), steps,
    make("details", {}, make("summary", {}, "Since your last move"), log));
  const stage = make("div", { class: "stage" }, make("div", { class: "table-top" }, svg), aside);
  $("table").replaceChildren(make("div", { class: "line" }, prompt, button("Leave", leave)), stage, boardKey);
  $("history").replaceChildren();

  function showSeats() {
    $("seating").hidden = Boolean(game);
    $("table").hidden = !game;
    if (seats === (seats = JSON.stringify(draft.about.seats ?? []))) return;
    const boxes = (draft.about.seats ?? []).map((name, n) => make("label", {}, make("input", { type: "checkbox", checked: !n }), name));
    const begin = async () => {
      const people = boxes.flatMap((label, n) => (label.firstChild.checked ? [n] : []));
      if (!people.length) return complain(new Error("Tick at least one seat."));
      await draft.refresh();
      game = { file: draft.file, text: draft.good, number: 1 + Math.floor(Math.random() * 1e9), people, moves: [], shown: 0 };
      showSeats();
      goOn();
    };
    $("seating").replaceChildren(!boxes.length ? make("p", {}, "This scenario has no seat for a person to take.")
      : make("fieldset", {}, make("legend", {}, "Which seats do people take? Bots play the rest."),
        make("p", { class: "choices" }, boxes), button("Start a game", begin, { class: "chief" })));
  }

  async function showHistory() {
    const { games, sentences, tunes } = await ask("table", { file: draft.file, text: draft.good }, draft.closing);
    $("history").replaceChildren(...(!games ? [] : [
      make("h3", {}, `Your table: ${counted(games, "game")} played`),
      ...sentences.map((text) => make("p", {}, sentence(text))),
      ...(tunes ? [button("Tune for this table", () => startStudy({ command: "tune for this table", title: "Which design suits this table?" }), { class: "chief" })] : []),
    ]));
  }

  async function leave() {
    const unfinished = !game.over && game.moves.length && asked();
    skip?.();
    game = null;
    keep();
    showSeats();
    $("seating").querySelector("button")?.focus();
    if (unfinished) await ask("play", { ...unfinished, leave: true }).then(showHistory).catch(complain);
  }

  async function goOn(move) {
    const own = game, byKeyboard = $("play").contains(document.activeElement) || !own.moves.length;
    const onBoard = svg.contains(document.activeElement);
    if (move !== undefined) own.moves.push(move);
    keep();
    svg.querySelector(".squares")?.remove();
    prompt.replaceChildren("…");
    $("play").dataset.state = "waiting";
    let now;
    try {
      now = await ask("play", asked(), { signal: draft.closing.signal, progress: (news) => {
        if (news.title !== "Playing") prompt.replaceChildren(progressText(news));
      } });
    } catch (error) {
      if (move !== undefined && !error.offline && error.name !== "AbortError") { own.moves.pop(); keep(); }
      return prompt.replaceChildren(make("span", { class: "mistake" }, sentence(error.message)), button("Try again", () => goOn()));
    }
    const secrets = now.hand?.length || !now.game.board.width;
    if (own === game && now.moves && secrets && own.people.length > 1 && own.seat !== now.seat) await handOver(now.name);
    if (own === game) await catchUp(now);
    if (own !== game) return;
    Object.assign(own, { shown: now.total - 1, seat: now.seat, over: !now.moves });
    keep();
    const square = now.moves ? offerMoves(now, []) : finish(now);
    if (byKeyboard) ((onBoard && square) || prompt.querySelector("button, input"))?.focus({ preventScroll: true });
    $("play").dataset.state = now.moves ? "deciding" : "over";
  }

  function handOver(name) {
    stage.hidden = true;
    $("play").dataset.state = "passing";
    return new Promise((ready) => {
      prompt.replaceChildren(button(`I am ${name}: show my view`, (skip = ready), { class: "chief" }));
      prompt.firstChild.focus();
    });
  }

  // Plays what has happened since the last move, with the steps lighting up as they fire.
  async function catchUp(now) {
    const { frames } = now.game, place = drawStage(svg, now.game);
    const first = Math.max(Math.min(frames.length - (now.total - game.shown), frames.length - 1), 0);
    let hurry = false;
    stage.hidden = false;
    svg.parentNode.hidden = !now.game.board.width;
    aside.querySelector(".status").classList.toggle("drawn", !now.game.board.width);
    drawKey(boardKey, now.game);
    steps.replaceChildren(...now.steps.map((step) => make("li", {}, step)));
    log.replaceChildren(...frames.slice(first, -1).flatMap(({ events }) => events).map((line) => make("p", {}, line)));
    prompt.replaceChildren(button("Skip ahead", () => skip()));
    $("play").dataset.state = "showing";
    if (first) place(first - 1, false);
    for (let index = first; index < frames.length; index++) {
      if (hurry) index = frames.length - 1;
      svg.getBoundingClientRect();
      place(index, !hurry);
      tellFrame(aside.parentNode, frames[index], now.game);
      if (index === frames.length - 1) break;
      await new Promise((next) => {
        skip = () => { hurry = true; next(); };
        setTimeout(next, QUICKER * readingTime(frames[index]));
      });
    }
  }

  // `clicked` has the squares chosen so far, for a move that takes more than one.
  function offerMoves(now, clicked) {
    const fitting = (squares) => now.moves.filter((move) => squares.every((at, n) => `${move.squares[n]}` === `${at}`));
    const moves = fitting(clicked), buttons = moves.map(({ words }) => button(words, () => goOn(words), { class: "move" }));
    const filter = make("input", { type: "search", placeholder: "Find a move", "aria-label": "Find a move" });
    filter.oninput = () => buttons.forEach((each) => {
      each.hidden = !filter.value.toLowerCase().split(" ").every((word) => each.textContent.toLowerCase().includes(word));
    });
    filter.onkeydown = ({ key }) => { if (key === "Enter") buttons.find((each) => !each.hidden)?.click(); };
    prompt.replaceChildren(make("b", {}, `${now.name} to move`),
      ...now.hand.map((line) => make("p", { class: "hand" }, line)),
      make("div", { class: "moves" }, moves.length > MOST_BUTTONS && filter, buttons,
        clicked.length > 0 && button("All moves", () => offerMoves(now, [])?.focus())));
    if (!now.moves.some((move) => move.squares.length)) return null;
    const pick = (at) => {
      const squares = fitting([...clicked, at]).length ? [...clicked, at] : [at], found = fitting(squares);
      if (found.length === 1 && found[0].squares.length === squares.length) goOn(found[0].words);
      else if (found.length) offerMoves(now, squares).focus();
    };
    return offerSquares(svg, now.game.board, pick, (at) => fitting([...clicked, at]).slice(0, 3).map(({ words }) => words).join(", or "));
  }

  function finish({ result, warning, replay }) {
    prompt.replaceChildren(make("b", {}, result), ...(warning ? [make("p", { class: "doubt" }, sentence(warning))] : []),
      make("div", { class: "moves" }, button("Watch it again", () => showReplay(replay)), button("New game", leave, { class: "chief" })));
    showHistory().catch(complain);
  }

  let begun = false;
  draft.addEventListener("change", showSeats);
  // The game's worker starts only once somebody comes here.
  const wake = () => {
    if (begun || $("play").hidden || !draft.good) return;
    begun = true;
    if (game) goOn();
    showHistory().catch(complain);
  };
  draft.addEventListener("change", wake);
  document.querySelector('[aria-controls="play"]').onfocus = () => setTimeout(wake, 150);
  document.querySelector('[aria-controls="play"]').addEventListener("click", wake, { signal: draft.closing.signal });
  showSeats();
}
