// Editors for a list: a robot's steps, and a row of numbers.
// Each change names the one item that it is about, so the others stay as they were typed.

import { button, make, setChildren } from "./dom.js";
import { show, whenTyped } from "./typing.js";

const places = (count) => [...Array(count).keys()];

export function row({ title, path }, change) {
  const cells = make("div", { class: "cells" });
  let values = [];
  const box = (n) => {
    const input = make("input", { inputmode: "numeric", "aria-label": `${title} ${n + 1}`, onblur: () => { input.value ||= values[n]; } });
    return whenTyped(input, () => input.value.trim() && change({ path: [...path, n], value: input.value.trim() }));
  };
  const resize = (items) => {
    values = items.map((each) => (typeof each === "number" ? values[each] : each));
    change({ items });
  };
  const fewer = button("−", () => resize(places(values.length - 1)), { "aria-label": `${title}: one fewer` });
  const more = button("+", () => resize([...places(values.length), "0"]), { "aria-label": `${title}: one more` });
  return [make("div", { class: "beside row" }, cells, fewer, more), ({ value }, how) => {
    values = value;
    fewer.disabled = value.length < 2;
    setChildren(cells, value.map((_, n) => cells.children[n] ?? box(n)));
    value.forEach((each, n) => show(cells.children[n], each, how));
  }];
}

export function steps({ path }, change) {
  const list = make("ol", { class: "step-list" });
  const boxOf = (item) => item.querySelector("textarea");
  // A new step is in the design only once something has been typed in it.
  const stored = () => [...list.children].filter((item) => item.stored);
  const rearrange = (act) => {
    const before = stored();
    act();
    change({ items: stored().map((item) => (before.includes(item) ? before.indexOf(item) : boxOf(item).value.trim())) });
  };
  const typed = (item) => {
    const value = boxOf(item).value.trim().replaceAll(/\s*\n\s*/g, " ");
    if (value && item.stored) change({ path: [...path, stored().indexOf(item)], value });
    else if (value) rearrange(() => { item.stored = true; });
  };
  const move = (item, other, side) => {
    const focused = document.activeElement;
    if (other) rearrange(() => other[side](item));
    focused.focus();
  };
  const remove = (item) => { add.focus(); rearrange(() => item.remove()); };
  const add = button("Add a step", () => boxOf(list.appendChild(newItem())).focus());
  const fit = (box) => { box.parentNode.dataset.text = box.value; };

  function newItem() {
    const box = make("textarea", {
      rows: 1, spellcheck: "false", "aria-label": "New step", placeholder: "In plain English, such as: move forward",
      oninput: () => fit(box),
      onkeydown: (event) => { if (event.key === "Enter") { event.preventDefault(); box.finishTyping(); } },
      // A step is taken out by its own button, and never by a slip in retyping it.
      onblur: () => { box.value ||= item.text ?? ""; fit(box); },
    });
    const item = make("li", {}, make("div", { class: "beside" },
      make("div", { class: "growing" }, whenTyped(box, () => typed(item))),
      button("↑", () => move(item, item.previousElementSibling, "before"), { class: "up", "aria-label": "Move up" }),
      button("↓", () => move(item, item.nextElementSibling, "after"), { class: "down", "aria-label": "Move down" }),
      button("✕", () => remove(item), { "aria-label": "Remove" }),
    ), make("small"), make("div", { class: "said" }));
    return item;
  }

  return [make("div", {}, list, make("div", { class: "choices" }, add, make("small", {}, "Plain English will do."))), ({ value }, how) => {
    const typing = !how.jumped && list.contains(document.activeElement) && document.activeElement.tagName === "TEXTAREA";
    if (!typing) setChildren(list, value.map((_, n) => Object.assign(list.children[n] ?? newItem(), { stored: true })));
    const english = how.valid && how.about.plain_steps.length === value.length ? how.about.plain_steps : [];
    stored().forEach((item, n) => {
      show(boxOf(item), (item.text = value[n]), how);
      fit(boxOf(item));
      boxOf(item).ariaLabel = `Step ${n + 1}`;
      item.querySelector("small").textContent = english[n] ?? "";
      item.lastChild.dataset.path = JSON.stringify([...path, n]);
    });
  }];
}
