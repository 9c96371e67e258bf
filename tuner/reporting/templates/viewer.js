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
const label = (x, y, size, fill) =>
  ({ x, y, fill, "font-size": size, "text-anchor": "middle", "dominant-baseline": "central" });

function drawFeature(parent, { at, shape, colour, degrees, text }, looks) {
  const look = looks[shape];
  const group = draw(parent, "g", { transform: `translate(${at[0] * 100} ${at[1] * 100})` });
  for (const points of look.polygons) {
    draw(group, "polygon", { points, fill: colour, opacity: look.opacity, transform: `rotate(${degrees})` });
  }
  if (text) draw(group, "text", { ...label(0, -4, 30, look.solid ? "#fff" : INK), "font-weight": 700 }, text);
  return group;
}

function drawKey(key, { kinds, looks }) {
  for (const { kind, ...feature } of kinds) {
    const entry = draw(key, "span", {});
    const icon = entry.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    icon.setAttribute("viewBox", "-58 -58 116 116");
    drawFeature(icon, { ...feature, at: [0, 0], text: "" }, looks);
    entry.append(kind);
  }
}

function drawBoard(svg, { board, features, looks }) {
  svg.setAttribute("viewBox", `0 0 ${board.width * 100 + 60} ${board.height * 100 + 120}`);
  for (let row = 1; row <= board.height; row++) {
    draw(svg, "text", label(22, row * 100, 26, "#66727f"), row);
    for (let column = 1; column <= board.width; column++) {
      if (row === 1) draw(svg, "text", label(column * 100, 24, 26, "#66727f"), column);
      draw(svg, "rect", { ...square([column, row]), fill: "#eef2f6" });
    }
  }
  for (const at of board.blocked) draw(svg, "rect", { ...square(at), fill: "#66727f" });
  for (const feature of features) drawFeature(svg, feature, looks);
  if (board.edges.south) {
    const y = board.height * 100 + 54;
    draw(svg, "rect", { x: 52, y, width: board.width * 100 - 4, height: 8, fill: FIRE });
    draw(svg, "text", label(board.width * 50 + 50, y + 38, 30, FIRE), board.edges.south);
  }
}

function drawPiece(group, name, { symbol, big, colour, degrees, badge }) {
  group.replaceChildren();
  draw(group, "title", {}, name);
  const body = draw(group, "g", { fill: colour, transform: `rotate(${degrees ?? 0})` });
  const half = big ? 37 : 27;
  draw(body, "rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: big ? 8 : 14 });
  if (degrees !== null) draw(body, "path", { d: `M -16 ${2 - half} L 0 -50 L 16 ${2 - half} Z` });
  draw(group, "text", { ...label(0, 0, 34, "#fff"), "font-weight": 700 }, symbol);
  if (badge === null) return;
  draw(group, "circle", { cx: 30, cy: 30, r: 18, fill: "#fff", stroke: colour, "stroke-width": 3 });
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

// Draws the drama curve, and gives a function that marks how many turns have been played.
function drawCurve(svg, odds, { turns, bands, endings }) {
  const x = (turn) => (1000 * turn) / turns.at(-1);
  let floor = turns.map(() => 100);
  for (const { colour, chances } of bands) {
    const roof = floor.map((y, n) => y - 100 * chances[n]);
    const line = (ys) => ys.map((y, n) => [x(turns[n]), y]);
    draw(svg, "polygon", { points: [...line(roof), ...line(floor).reverse()], fill: colour });
    floor = roof;
  }
  const cursor = draw(svg, "line", { y1: 0, y2: 100, stroke: INK, "stroke-width": 3 });
  return (played) => {
    const mark = turns.findLastIndex((turn) => turn <= played);
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(played));
    const over = mark === turns.length - 1;
    const when = turns[mark] ? `After turn ${turns[mark]}` : "At the start";
    odds.replaceChildren(over ? "At the end:" : `${when}, in ${endings} ways of playing on:`);
    for (const { label, colour, chances } of bands) {
      const entry = draw(odds, "span", {});
      draw(entry, "i", { style: `background: ${colour}` });
      entry.append(`${label} ${Math.round(100 * chances[mark])}%`);
    }
  };
}

function startViewer(viewer) {
  const find = (selector) => viewer.querySelector(selector);
  const game = JSON.parse(find("script").textContent);
  const [svg, slider, playButton] = [find("svg"), find("input"), find(".play")];
  const last = game.frames.length - 1;
  drawBoard(svg, game);
  if (!game.board.width) svg.style.display = "none";
  drawKey(find(".board-key"), game);
  const markCurve = game.curve && drawCurve(find(".curve"), find(".odds"), game.curve);
  const effects = draw(svg, "g", {});
  let now = 0, timer = null;
  const names = new Set(game.frames.flatMap((frame) => Object.keys(frame.pieces)));
  const groups = [...names].map((name) => [name, draw(svg, "g", { class: "piece", "data-name": name })]);
  const pieceAt = (index, name) => game.parts[game.frames[index]?.pieces[name]];

  function show(index) {
    slider.value = now = Math.max(0, Math.min(last, index));
    const frame = game.frames[now];
    for (const [name, group] of groups) {
      // A piece that has just left the board lingers for a frame, so that the shot has a target.
      const piece = pieceAt(now, name), before = pieceAt(now - 1, name);
      const at = piece?.at ?? before?.at;
      group.style.display = at ? "" : "none";
      if (!at) continue;
      group.style.transform = `translate(${at[0] * 100}px, ${at[1] * 100}px)`;
      group.style.opacity = piece?.at && !piece.wrecked ? 1 : 0.4;
      drawPiece(group, name, piece ?? before);
    }
    drawEffects(effects, frame, game);
    if (markCurve) markCurve(game.frames[now + 1]?.turn === frame.turn ? Math.max(frame.turn - 1, 0) : frame.turn);
    find(".moment").textContent = [frame.turn && `Turn ${frame.turn}`, frame.phase].filter(Boolean).join(" · ");
    for (const [box, lines] of [[".events", frame.events], [".status", frame.status.map((n) => game.parts[n])]]) {
      find(box).replaceChildren();
      for (const line of lines) draw(find(box), "p", {}, line);
    }
    viewer.querySelectorAll(".steps li").forEach((item, step) => {
      item.className = frame.step !== step + 1 ? "" : frame.fired ? "fired" : "skipped";
    });
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    playButton.textContent = "Play";
  }

  function play() {
    playButton.textContent = "Pause";
    timer = setTimeout(() => {
      show(now + 1);
      now === last ? pause() : play();
    }, game.frames[now].fired === false ? 250 : 700);
  }

  const jump = (index) => { pause(); show(index); };
  const toggle = () => { if (timer) return pause(); if (now === last) show(0); play(); };
  const keys = {
    " ": toggle,
    ArrowLeft: () => jump(now - 1),
    ArrowRight: () => jump(now + 1),
    Home: () => jump(0),
    End: () => jump(last),
  };
  playButton.onclick = toggle;
  find(".back").onclick = keys.ArrowLeft;
  find(".next").onclick = keys.ArrowRight;
  slider.oninput = () => jump(Number(slider.value));
  viewer.onkeydown = (event) => {
    const pressesButton = event.key === " " && event.target.tagName === "BUTTON";
    if (!keys[event.key] || pressesButton || event.altKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  show(0);
}

document.querySelectorAll(".viewer").forEach(startViewer);
