// The things that lie on a table: cards, players' panels, numbers and dice.

import { make } from "./dom.js";

const FEWEST_PIPS = 3, MOST_PIPS = 12;
const DOTS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const tinted = (colour, colours) => (colour == null ? null : `--colour: ${colours[colour]}`);
const factsOf = ({ facts }) => Object.entries(facts).map(([name, value]) => `${name} ${value}`.trim());

function described(card) {
  if (card.look === "slot") return [`Empty slot ${card.name}`, card.text].filter(Boolean).join(". ");
  const tally = /^-?[\d.]+$/.test(card.sign) && card.sign !== card.name && card.sign;
  return [card.name, tally, card.cost && `costs ${card.cost}`, ...factsOf(card), card.count !== null && `${card.count} of them`, card.text].filter(Boolean).join(", ");
}

// A card with a place is a button, which stays disabled until a choice offers it.
function cardOf(card, colours) {
  const { name, text, sign, cost, facts, count, colour, place, look } = card;
  const size = text.length > 45 || (text && (cost || name.length > 8)) ? "wordy" : text || Object.keys(facts).some(Boolean) ? "printed" : "plain";
  return make(place ? "button" : "div", {
    class: `card ${look} ${size} ${count === 0 ? "gone" : ""}`, style: tinted(colour, colours), "data-place": place || null,
    disabled: Boolean(place), role: !place && "img", "aria-label": described(card), title: described(card),
  }, look !== "back" && [
    make("b", {}, sign === name ? "" : name), cost && make("span", { class: "cost" }, cost), sign && make("span", { class: "sign" }, sign),
    Object.entries(facts).map(([label, value]) => make("span", { class: "fact" }, label && make("span", {}, label), make("i", {}, value))),
    text && make("small", {}, text), count !== null && make("span", { class: "count" }, `×${count}`),
  ]);
}

export function zoneOf({ title, cards, unseen, row, colour }, colours, kind = "") {
  const backs = unseen > 0 && make("div", { class: "card back stack", role: "img", "aria-label": `${unseen} face down` }, make("span", { class: "count" }, `×${unseen}`));
  return make("section", { class: `zone ${kind} ${row ? "in-a-row" : ""}`, style: tinted(colour, colours), "aria-label": title }, make("h3", {}, title),
    make("div", {}, cards.map((card) => cardOf(card, colours)), backs, !cards.length && !unseen && make("span", { class: "none" }, "empty")));
}

// It flashes if it is not what it was `before`.
export function gaugeOf({ label, value, most }, before) {
  const was = before?.find?.((each) => each.label === label)?.value ?? value;
  const pips = most > FEWEST_PIPS && (most <= MOST_PIPS ? Array.from({ length: most }, (_, n) => make("i", { class: n < value ? "full" : "" }))
    : make("i", { class: "share", style: `--share: ${value / most}` }));
  return make("span", { class: `gauge ${was === value ? "" : "changed"}` }, make("span", {}, label), " ",
    make("b", {}, `${value}`, most && make("small", {}, `/${most}`)), pips && make("span", { class: "pips", "aria-hidden": true }, pips));
}

export function panelOf({ name, seat, gauges, zones, note, out, steps }, { colours, frame, before, role, active }) {
  const lit = (n) => (frame.step !== n + 1 ? "" : frame.fired ? "fired" : "skipped");
  return make("section", { class: `panel ${out ? "out" : ""}`, style: seat !== null && tinted(seat + 1, colours), "aria-label": name, "aria-current": active && "true" },
    make("h3", {}, seat !== null && make("span", { class: "seat", "aria-hidden": true }, seat + 1), name, role && make("small", { class: role }, role), note && make("em", {}, note)),
    make("div", { class: "gauges" }, gauges.map((gauge) => gaugeOf(gauge, before?.gauges))),
    steps.length > 0 && make("ol", { class: "steps" }, steps.map((step, n) => make("li", { class: lit(n) }, step))),
    make("div", { class: "kept" }, zones.map((zone) => zoneOf(zone, colours))));
}

export function dieOf({ face, label, colour }, colours) {
  const dots = DOTS[face] && Array.from({ length: 9 }, (_, n) => make("i", { class: DOTS[face].includes(n) ? "dot" : "" }));
  return make("span", { role: "img", "aria-label": `${label || "Die"}: ${face}`, style: tinted(colour, colours) },
    make("span", { class: "die" }, dots ?? make("b", {}, `${face}`)), label);
}
