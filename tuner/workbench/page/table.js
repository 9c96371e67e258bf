// The table of any game: a line that says what to do, the board, the cards, the players and the story.

import { $, button, dialog, make, setChildren } from "./dom.js";
import { boardSvg } from "./squares.js";
import { dieOf, gaugeOf, panelOf, zoneOf } from "./zones.js";

const PACES = { Slow: 1.8, Normal: 1, Fast: 0.45, "No motion": 0 };
const SQUARE = /\[(\d+), (\d+)\]/g;
export const plain = (text) => text.replace(SQUARE, "$1,$2");

// How many milliseconds a moment stays on show.
function timeFor({ events, fired, shots }, { dice }) {
  if (fired === false || !events.length) return 260;
  return Math.min(380 + 7 * events.join(" ").length, 1300) + (dice.length || shots.length ? 400 : 0);
}

export class Table {
  constructor({ back, rules, leave }) {
    const part = (name, tag = "div", attributes = {}) => (this[name] = make(tag, { class: name, ...attributes }));
    const tool = (text, act, key) => button(text, act, { "aria-keyshortcuts": key, title: key && `Key: ${key}` });
    this.svg = boardSvg("The board");
    this.pace = make("select", { "aria-label": "Pace", onchange: () => { localStorage.pace = this.pace.value; } }, Object.keys(PACES).map((name) => make("option", {}, name)));
    this.pace.value = localStorage.pace ?? "Normal";
    this.back = tool("Take back", back, "Control+Z");
    this.back.title += ". A move can be taken back until dice or a secret have been seen";
    this.rules = tool("Rules", rules, "R");
    this.every = tool("All moves", null, "M");
    this.again = button("Replay", () => this.onagain(), { class: "quiet", title: "Show again what has happened since your last move" });
    $("table").replaceChildren(
      make("div", { class: "table-bar" }, part("aim", "p"), make("div", { class: "tools" }, this.rules, this.every, this.back, button("Leave", leave))),
      make("div", { class: "prompt-bar" }, part("prompt", "p"), part("dice"), part("moves", "div", { role: "group", "aria-label": "Your moves" })),
      part("felt"), part("spoken", "div", { "aria-live": "polite" }));
    this.boardArea = make("div", { class: "board-area" }, this.svg, part("hint", "p"), part("legend", "p", { class: "board-key" }));
    this.side = make("div", { class: "players" }, part("numbers"), part("panels", "div", { role: "group", "aria-label": "The players" }),
      make("section", { class: "story-box" }, make("div", { class: "line" }, make("h3", {}, button("So far", () => this.unfold(), { class: "quiet", title: "Read the whole story" })), this.again, this.pace),
        part("story", "ol", { tabindex: 0, "aria-label": "The story so far" })));
    part("cardArea", "div", { class: "card-area" });
    this.story.onpointerover = ({ target }) => this.point(target.dataset.square);
    this.story.onpointerleave = () => this.point();
    new ResizeObserver(() => { this.story.scrollTop = this.story.scrollHeight; }).observe(this.story);
    this.skip = () => {};
  }

  clear() {
    this.skip();
    this.quieten();
    this.rules.disabled = true;
    for (const part of [this.felt, this.aim, this.prompt, this.dice, this.spoken]) part.replaceChildren();
  }

  // Takes away all that could be clicked to make a move.
  quieten() {
    this.svg.querySelectorAll(".offers").forEach((each) => each.remove());
    for (const card of this.felt.querySelectorAll("button.card")) card.disabled = true;
    for (const each of this.moves.children) each.disabled = true;
    this.back.disabled = this.every.disabled = this.again.disabled = true;
    this.hint.textContent = "";
  }

  say(words, buttons = [], kind = "") {
    this.prompt.replaceChildren(...[words].flat(Infinity).filter(Boolean));
    this.moves.replaceChildren(...buttons);
    this.prompt.parentNode.dataset.kind = kind;
  }

  announce(text) {
    this.spoken.replaceChildren(...[...this.spoken.children].slice(-2), make("p", {}, plain(text)));
  }

  cover(words, ready) {
    this.clear();
    this.felt.className = "felt";
    this.say(words, [ready]);
    this.announce(words);
    ready.focus();
  }

  // Plays what has happened since the last move, unless it is skipped, and stops at how things stand.
  async show(now, moving, focus) {
    const { frames, board } = now.game, last = frames.length - 1, told = now.story.length - (last - now.first);
    const hasCards = now.views.some(({ hand, zones }) => hand.length || zones.length) || !board.width;
    this.quieten();
    this.now = now;
    this.rules.disabled = false;
    this.aim.replaceChildren(make("b", {}, now.title), now.guide.aim);
    this.aim.title = now.guide.aim;
    this.felt.className = `felt ${board.width ? "with-board" : ""} ${hasCards ? "with-cards" : ""}`;
    setChildren(this.felt, [board.width && this.boardArea, hasCards && this.cardArea, this.side].filter(Boolean));
    this.boardArea.style.setProperty("--shape", (board.width + 0.8) / (board.height + (board.edges.south ? 2.2 : 1.4)));
    if (board.width) this.side.prepend(this.numbers);
    this.place = drawStage(this.svg, now.game);
    drawKey(this.legend, { ...now.game, key: [] });
    this.story.replaceChildren();
    this.turnTold = null;
    now.story.slice(0, told).forEach((moment) => this.tell(moment));
    let hurry = !moving || !PACES[this.pace.value] || last === now.first;
    if (!hurry) {
      this.say("", [button("Skip", () => this.skip(), { "data-key": " ", "aria-keyshortcuts": "Space" })], "showing");
      if (focus) this.focus();
      this.lay(0, false);
    }
    for (let index = now.first; index < last; index++) {
      this.tell(now.story[told + index - now.first]);
      if (hurry) continue;
      this.svg.getBoundingClientRect();
      this.lay(index, true);
      this.story.scrollTop = this.story.scrollHeight;
      if (frames[index].events.length) this.prompt.replaceChildren(...this.inWords(frames[index].events.join(" ")));
      await new Promise((next) => {
        this.skip = () => { hurry = true; next(); };
        setTimeout(next, PACES[this.pace.value] * timeFor(frames[index], now.views[index]));
      });
      if (this.now !== now) return;
    }
    if (hurry && last) this.place(moving && last === now.first ? 0 : last, false);
    this.svg.getBoundingClientRect();
    this.lay(last, true);
    // The latest dice of the people at the screen stay on the table, as they would.
    const rolled = now.views.findLast(({ dice }, n) => n >= now.first && dice.length && frames[n].turn === frames[last].turn);
    if (rolled && rolled !== now.views[last] && now.people.includes(rolled.mover)) this.showDice(rolled.dice, "old");
    this.story.scrollTop = this.story.scrollHeight;
    this.again.disabled = last === now.first;
    this.announce(frames.slice(now.first).flatMap(({ events, fired }) => (fired === false ? [] : events)).join(" "));
  }

  lay(index, slides) {
    const { now } = this, view = now.views[index], frame = now.game.frames[index], before = slides && now.views[index - 1];
    const active = index === now.views.length - 1 ? now.seat : view.mover;
    const role = (seat) => (!now.people.includes(seat) ? "bot" : now.people.length === 1 && "you");
    this.place(index, slides);
    this.layCards(view, frame);
    const shared = [...(frame.turn && !view.gauges.some(({ label }) => /^(round|turn)$/i.test(label)) ? [{ label: now.guide.turn, value: frame.turn }] : []), ...view.gauges];
    this.numbers.replaceChildren(...shared.map((gauge) => gaugeOf(gauge, before?.gauges)));
    this.panels.replaceChildren(...view.panels.map((panel, n) => panelOf(panel, {
      colours: now.colours, frame, before: before?.panels?.[n], role: panel.seat !== null && role(panel.seat),
      active: panel.seat === null ? frame.step !== null : panel.seat === active,
    })));
    this.showDice(view.dice, "");
  }

  layCards({ zones, hand }, frame = this.now.game.frames.at(-1)) {
    const { colours, game } = this.now, lines = frame.status.map((n) => game.parts[n]);
    this.cardArea.replaceChildren(make("div", { class: "zones" }, !game.board.width && this.numbers,
      lines.length > 0 && make("pre", { class: "drawing", tabindex: 0, style: `--lines: ${Math.max(lines.length, ...lines.map(({ length }) => length / 3))}`, "aria-label": "The game" }, lines.join("\n")),
      zones.map((zone) => zoneOf(zone, colours))), make("div", { class: "zones in-hand" }, hand.map((zone) => zoneOf(zone, colours, "own")), this.befallen(frame)));
  }

  // The story of a busy turn runs out of sight, so what was done to a lone person is listed again.
  befallen(frame) {
    const { game, views, first } = this.now, atRest = game.board.width && frame === game.frames.at(-1);
    const told = game.frames.flatMap(({ events }, n) => (atRest && n >= first ? events.filter((event) => this.befalls(event, views[n].mover)) : []));
    return told.length > 0 && make("section", { class: "befallen" }, make("h3", {}, "Since your last move"), make("p", {}, this.inWords(told.join(" "))));
  }

  befalls(event, mover) {
    const { names, people } = this.now;
    return people.length === 1 && people[0] !== mover && event.includes(names[people[0]]);
  }

  showDice(dice, age) {
    this.dice.className = `dice ${age}`;
    this.dice.replaceChildren(...dice.map((die) => dieOf(die, this.now.colours)));
  }

  tell({ turn, events, fired, mover }) {
    if (fired === false || !events.length) return;
    if (turn && turn !== this.turnTold) this.story.append(make("li", { class: "turn" }, `${this.now.guide.turn} ${(this.turnTold = turn)}`));
    const { colours } = this.now;
    const said = events.flatMap((event) => [this.befalls(event, mover) ? make("b", {}, this.inWords(event)) : this.inWords(event), " "]);
    this.story.append(make("li", { style: mover === null ? null : `--colour: ${colours[mover + 1]}` }, said));
  }

  unfold() {
    const whole = this.story.cloneNode(true);
    const node = dialog("So far", whole, make("div", { class: "choices end" }, button("Close", () => node.close(), { class: "chief", autofocus: true })));
    whole.scrollTop = whole.scrollHeight;
  }

  // A square in a sentence lights up on the board when it is pointed at.
  inWords(text) {
    const parts = this.now.game.board.width ? text.split(SQUARE) : [text];
    return parts.flatMap((part, n) => (n % 3 === 0 ? [part] : n % 3 === 2 ? []
      : [make("span", { class: "at", "data-square": `${part},${parts[n + 1]}`, title: `Column ${part}, row ${parts[n + 1]}` }, `${part},${parts[n + 1]}`)]));
  }

  point(at) {
    this.svg.querySelector(".pointed")?.remove();
    if (at) draw(this.svg, "rect", { ...square(at.split(",")), class: "pointed" });
  }

  end({ headline, why, won }, card, buttons) {
    this.say([make("b", {}, headline), why], buttons, won ? "won" : "over");
    this.announce(`${headline}. ${why}`);
    this.felt.classList.add("with-cards");
    if (!this.cardArea.isConnected) this.side.before(this.cardArea);
    this.cardArea.prepend(card);
    this.cardArea.scrollTop = 0;
  }

  focus(last) {
    const found = [last, ".plan-done .chief", ".offers .offered[tabindex='0']", "button.card.offered", ".moves button"];
    found.map((each) => each && $("table").querySelector(each)).find(Boolean)?.focus({ preventScroll: true });
  }

  press(event) {
    const elsewhere = $("play").hidden || $("table").hidden || document.querySelector("dialog[open]") || event.target.matches("input, select, textarea");
    if (elsewhere || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const key = event.key === "Escape" ? " " : event.key.toLowerCase();
    if (event.key === " " && event.target.matches("button, [role=button]")) return;
    const found = [...$("table").querySelectorAll("button:enabled")].find((each) => (each.dataset.key ?? each.ariaKeyShortcuts?.toLowerCase()) === key);
    if (!found) return;
    event.preventDefault();
    found.focus({ preventScroll: true });
    found.click();
  }
}
