// The controls and the text of a draft, with each mistake beside the setting that it is about.

import { adding } from "./adding.js";
import { $, button, make, sentence, setChildren } from "./dom.js";
import { described } from "./server.js";
import { whenTyped } from "./typing.js";
import { WIDGETS } from "./widgets.js";

const ON_ONE_LINE = ["number", "choice", "flag", "text", "square", "summary"];
let current = null, ids = 0;

whenTyped($("text"), () => current.change({ path: [], text: $("text").value }));

export function startForm(draft) {
  const made = new Map();
  current = draft;
  $("controls").replaceChildren();
  $("mistakes").replaceChildren();
  $("text").value = draft.text;

  function build(control, depth, place) {
    const { kind, path, title, help } = control;
    const said = make("div", { class: "said", "data-path": JSON.stringify(path) });
    const fold = (...inside) => make("details", { open: (!depth && !place) || control.removable }, make("summary", {}, title), said, inside);
    if (kind === "group") {
      const parts = make("div");
      const remove = control.removable && button(`Remove ${title.toLowerCase()}`, () => draft.change({ path, remove: true }), { class: "quiet" });
      const [adder, update] = control.kinds ? adding(control, (change) => draft.change(change)) : [];
      return { node: fold(parts, adder, remove), parts, update };
    }
    const id = `control-${ids++}`;
    const [widget, update] = WIDGETS[kind](control, (change) => draft.change({ path, ...change }), id, draft);
    if (!depth) return { node: fold(widget), update };
    // What is wrong with a board is said right under it.
    if (kind === "board") widget.querySelector("svg.board").after(said);
    const label = kind !== "board" && make("label", { for: id }, title);
    const attributes = { class: `control ${ON_ONE_LINE.includes(kind) ? "short" : "long"}`, "data-setting": path.join(".") };
    return { node: make("div", attributes, label, widget, help && make("small", { class: "help" }, sentence(help)), kind !== "board" && said), update };
  }

  function render(controls, parent, depth, how) {
    setChildren(parent, controls.map((control, place) => {
      const key = JSON.stringify([control.kind, control.path, control.columns]);
      if (!made.has(key)) made.set(key, build(control, depth, place));
      const { node, parts, update } = made.get(key);
      if (parts) {
        node.firstChild.textContent = control.title;
        render(control.parts, parts, depth + 1, how);
      }
      update?.(control, how);
      return node;
    }));
  }

  draft.addEventListener("change", ({ detail: { jumped } }) => {
    const { about, valid } = draft;
    // What is still on its way to the server is newer than this.
    if (draft.waiting.length && !jumped) return;
    if (jumped || document.activeElement !== $("text")) $("text").value = draft.text;
    render(about.controls ?? [], $("controls"), 0, { jumped, about, valid });
    sayMistakes(about);
  });
}

function sayMistakes({ mistakes, refused, warnings }) {
  for (const box of $("controls").querySelectorAll(".said")) box.replaceChildren();
  $("mistakes").replaceChildren();
  // Of two boxes for one path, the inner one is nearer to the mistake.
  const boxes = new Map([...$("controls").querySelectorAll("[data-path]")].map((box) => [box.dataset.path, box]));
  for (const each of [...refused, ...mistakes, ...warnings]) {
    const kind = warnings.includes(each) ? "doubt" : "mistake";
    const box = each.path.map((_, n) => boxes.get(JSON.stringify(each.path.slice(0, n + 1)))).findLast(Boolean);
    box?.append(make("p", { class: kind, role: "alert" }, sentence(each.plain ?? each.message)));
    for (let fold = box?.closest("details"); fold && kind === "mistake"; fold = fold.parentNode.closest("details")) fold.open = true;
    // The text has no box beside each setting, so there all are listed at the top.
    $("mistakes").append(make("p", { class: `${kind} for-the-text` }, sentence(described(each))));
    if (!box) $("mistakes").append(make("p", { class: `${kind} for-the-settings` }, sentence(each.plain ?? each.message)));
  }
}
