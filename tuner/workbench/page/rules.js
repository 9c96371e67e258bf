// The aim of the game on the table, and its card of rules.

import { button, dialog, make, sentence } from "./dom.js";

const KEYS = "Each move shows its key. M lists all the moves, the arrow keys and Enter pick a square, Space skips ahead, and Ctrl-Z takes back.";

function diagramOf({ title, cells, origin, facing, note }) {
  const cell = (value, column, row) => (`${origin}` === `${[column + 1, row + 1]}`
    ? make("td", {}, facing === "north" ? "▲" : "►") : make("td", { class: value ? "hot" : "" }, value || ""));
  return make("figure", {}, make("figcaption", {}, make("b", {}, title), make("small", {}, note)),
    make("table", {}, cells.map((line, row) => make("tr", {}, line.map((value, column) => cell(value, column, row))))));
}

export function showRules({ title, guide: { aim, rules, diagrams }, game }) {
  const key = make("p", { class: "board-key" });
  drawKey(key, { ...game, key: [] });
  const node = dialog(title, make("div", { class: "rules-card" }, make("p", { class: "headline", tabindex: -1, autofocus: true }, aim),
    Object.entries(rules).map(([heading, lines]) => [make("h3", {}, heading), make("ul", {}, lines.map((line) => make("li", {}, sentence(line))))]),
    diagrams.length > 0 && [make("h3", {}, "The damage that its weapons do"), make("div", { class: "diagrams" }, diagrams.map(diagramOf))],
    key.firstChild && [make("h3", {}, "On the board"), key], make("p", { class: "caption" }, KEYS)),
  make("div", { class: "choices end" }, button("Close", () => node.close(), { class: "chief" })));
}
