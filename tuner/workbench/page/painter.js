// The board's editor: a palette, and squares to click or drag over.

import { bringButton } from "./bring.js";
import { button, make } from "./dom.js";
import { boardSvg, offerSquares } from "./squares.js";

const WAYS = { north: "↑", east: "→", south: "↓", west: "←" };
const TOOLS = [{ name: "Move", sign: "✥" }, { name: "Erase", sign: "⌫" }];
const HINTS = {
  Move: "Drag a thing to another square, or click it and then the square. It keeps its number.",
  Erase: "Click a square, or drag over several, to clear them.",
  numbered: "Click an empty square to add one. Drag one to move it: it keeps its number.",
  usual: "Click a square, or drag over several. A second click clears a square.",
};

// The squares on the way, since a quick drag skips some.
function between(from, to) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  return [...Array(steps).keys()].map((n) => from.map((start, axis) => Math.round(start + ((to[axis] - start) * (n + 1)) / steps)));
}

export function painter({ path, brings }, change, _, draft) {
  const svg = boardSvg("The board. Choose a square to paint it."), hint = make("small");
  const palette = make("div", { class: "palette", role: "group", "aria-label": "Paint with" });
  const facings = make("div", { class: "palette facings", role: "group", "aria-label": "Facing" }, make("span", {}, "Facing"),
    Object.entries(WAYS).map(([way, arrow]) => button(arrow, () => { facing = way; showPalette(); }, { "aria-label": way })));
  let about = null, chosen = null, facing = "north", drawn = "", held = null, dragged = null, unplayable = [];

  const brush = () => [...about.brushes, ...TOOLS].find(({ name }) => name === chosen);
  const picksUp = (at) => chosen === "Move" || brush().pieces?.some((each) => `${each}` === `${at}`);
  const mark = (name, squares) => svg.querySelectorAll("[data-at]").forEach((node) => {
    node.classList.toggle(name, squares.some((at) => `${at}` === node.dataset.at));
  });

  function send(name, squares) {
    unplayable.push(...(name === "Move" ? squares.slice(-1) : squares));
    held = null;
    change({ stroke: { brush: name, facing, squares } });
  }

  function click(at) {
    if (dragged?.length > 1) return;
    if (held) send("Move", [held, at]);
    else if (picksUp(at) && !brush().faces) held = at;
    else send(chosen, [at]);
    mark("chosen", held ? [held] : []);
  }

  const squareUnder = ({ clientX, clientY }) => {
    const found = document.elementFromPoint(clientX, clientY);
    return svg.contains(found) && found.dataset.at?.split(",").map(Number);
  };
  svg.onpointerdown = (event) => {
    const start = !event.button && squareUnder(event), over = new AbortController();
    if (!start) return;
    dragged = [start];
    const finish = ({ type }) => {
      over.abort();
      if (type === "pointerup" && dragged.length > 1) send(picksUp(start) ? "Move" : chosen, dragged);
      mark("chosen", []);
      // The click that follows a drag is part of it.
      setTimeout(() => { dragged = null; });
    };
    addEventListener("pointermove", (moved) => {
      const at = squareUnder(moved);
      if (at && dragged) dragged.push(...between(dragged.at(-1), at));
      if (dragged?.length > 1) mark("chosen", picksUp(start) ? [start, dragged.at(-1)] : dragged);
    }, over);
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, finish, over);
  };

  function showPalette() {
    const icon = ({ sign, shape, colour, faces }) => {
      if (sign) return make("i", { "aria-hidden": "true" }, sign);
      const small = document.createElementNS(svg.namespaceURI, "svg"), degrees = faces ? 90 * Object.keys(WAYS).indexOf(facing) : 0;
      small.setAttribute("viewBox", "-56 -56 112 112");
      drawFeature(small, { at: [0, 0], shape, colour, degrees }, about.board.looks);
      return small;
    };
    chosen ??= about.brushes[0].name;
    [...about.brushes, ...TOOLS].forEach((each, n) => {
      const node = palette.children[n] ?? palette.appendChild(button("", () => { [chosen, held] = [each.name, null]; showPalette(); }));
      node.replaceChildren(icon(each), each.name);
      node.ariaPressed = each.name === chosen;
    });
    facings.querySelectorAll("button").forEach((each) => { each.ariaPressed = each.ariaLabel === facing; });
    facings.hidden = !about.brushes.some(({ faces }) => faces);
    facings.style.visibility = brush().faces ? "" : "hidden";
    hint.textContent = HINTS[chosen] ?? HINTS[brush().pieces ? "numbered" : "usual"];
  }

  const tools = make("div", { class: "line" }, facings, brings && bringButton(draft, path, brings));
  return [make("div", { class: "painter" }, palette, tools, svg, hint), (_, how) => {
    about = how.about;
    if (how.valid || how.jumped) unplayable = [];
    showPalette();
    if (drawn !== (drawn = JSON.stringify(about.board))) {
      const focused = svg.contains(document.activeElement);
      drawStage(svg, about.board)(0);
      const first = offerSquares(svg, about.board.board, click);
      if (focused) first.focus({ preventScroll: true });
    }
    mark("unplayable", unplayable.slice(0, 1));
  }];
}
