// Draws a game's frames on its board. It knows nothing of any one game.
const DEGREES = { north: 0, east: 90, south: 180, west: 270 };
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

function drawBoard(svg, board) {
  svg.setAttribute("viewBox", `0 0 ${board.width * 100 + 60} ${board.height * 100 + 120}`);
  for (let row = 1; row <= board.height; row++) {
    draw(svg, "text", label(22, row * 100, 26, "#66727f"), row);
    for (let column = 1; column <= board.width; column++) {
      if (row === 1) draw(svg, "text", label(column * 100, 24, 26, "#66727f"), column);
      draw(svg, "rect", { ...square([column, row]), fill: "#eef2f6" });
    }
  }
  for (const at of board.blocked) draw(svg, "rect", { ...square(at), fill: "#66727f" });
  if (board.edges.south) {
    const y = board.height * 100 + 54;
    draw(svg, "rect", { x: 52, y, width: board.width * 100 - 4, height: 8, fill: FIRE });
    draw(svg, "text", label(board.width * 50 + 50, y + 38, 30, FIRE), board.edges.south);
  }
}

function drawPiece(svg, { name, symbol, big, colour }) {
  const group = draw(svg, "g", { class: "piece", "data-name": name });
  draw(group, "title", {}, name);
  const body = draw(group, "g", { fill: colour });
  const half = big ? 35 : 27;
  draw(body, "rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: big ? 8 : 14 });
  draw(body, "path", { d: `M -16 ${2 - half} L 0 -50 L 16 ${2 - half} Z` });
  draw(group, "text", { ...label(0, 0, 34, "#fff"), "font-weight": 700 }, symbol);
  draw(group, "circle", { cx: 30, cy: 30, r: 18, fill: "#fff", stroke: colour, "stroke-width": 3 });
  return { name, colour, group, body, hp: draw(group, "text", label(30, 31, 22, INK)) };
}

function drawEffects(layer, frame, pieces) {
  layer.replaceChildren();
  for (const { at: [column, row] } of frame.marks) {
    const spiked = { r: 17, fill: INK, stroke: INK, "stroke-width": 14, "stroke-dasharray": "5 8.35" };
    draw(layer, "circle", { class: "mark", cx: column * 100, cy: row * 100, ...spiked });
  }
  for (const shot of frame.shots) {
    for (const at of shot.area ?? []) draw(layer, "rect", { class: "shot", ...square(at), fill: FIRE, opacity: 0.4 });
    if (!shot.from) continue;
    const [x1, y1, x2, y2] = [...shot.from, ...shot.to].map((n) => n * 100);
    const colour = pieces.find((piece) => piece.name === shot.by).colour;
    draw(layer, "line", { class: "shot", x1, y1, x2, y2, stroke: colour === INK ? FIRE : colour, "stroke-width": 10 });
  }
}

function startViewer(viewer) {
  const find = (selector) => viewer.querySelector(selector);
  const game = JSON.parse(find("script").textContent);
  const [svg, slider, playButton] = [find("svg"), find("input"), find(".play")];
  const last = game.frames.length - 1;
  drawBoard(svg, game.board);
  const effects = draw(svg, "g", {});
  let now = 0, timer = null;
  const pieces = game.pieces.map((p) => drawPiece(svg, p));

  function show(index) {
    slider.value = now = Math.max(0, Math.min(last, index));
    const frame = game.frames[now];
    for (const { name, group, body, hp } of pieces) {
      const piece = frame.pieces[name];
      // A piece that has just left the board lingers for a frame, so that the shot has a target.
      const at = piece.at ?? game.frames[now - 1]?.pieces[name].at;
      group.style.display = at ? "" : "none";
      if (!at) continue;
      group.style.transform = `translate(${at[0] * 100}px, ${at[1] * 100}px)`;
      group.style.opacity = piece.at && piece.hp !== 0 ? 1 : 0.4;
      body.setAttribute("transform", `rotate(${DEGREES[piece.facing]})`);
      hp.textContent = piece.hp ?? "";
    }
    drawEffects(effects, frame, pieces);
    find(".moment").textContent = frame.turn ? `Turn ${frame.turn} · ${frame.phase}` : frame.phase;
    find(".events").replaceChildren();
    for (const event of frame.events) draw(find(".events"), "p", {}, event);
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
