// A sheet of cards, as a table to type in.

import { bringButton } from "./bring.js";
import { button, make, setChildren } from "./dom.js";
import { show, whenTyped } from "./typing.js";

const spaced = (name) => name.replaceAll("_", " ");

export function sheet({ path, columns, brings }, change, _, draft) {
  const made = new Map(), body = make("tbody");
  let rows = [];

  function line(name) {
    // Only a sheet that the game reads from a file can gain and lose rows.
    const set = (column, typed) => change(brings ? { path: [...path, name], card: { [column]: typed } } : { path: [...path, name, column], typed });
    const cell = (column) => {
      const box = make("input", { "aria-label": `${spaced(name)} ${spaced(column)}`, autocomplete: "off", onblur: () => { box.value ||= box.known; } });
      return make("td", {}, whenTyped(box, () => (box.value.trim() || typeof box.known === "string") && set(column, box.value.trim())));
    };
    const remove = button("✕", () => change({ path: [...path, name], card: {} }), { class: "quiet", "aria-label": `Remove ${spaced(name)}` });
    return make("tr", {}, make("th", { scope: "row", class: "key" }, spaced(name)), columns.map(cell), brings && make("td", {}, remove));
  }

  const name = make("input", { "aria-label": "Name of a new card", placeholder: "Name of a new card", required: true, oninput: () => name.setCustomValidity("") });
  function add(event) {
    event.preventDefault();
    const typed = name.value.trim();
    if (rows.some(([each]) => spaced(each) === spaced(typed.toLowerCase()))) {
      name.setCustomValidity("Another card has that name.");
      return name.reportValidity();
    }
    // It starts as a copy of the last card, so that it is in play.
    change({ path: [...path, typed], card: Object.fromEntries(columns.map((column, n) => [column, rows.at(-1)[n + 1]])) });
    name.value = "";
  }

  const head = make("tr", {}, make("td"), columns.map((column) => make("th", { scope: "col" }, spaced(column))));
  const node = make("div", {}, make("div", { class: "scroll" }, make("table", { class: "sheet-of-cards" }, make("thead", {}, head), body)),
    brings && make("div", { class: "choices" }, make("form", { class: "beside", onsubmit: add }, name, make("button", {}, "Add a card")),
      bringButton(draft, path, brings)));
  return [node, ({ value }, how) => {
    rows = value;
    setChildren(body, rows.map(([each, ...cells]) => {
      if (!made.has(each)) made.set(each, line(each));
      made.get(each).querySelectorAll("input").forEach((box, n) => {
        show(box, (box.known = { true: "yes", false: "no" }[typeof cells[n] === "boolean" ? cells[n] : ""] ?? cells[n]), how);
        box.style.width = `${Math.max(2, Math.min(box.value.length, 24)) + 2}ch`;
      });
      return made.get(each);
    }));
  }];
}
