// Draws a game's frames on its board. It knows nothing of any one game.
const INK = "#1f2933", FIRE = "#D55E00";

function draw(parent, tag, attributes, text) {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  if (text !== undefined) node.textContent = text;
  return parent.appendChild(node);
}

// A square is 100 units wide, and [column, row] is its centre.
const square = ([column, row]) => ({ x: column * 100 - 48, y: row * 100 - 48, width: 96, height: 96, rx: 6 });
const label = (x, y, size, fill) => ({
  x, y, fill, style: `font-size: max(${size}px, var(--least, 0px))`,
  "text-anchor": "middle", "dominant-baseline": "central",
});
const SMALLEST_TEXT = 10.5;

function drawFeature(parent, { at, shape, colour, degrees, text }, looks) {
  const look = looks[shape];
  const group = draw(parent, "g", { transform: `translate(${at[0] * 100} ${at[1] * 100})` });
  for (const points of look.polygons) {
    draw(group, "polygon", { points, fill: colour, opacity: look.opacity, transform: `rotate(${degrees})` });
  }
  if (text) draw(group, "text", { ...label(0, -4, 30, look.solid ? "#fff" : INK), "font-weight": 700 }, text);
  return group;
}

function drawKey(key, { kinds, looks, key: pieces, badge }) {
  const entry = (name, drawIcon) => {
    const span = draw(key, "span", {});
    const icon = span.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    icon.setAttribute("viewBox", "-50 -50 100 100");
    icon.setAttribute("aria-hidden", "true");
    drawIcon(icon);
    span.append(name);
  };
  key.replaceChildren();
  for (const { name, symbol, colour } of pieces) {
    const chip = draw(draw(key, "span", {}), "b", { style: `background: ${colour}` }, symbol);
    chip.after(name);
  }
  for (const { kind, ...feature } of kinds) {
    entry(kind, (icon) => drawFeature(icon, { ...feature, at: [0, 0], text: "" }, looks));
  }
  if (badge) draw(key, "span", {}, `The number in a piece's corner is its ${badge}.`);
}

function drawBoard(svg, { board, features, looks }) {
  svg.setAttribute("viewBox", `-10 -6 ${board.width * 100 + 70} ${board.height * 100 + (board.edges.south ? 168 : 66)}`);
  for (let row = 1; row <= board.height; row++) {
    draw(svg, "text", { ...label(20, row * 100, 26, "#5b6773"), class: "axis" }, row);
    for (let column = 1; column <= board.width; column++) {
      if (row === 1) draw(svg, "text", { ...label(column * 100, 22, 26, "#5b6773"), class: "axis" }, column);
      draw(svg, "rect", { ...square([column, row]), fill: "#eef2f6" });
    }
  }
  for (const at of board.blocked) draw(svg, "rect", { ...square(at), fill: "#66727f" });
  for (const feature of features) drawFeature(svg, feature, looks);
  if (board.edges.south) {
    const y = board.height * 100 + 54;
    draw(svg, "rect", { x: 52, y, width: board.width * 100 - 4, height: 8, fill: FIRE });
    draw(svg, "text", { ...label(56, y + 38, 30, FIRE), "text-anchor": "start" }, board.edges.south);
  }
}

// Each faces north. A figure without a facing has no nose.
const FIGURES = {
  tank: { dark: "M -36 -32 h 15 v 68 h -15 Z M 21 -32 h 15 v 68 h -15 Z", body: [23, 8], nose: "M -6 -22 V -50 H 6 V -22 Z" },
  robot: { dark: "M -39 -18 h 78 v 40 h -78 Z", body: [30, 13], nose: "M -21 -28 L 0 -52 L 21 -28 Z", eyes: true },
};

// `turnedFrom` is its facing a moment ago, from which it swings round.
function drawPiece(group, name, { symbol, big, colour, degrees, badge, figure }, turnedFrom) {
  group.replaceChildren();
  draw(group, "title", {}, name);
  const body = draw(group, "g", { fill: colour, style: `rotate: ${degrees ?? 0}deg` }), look = FIGURES[figure];
  const [half, rx] = look?.body ?? (big ? [37, 8] : [27, 14]);
  if (look) {
    body.style.scale = big ? 1.18 : 1;
    for (const opacity of [1, 0.45]) draw(body, "path", { d: look.dark, fill: opacity < 1 ? "#000" : colour, opacity });
  }
  if (degrees !== null) draw(body, "path", { d: look?.nose ?? `M -16 ${2 - half} L 0 -50 L 16 ${2 - half} Z` });
  draw(body, "rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx });
  for (const cx of look?.eyes ? [-12, 12] : []) draw(body, "circle", { cx, cy: -22, r: 4.5, fill: "#ffe08a" });
  if (turnedFrom != null && turnedFrom !== degrees && !matchMedia("(prefers-reduced-motion)").matches) {
    body.animate({ rotate: [`${degrees + ((turnedFrom - degrees + 540) % 360) - 180}deg`, `${degrees}deg`] }, 250);
  }
  draw(group, "text", { ...label(0, look?.eyes ? 2 : 0, 34, "#fff"), "font-weight": 700 }, symbol);
  if (badge === null) return;
  draw(group, "circle", { cx: 30, cy: 30, style: "r: max(18px, calc(0.55 * var(--least, 0px)))", r: 18, fill: "#fff", stroke: colour, "stroke-width": 3 });
  draw(group, "text", label(30, 31, 22, INK), badge);
}

function drawEffects(layer, frame, { parts, looks }) {
  layer.replaceChildren();
  for (const mark of frame.marks) drawFeature(layer, parts[mark], looks).classList.add("mark");
  for (const shot of frame.shots) {
    for (const at of shot.area ?? []) draw(layer, "rect", { class: "shot", ...square(at), fill: FIRE, opacity: 0.4 });
    if (!shot.from) continue;
    const [x1, y1, x2, y2] = [...shot.from, ...shot.to].map((n) => n * 100);
    const colour = parts[frame.pieces[shot.by]]?.colour ?? INK;
    draw(layer, "line", { class: "shot", x1, y1, x2, y2, stroke: colour === INK ? FIRE : colour, "stroke-width": 10 });
  }
}

// Draws a game's board in an svg, and gives a function that puts any frame's pieces on it.
function drawStage(svg, game) {
  svg.replaceChildren();
  svg.style.display = game.board.width ? "" : "none";
  drawBoard(svg, game);
  const effects = draw(svg, "g", {});
  const names = new Set(game.frames.flatMap((frame) => Object.keys(frame.pieces)));
  const groups = [...names].map((name) => [name, draw(svg, "g", { class: "piece", "data-name": name })]);
  const pieceAt = (index, name) => game.parts[game.frames[index]?.pieces[name]];
  svg.watcher ??= new ResizeObserver(() => {
    svg.style.setProperty("--least", `${SMALLEST_TEXT / (svg.getScreenCTM()?.a || 1)}px`);
  });
  svg.watcher.disconnect();
  svg.watcher.observe(svg);

  return (now, slides) => {
    for (const [name, group] of groups) {
      // A piece that has just left the board lingers for a frame, so that the shot has a target.
      const piece = pieceAt(now, name), before = pieceAt(now - 1, name);
      const at = piece?.at ?? before?.at;
      group.style.display = at ? "" : "none";
      if (!at) continue;
      group.style.transition = slides && !piece?.placed ? "" : "none";
      group.style.transform = `translate(${at[0] * 100}px, ${at[1] * 100}px)`;
      group.style.opacity = piece?.at && !piece.wrecked ? 1 : 0.4;
      drawPiece(group, name, piece ?? before, slides ? before?.degrees : null);
    }
    drawEffects(effects, game.frames[now], game);
  };
}

// Writes a frame's words into the `.moment`, `.events`, `.status` and `.steps` under `parent`.
function tellFrame(parent, frame, { parts }) {
  const find = (selector) => parent.querySelector(selector);
  find(".moment").textContent = [frame.turn && `Turn ${frame.turn}`, frame.phase].filter(Boolean).join(" · ");
  for (const [box, lines] of [[".events", frame.events], [".status", frame.status.map((n) => parts[n])]]) {
    find(box).replaceChildren();
    for (const line of lines) draw(find(box), "p", {}, line);
  }
  parent.querySelectorAll(".steps li").forEach((item, step) => {
    item.className = frame.step !== step + 1 ? "" : frame.fired ? "fired" : "skipped";
  });
  // It never shrinks, or the page would jump under the buttons.
  find(".aside").style.minHeight = `${find(".aside").offsetHeight}px`;
}

// How many milliseconds a frame takes to read.
const readingTime = ({ events, fired }) => (fired === false ? 250 : 400 + 14 * events.join(" ").length);
