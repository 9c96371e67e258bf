// A game in which people take some of the seats. The server keeps it, and sends one seat's view.

import { offerChoice } from "./choosing.js";
import { $, button, complain, counted, dialog, make, progressText, roughly, sentence } from "./dom.js";
import { endingOf, historyOf } from "./endings.js";
import { showRules } from "./rules.js";
import { ask } from "./server.js";
import { Table } from "./table.js";

const PATIENT_MS = 700;
let undo = null;

// Takes back a move, and says whether there is a table on show to take it back from.
export function takeBack(redo) {
  if ($("play").hidden || $("table").hidden) return false;
  if (!redo && !document.querySelector("dialog[open]")) undo?.();
  return true;
}

export function startPlay(draft) {
  const table = new Table({ back: () => undo?.(), rules: () => showRules(now), leave });
  const state = (name) => { $("play").dataset.state = name; };
  let now = null, asking = null, seats = "", people = [0], begun = false;
  $("history").replaceChildren();
  showTable(false);

  function showTable(shown) {
    [$("seating").hidden, $("history").hidden, $("table").hidden] = [shown, shown, !shown];
    if (!shown) state("seating");
  }

  function showSeats() {
    const { seats: names = [], seated } = draft.about;
    if (seats === (seats = JSON.stringify(names))) return;
    const boxes = names.map((name, n) => make("label", {}, make("input", { type: "checkbox", checked: people.includes(n) }), name));
    const begin = () => {
      people = boxes.flatMap((label, n) => (label.firstChild.checked ? [n] : []));
      return people.length ? deal() : complain(new Error("Tick at least one."));
    };
    $("seating").replaceChildren(!boxes.length ? make("p", {}, "In this scenario there is nothing for a person to decide.")
      : make("fieldset", {}, make("legend", {}, "Sit down and play"),
        make("p", { class: "caption" }, `Tick the ${seated} that people at this screen will play. Bots play the rest.`),
        make("p", { class: "choices" }, boxes, boxes.length > 2 && button("Tick all", () => boxes.forEach((each) => { each.firstChild.checked = true; }), { class: "quiet" })),
        button("Start a game", begin, { class: "chief" })));
  }

  async function deal(atOnce = false) {
    state("waiting");
    await draft.refresh();
    now = null;
    const seated = people.filter((seat) => seat < draft.about.seats.length);
    await send("deal", { text: draft.good, people: seated.length ? seated : [0], at_once: atOnce });
  }

  function standUp() {
    asking?.abort();
    table.skip();
    [now, undo] = [null, null];
    showTable(false);
    $("seating").querySelector(".chief")?.focus();
    $("history").replaceChildren(historyOf(draft));
    return ask("leave", { file: draft.file }).catch(complain);
  }

  function leave() {
    if (!now || now.ending) return standUp();
    const node = dialog("Leave this game?", make("p", {}, "It will be thrown away, and will not count as played."),
      make("div", { class: "choices end" }, button("Leave the game", () => { node.close(); standUp(); }),
        button("Keep playing", () => node.close(), { class: "chief", autofocus: true })));
  }

  // Shows signs of life while the server works, however long that takes.
  function wait(action) {
    const start = Date.now(), bar = make("progress", { "aria-label": "Progress" }), words = make("span"), clock = make("small");
    const tick = () => { clock.textContent = counted(Math.round((Date.now() - start) / 1000), "second"); };
    const hurry = button("Play now", () => deal(true), { hidden: true, title: "Against bots that have not practised, and may be weaker" });
    const show = () => table.say([words, clock], [bar, hurry, button(now ? "Stop waiting" : "Stop", () => (now ? asking.abort("stopped") : standUp()))]);
    const timers = [setTimeout(show, now ? PATIENT_MS : 0), setInterval(tick, 1000)];
    words.textContent = now ? "The bots are thinking…" : "Setting up the table…";
    return {
      end: () => timers.forEach(clearTimeout),
      progress(news) {
        if (news.title === "Playing") return bar.removeAttribute("value");
        words.textContent = progressText(news) + (news.seconds_left ? `, at least ${roughly(news.seconds_left)} more` : "");
        hurry.hidden = !news.learning || action !== "deal";
        if (news.total) bar.value = news.done / news.total;
      },
    };
  }

  async function send(action, asked = {}) {
    const hadFocus = !now || $("table").contains(document.activeElement);
    asking?.abort();
    const own = (asking = new AbortController()), waiting = wait(action);
    undo = null;
    now ? table.quieten() : table.clear();
    showTable(true);
    state("waiting");
    try {
      const signal = AbortSignal.any([own.signal, draft.closing.signal]);
      now = await ask(action, { file: draft.file, ...asked }, { signal, progress: waiting.progress });
    } catch (error) {
      if (error.name === "AbortError") return;
      state("failed");
      const again = button("Try again", () => send(action === "deal" ? action : "look", action === "deal" ? asked : {}), { class: "chief" });
      return table.say(error.message ? make("span", { class: "mistake" }, sentence(error.message)) : "Stopped.", [again]);
    } finally {
      waiting.end();
    }
    ({ people } = now);
    await show(now, action === "take_back", hadFocus);
  }

  async function show(shown, backward, focus) {
    if ("pass_to" in shown) {
      const name = shown.names[shown.pass_to];
      state("passing");
      return table.cover(`Pass the screen to ${name}. Everybody else, look away.`, button(`I am ${name}`, () => send("look", { seat: shown.pass_to }), { class: "chief" }));
    }
    const mark = `${shown.key} ${shown.step}`;
    state("showing");
    await table.show(shown, !backward && sessionStorage.watched !== mark, focus);
    if (shown !== now || draft.closing.signal.aborted) return;
    sessionStorage.watched = mark;
    if (shown.ending) {
      table.end(shown.ending, endingOf(shown, draft, asking.signal), [button("Play again", () => deal(), { class: "chief" }), button("Change players", standUp)]);
    } else {
      const { step } = shown;
      undo = offerChoice(table, shown, {
        play: (offer, laid) => send("move", { step, offer, laid }),
        plan: (laid) => ask("plan", { file: draft.file, step, laid }, draft.closing),
        back: shown.can_take_back && (() => send("take_back", { step })),
      });
    }
    if (focus) table.focus();
    state(shown.ending ? "over" : "deciding");
  }

  // The game's worker starts only once somebody comes here.
  async function wake() {
    if (begun || $("play").hidden || !draft.good) return;
    begun = true;
    const inPlay = await ask("in_play", { file: draft.file }, draft.closing).catch(complain);
    if (asking) return;
    if (inPlay) send("look");
    else $("history").replaceChildren(historyOf(draft));
  }

  table.onagain = () => {
    [undo, sessionStorage.watched] = [null, ""];
    show(now, false, true);
  };
  draft.addEventListener("change", () => { showSeats(); wake(); });
  $("play").addEventListener("shown", wake, { signal: draft.closing.signal });
  document.addEventListener("keydown", (event) => table.press(event), { signal: draft.closing.signal });
  draft.closing.signal.addEventListener("abort", () => table.skip());
  showSeats();
}
