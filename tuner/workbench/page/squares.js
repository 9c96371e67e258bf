// Makes a board's squares buttons. One takes the Tab key, and the arrow keys move between them.

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// `labelOf` gives the words for a square that has something to offer, which is then marked.
// `contentsOf` says what stands on a square.
export function offerSquares(svg, { width, height }, pick, labelOf = () => "", contentsOf = () => "") {
  svg.querySelector(".squares")?.remove();
  const layer = draw(svg, "g", { class: "squares" });
  const nodes = new Map();
  for (let row = 1; row <= height; row++) {
    for (let column = 1; column <= width; column++) {
      const at = [column, row], words = labelOf(at), contents = contentsOf(at);
      const name = `Column ${column}, row ${row}${contents && `, ${contents}`}`;
      const node = draw(layer, "rect", {
        ...square(at), role: "button", tabindex: -1, "data-at": at, class: words ? "offered" : "",
        "aria-label": words ? `${name}: ${words}` : name,
      });
      if (contents) draw(node, "title", {}, contents);
      node.onclick = (event) => pick((svg.lastSquare = at), event);
      node.onkeydown = (event) => {
        const way = WAYS[event.key];
        if (way) moveTo(nodes.get(`${[column + way[0], row + way[1]]}`), node);
        else if (event.key === "Enter" || event.key === " ") node.onclick();
        else return;
        event.preventDefault();
      };
      nodes.set(`${at}`, node);
    }
  }
  const first = layer.querySelector(".offered") ?? nodes.get(`${svg.lastSquare}`) ?? layer.firstChild;
  first?.setAttribute("tabindex", 0);
  return first;
}

function moveTo(next, from) {
  if (!next) return;
  from.setAttribute("tabindex", -1);
  next.setAttribute("tabindex", 0);
  next.focus();
}

export function boardSvg(label) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  for (const [name, value] of Object.entries({ class: "board", role: "group", "aria-label": label })) {
    svg.setAttribute(name, value);
  }
  return svg;
}
