// Shows what differs between two designs.

import { make } from "./dom.js";

function lines(kind, own, other) {
  if (!Array.isArray(own)) return make("span", {}, own);
  if (kind === "grid") return make("pre", {}, own.join("\n"));
  return make("ol", {}, own.map((line) => make("li", { class: other.includes(line) ? "" : "differs" }, line)));
}

export function changeList(changes) {
  return make("ul", { class: "differences" }, changes.map(({ title, kind, before, after }) => make("li", { class: `of-${kind}` },
    make("b", {}, title),
    before === undefined ? make("span", {}, "repainted")
      : make("div", {}, lines(kind, before, after), make("span", { class: "arrow", "aria-label": "becomes" }, "→"), lines(kind, after, before)))));
}
