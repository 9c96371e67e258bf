// One widget for each kind of control. Each is given the control and a function that changes the
// setting, and gives its nodes and a function that shows new values.

import { sheet } from "./cards.js";
import { button, make, showTab } from "./dom.js";
import { row, steps } from "./lists.js";
import { painter } from "./painter.js";
import { show, whenTyped } from "./typing.js";

const HIGHEST_CLICKED = 6;

function number(control, change, id) {
  const box = make("input", { id, inputmode: "decimal", class: "number", autocomplete: "off" });
  const slider = make("input", { type: "range", "aria-label": `${control.title} slider`, ...control.slider });
  // A box is often empty for a moment, on the way to another number.
  whenTyped(box, () => (box.value.trim() || control.optional) && change({ typed: box.value }));
  let shown = "";
  box.onblur = () => { if (!box.value.trim() && !control.optional) box.value = shown; };
  slider.oninput = () => change({ value: Number((box.value = slider.value)) });
  const update = ({ value, meant, slider: ends }, how) => {
    slider.hidden = !ends;
    // Its ends only ever widen, so that it does not shift under the hand.
    if (ends && (!slider.max || meant > slider.max || meant < slider.min)) Object.assign(slider, ends);
    box.placeholder = meant ?? "none";
    show(box, (shown = value ?? ""), how);
    show(slider, meant, how);
  };
  return [make("div", { class: "beside" }, slider, box), update];
}

function choice(_, change, id) {
  const select = make("select", { id, onchange: () => change({ typed: select.value }) });
  return [select, ({ value, options, optional }) => {
    const names = [...new Set([...(optional ? [""] : []), ...options, value ?? ""].map(String))];
    if (`${names}` !== `${[...select.options].map((option) => option.value)}`) {
      select.replaceChildren(...names.map((name) => new Option(name.replaceAll("_", " ") || "as usual", name)));
    }
    select.value = value ?? "";
  }];
}

function flag(_, change, id) {
  const box = make("input", { id, type: "checkbox", onchange: () => change({ value: box.checked }) });
  return [box, ({ value }) => { box.checked = value; }];
}

const textIn = (tag) => (_, change, id) => {
  const box = make(tag, { id, spellcheck: "false", autocomplete: "off", wrap: "off" });
  whenTyped(box, () => change({ typed: box.value }));
  return [box, ({ value }, how) => {
    show(box, value, how);
    box.rows = box.value.split("\n").length;
  }];
};

function square({ title }, change, id) {
  const boxes = ["column", "row"].map((name, n) => whenTyped(
    make("input", { id: !n && id, inputmode: "numeric", placeholder: name, "aria-label": `${title}, ${name}` }), () => {
      const typed = boxes.map((box) => box.value.trim());
      if (typed.every(Boolean) || !typed.some(Boolean)) change({ value: typed[0] ? typed : null });
    }));
  return [make("div", { class: "beside pair" }, boxes), ({ value }, how) => {
    if (how.jumped || !boxes.includes(document.activeElement)) boxes.forEach((box, n) => show(box, value?.[n], how));
  }];
}

// A setting with a structure of its own is told in words, and changed in the text.
function summary(_, __, id) {
  const told = make("span");
  return [make("div", { class: "beside" }, told, button("Edit as text", () => showTab("source"), { id, class: "quiet" })), ({ value }) => {
    told.textContent = told.title = value;
  }];
}

function grid({ title }, change) {
  const node = make("div", { class: "cells grid" });
  let cells = [];
  const paint = () => cells.flat().forEach((value, n) => {
    const cell = node.children[n], width = cells[0].length;
    cell.textContent = value || "";
    cell.style.setProperty("--heat", Math.min(value / HIGHEST_CLICKED, 1));
    cell.ariaLabel = `${title}, row ${Math.floor(n / width) + 1}, column ${(n % width) + 1}: ${value}`;
  });
  const set = (r, c, value) => { cells[r][c] = value; paint(); change({ value: structuredClone(cells) }); };
  const cellAt = (r, c) => button("", ({ shiftKey }) => {
    const now = cells[r][c];
    set(r, c, shiftKey ? Math.max(now - 1, 0) : now >= HIGHEST_CLICKED ? 0 : now + 1);
  }, { onkeydown: ({ key }) => { if (/^\d$/.test(key)) set(r, c, Number(key)); } });
  const hint = make("small", {}, "Click to add 1, Shift-click to take 1 off, or type a digit.");
  return [make("div", {}, node, hint), ({ value }) => {
    if (`${value.map((each) => each.length)}` !== `${cells.map((each) => each.length)}`) {
      node.replaceChildren(...value.flatMap((each, r) => each.map((_, c) => cellAt(r, c))));
      node.style.gridTemplateColumns = `repeat(${value[0].length}, auto)`;
    }
    cells = structuredClone(value);
    paint();
  }];
}

export const WIDGETS = {
  number, choice, flag, square, summary, row, grid, steps,
  text: textIn("input"), lines: textIn("textarea"), table: sheet, board: painter,
};
