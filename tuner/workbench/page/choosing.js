// Puts a decision on the table: squares, arrows and cards to click, and a button for every move.

import { button, complain, dialog, make } from "./dom.js";
import { offerSquares } from "./squares.js";
import { plain } from "./table.js";

const MOST_BUTTONS = 8, CARD_KEYS = "1234567890", BUTTON_KEYS = "abcdefgh";
const DEGREES = { north: 0, east: 90, south: 180, west: 270 };
const keyOf = (target) => (typeof target === "string" ? `card ${target}` : target.facing ? `${target.at} ${target.facing}` : `${target}`);
const centre = ([column, row]) => `translate(${column * 100} ${row * 100})`;
// The second click of a double click is no second move.
const once = (act) => (event) => event?.detail > 1 || act();

function drawPath(layer, { colour, waypoints }, colours) {
  const group = draw(layer, "g", { class: "path", style: `--colour: ${colours[colour]}` }), end = waypoints.at(-1), marks = new Map();
  draw(group, "polyline", { points: waypoints.map(({ at }) => at.map((n) => n * 100)).join(" ") });
  for (const { at, text } of waypoints.filter((each) => each.text)) marks.set(`${at}`, [...(marks.get(`${at}`) ?? []), text]);
  const moved = waypoints.some(({ at, facing }) => `${at} ${facing}` !== `${waypoints[0].at} ${waypoints[0].facing}`);
  if (moved) draw(group, "circle", { transform: centre(end.at), r: 30, class: "end" });
  if (moved && end.facing) draw(group, "path", { transform: `${centre(end.at)} rotate(${DEGREES[end.facing]})`, d: "M -20 -26 L 0 -54 L 20 -26 Z", class: "nose" });
  for (const [at, texts] of marks) {
    const unbroken = texts.length > 2 && texts.at(-1) - texts[0] === texts.length - 1;
    const text = unbroken ? `${texts[0]}–${texts.at(-1)}` : texts.join(",");
    const mark = draw(group, "g", { transform: `${centre(at.split(","))} translate(30 -32)` });
    draw(mark, "rect", { x: -12 - 9 * text.length, y: -21, width: 24 + 18 * text.length, height: 42, rx: 21 });
    draw(mark, "text", {}, text);
  }
  return group;
}

// Says what is on a square, for a tooltip or a screen reader.
function standingOn({ frames, parts, features, board }, at) {
  const { pieces, marks } = frames.at(-1), here = (thing) => `${thing.at}` === `${at}`;
  const facing = ({ degrees }) => (degrees === null ? "" : ` facing ${Object.keys(DEGREES)[degrees / 90]}`);
  return [
    ...Object.entries(pieces).filter(([, n]) => here(parts[n])).map(([name, n]) => name + facing(parts[n])),
    ...[...features, ...marks.map((n) => parts[n])].filter(here).map(({ kind, text }) => `${kind} ${text}`.trim()),
    ...(board.blocked.some((each) => here({ at: each })) ? ["blocked"] : []),
  ].join(", ");
}

function listOf(offers, play) {
  const buttons = offers.map((offer) => button(plain(offer.label), once(() => play(offer))));
  const filter = make("input", { type: "search", placeholder: "Find a move", "aria-label": "Find a move" });
  filter.oninput = () => buttons.forEach((each) => {
    each.hidden = !filter.value.toLowerCase().split(" ").every((word) => each.textContent.toLowerCase().includes(word));
  });
  filter.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    buttons.find((each) => !each.hidden)?.click();
  };
  return make("div", { class: "move-list" }, filter, make("div", { class: "moves" }, buttons));
}

// Gives the function that takes back the latest click, or else the latest move.
export function offerChoice(table, now, server) {
  const { svg } = table, view = now.views.at(-1), mark = `${now.key} ${now.step}`, kept = JSON.parse(sessionStorage.laid ?? "{}");
  let { choice } = now, picked = [], laid = choice.plan?.slots.map(() => "") ?? [], asks = 0, done = false;
  const following = (offer) => picked.every((key, n) => offer.clicks[n] !== undefined && keyOf(offer.clicks[n]) === key);
  const leadingOn = (key) => choice.offers.filter((offer) => following(offer) && offer.clicks[picked.length] !== undefined && keyOf(offer.clicks[picked.length]) === key);
  const starting = (key) => choice.offers.filter(({ clicks }) => clicks.length && keyOf(clicks[0]) === key);

  function play(offer) {
    if (!done) server.play(choice.offers.indexOf(offer), laid);
    done = true;
  }

  function pick(key) {
    const found = leadingOn(key);
    if (found.length === 1 && found[0].clicks.length === picked.length + 1) return play(found[0]);
    if (!found.length && picked.length && key !== picked[0] && starting(key).length) {
      // Changing one's mind about the first click never plays a move.
      picked = [key];
    } else {
      picked = found.length ? [...picked, key] : [];
    }
    show();
    table.focus(picked.length ? "button.card.offered:not(.picked)" : null);
  }

  async function lay(next, focus) {
    const own = ++asks;
    [laid, choice] = [next, { ...choice, offers: [] }];
    sessionStorage.laid = JSON.stringify({ mark, laid });
    show();
    table.focus(focus);
    const found = await server.plan(laid).catch(complain);
    if (!found || own !== asks || done || table.now !== now) return;
    const place = document.activeElement.dataset.place;
    choice = found;
    show();
    table.focus(!choice.offers.length && place && `[data-place="${CSS.escape(place)}"]:enabled`);
  }

  function preview(offers) {
    svg.querySelector(".preview")?.remove();
    const whole = offers.filter(({ clicks }) => clicks.length <= picked.length + 1);
    table.hint.textContent = whole.slice(0, 2).map(({ label }) => plain(label)).join(", or ");
    if (whole[0]?.path && !done) drawPath(svg, whole[0].path, now.colours).classList.add("offers", "preview");
  }

  function target(node, key) {
    node.onpointerenter = () => preview(leadingOn(key));
    node.onfocus = () => node.matches(":focus-visible") && preview(leadingOn(key));
    node.onpointerleave = node.onblur = () => preview([]);
    node.classList.toggle("attack", leadingOn(key).some(({ attack, clicks }) => attack && clicks.length === picked.length + 1));
    node.classList.toggle("picked", picked.includes(key));
  }

  function offerBoard() {
    svg.querySelectorAll(".offers").forEach((each) => each.remove());
    const under = draw(svg, "g", { class: "offers" });
    for (const path of choice.paths) drawPath(under, path, now.colours);
    for (const name of ["piece", "goal"]) if (choice[name]) draw(under, "circle", { transform: centre(choice[name]), r: 52, class: `ring the-${name}` });
    const labelOf = (at) => leadingOn(`${at}`).slice(0, 3).map(({ label }) => plain(label)).join(", or ");
    const squares = offerSquares(svg, now.game.board, (at, event) => once(() => pick(`${at}`))(event), labelOf, (at) => standingOn(now.game, at)).parentNode;
    squares.classList.add("offers");
    for (const node of squares.children) target(node, node.dataset.at);
    const arrows = draw(svg, "g", { class: "offers" });
    for (const offer of choice.offers.filter((each) => following(each) && each.clicks[picked.length]?.facing)) {
      const pose = offer.clicks[picked.length], transform = `${centre(pose.at)} rotate(${DEGREES[pose.facing]})`;
      const node = draw(arrows, "g", { class: "arrow offered", transform, role: "button", "aria-label": plain(offer.label) });
      draw(node, "path", { d: "M -26 -52 H 26 V -22 H -26 Z", class: "reach" });
      draw(node, "path", { d: "M -15 -27 L 0 -46 L 15 -27 Z" });
      node.onclick = once(() => pick(keyOf(pose)));
      target(node, keyOf(pose));
    }
  }

  // The hand as it looks with the cards of the plan in their slots.
  function planned(zone) {
    const all = view.hand.flatMap(({ cards }) => cards);
    return { ...zone, cards: zone.cards.map((card) => {
      const put = all.find(({ place }) => place && place === laid[choice.plan.slots.indexOf(card.place)]);
      return put ? { ...put, text: "", place: card.place } : card.place && laid.includes(card.place) ? { ...card, look: "away" } : card;
    }) };
  }

  function actionOf(place) {
    const key = keyOf(place), slot = choice.plan?.slots.indexOf(place);
    if (!choice.plan) return (leadingOn(key).length || starting(key).length) && (() => pick(key));
    if (slot >= 0) return laid[slot] && (() => lay(laid.with(slot, "")));
    return choice.plan.cards.includes(place) && !laid.includes(place) && laid.includes("") && (() => lay(laid.with(laid.indexOf(""), place)));
  }

  function offerCards() {
    table.layCards(choice.plan ? { ...view, hand: view.hand.map(planned) } : view);
    const cards = [...table.cardArea.querySelectorAll("button.card")], keyed = new Set();
    for (const node of cards) {
      const { place } = node.dataset, act = actionOf(place), key = keyOf(place), next = leadingOn(key);
      const offered = choice.plan ? choice.plan.cards.includes(place) : next.length > 0;
      if (offered) keyed.add(place);
      if (!act) continue;
      Object.assign(node, { disabled: false, onclick: once(act) });
      node.classList.toggle("offered", offered);
      target(node, key);
      const verbs = [...new Set(next.map(({ verb }) => verb))].filter(Boolean).join(" or ");
      if (verbs && !picked.length) node.append(make("span", { class: "verb" }, verbs));
      node.ariaLabel = [verbs, node.ariaLabel].filter(Boolean).join(": ");
      const digit = offered && CARD_KEYS[[...keyed].indexOf(place)];
      if (digit) node.append(make("kbd", { "aria-hidden": true }, (node.ariaKeyShortcuts = digit)));
    }
  }

  function show() {
    const shown = choice.offers.filter((offer) => (picked.length ? following(offer) && offer.clicks.length === picked.length : offer.button || !offer.clicks.length));
    const buttons = shown.slice(0, shown.length > MOST_BUTTONS ? 0 : MOST_BUTTONS).map((offer, n) => button(
      [plain(offer.label), make("kbd", { "aria-hidden": true }, BUTTON_KEYS[n].toUpperCase())], once(() => play(offer)),
      { class: choice.plan && !n ? "chief" : "", "aria-keyshortcuts": BUTTON_KEYS[n] },
    ));
    if (picked.length) buttons.push(button("Cancel", undo, { "data-key": " ", class: "quiet" }));
    const words = !picked.length ? choice.prompt : shown.length ? "Choose what to do with it." : choice.then;
    if (now.game.board.width) offerBoard();
    offerCards();
    if (shown.length > MOST_BUTTONS && table.cardArea.isConnected) table.cardArea.lastChild.append(listOf(shown, play));
    else if (shown.length > MOST_BUTTONS) buttons.unshift(button("Choose a move…", () => table.every.click()));
    const who = now.people.length > 1 ? now.names[now.seat] : "Your turn";
    if (table.prompt.textContent !== who + words) table.announce(`${who}: ${words}`);
    table.say([make("b", { class: "who", style: `--colour: ${now.colours[now.seat + 1]}` }, who), words], buttons, "asking");
    table.moves.classList.toggle("plan-done", Boolean(choice.plan));
    table.back.disabled = !(picked.length || laid.some(Boolean) || server.back);
    table.every.disabled = !choice.offers.length;
  }

  function undo() {
    if (picked.length) pick(null);
    else if (laid.some(Boolean)) lay(laid.with(laid.findLastIndex(Boolean), ""));
    else if (server.back) server.back();
    else table.announce((table.hint.textContent = "Nothing can be taken back once dice or secrets have been seen."));
  }

  table.every.onclick = () => {
    const node = dialog("All moves", listOf(choice.offers, (offer) => { node.close(); play(offer); }), make("div", { class: "choices end" }, button("Close", () => node.close())));
  };
  if (choice.plan && kept.mark === mark) lay(kept.laid);
  else show();
  return undo;
}
