// A draft's figures and charts, which tighten as games come in.

import { $, complain, counted, make, progressText, sentence, setChildren, showReplay } from "./dom.js";
import { changeList } from "./changes.js";
import { pictureOf } from "./charts.js";
import { ask } from "./server.js";

// While a slider moves, work that is about to give a chart may finish that much.
const FIRST_CHART_MS = 400;
const PATIENCE_MS = 1500;
// In less room than this, the text of a wide chart would be too small to read.
const NARROW_PX = 600;

export function startFigures(draft) {
  let running = null, asked = null, shownFor = null;
  const charts = new Map();
  for (const id of ["figures", "remarks", "charts", "failure", "since-pin"]) $(id).replaceChildren();
  $("games-played").textContent = "Starting…";
  $("meanings").hidden = true;

  function showFigures({ figures, games, of, against, remarks, borrowed, pin, pace, changed, files_changed: filesChanged }) {
    const card = ({ name, label, meaning, figure, span, colour, pinned, change, verdict, good }) =>
      make("div", { title: meaning.replaceAll("`", ""), "data-metric": name, style: colour && `--tone: ${colour}` },
        make("span", {}, label), make("b", {}, figure), make("small", {}, span && `likely ${span}`),
        pinned && make("small", { class: "pinned" }, `pinned ${pinned}: ${change}`,
          verdict && make("em", { class: good ? "better" : "worse" }, verdict)));
    $("figures").replaceChildren(...figures.map(card));
    // A tablet has no pointer to hover with.
    const explained = figures.filter(({ meaning }) => meaning);
    $("meanings").lastChild.replaceChildren(...explained.map(({ label, meaning }) => make("li", {}, make("b", {}, `${label}: `), sentence(meaning))));
    $("meanings").hidden = !explained.length;
    $("remarks").replaceChildren(...remarks.map((text) => make("p", { class: "warning" }, sentence(text))));
    $("since-pin").replaceChildren(...(!changed ? [] : [
      make("h3", {}, changed.length || filesChanged ? "Changed since you pinned" : "Pinned. Now change something, and see what it does."),
      changeList(changed),
      filesChanged ? make("small", {}, "A file that the design uses has changed. The pinned figures are from before that.") : "",
    ]));
    if (!borrowed) Object.assign(draft, { pace, pinnable: pin });
    // A design that was pinned while its games came in gets their final figures.
    if (!borrowed && draft.pinned?.text === pin.text && draft.pinned.stamp === pin.stamp) draft.pinned = pin;
    $("pin").disabled = !draft.pinned && !draft.pinnable;
    const played = games === of && !borrowed ? counted(games, "game") : `${games.toLocaleString("en")} of ${counted(of, "game")} so far`;
    running.note = borrowed ? "These are by bots that learned your earlier rules. " : "";
    $("games-played").textContent = `${running.note}${played} ${against}`;
    $("found").classList.remove("stale");
    draft.dispatchEvent(new Event("figures"));
  }

  function showChart({ name, title, caption, bars, ...chart }) {
    const picture = pictureOf(chart);
    const clickable = [...picture.querySelectorAll("g[id]")].filter((group) => Object.hasOwn(bars, group.id));
    for (const bar of clickable) {
      const attributes = { role: "button", tabindex: 0, class: "bar", "aria-label": `Watch a game: ${bars[bar.id]}` };
      for (const [key, value] of Object.entries(attributes)) bar.setAttribute(key, value);
      bar.addEventListener("click", () => watch(bar.id));
      bar.addEventListener("keydown", (event) => {
        if (event.key === "Enter" || event.key === " ") { event.preventDefault(); watch(bar.id); }
      });
    }
    if (!charts.has(name)) charts.set(name, $("charts").appendChild(make("figure", { "data-chart": name })));
    const hint = clickable.length ? " Click a bar to watch a game that ended that way." : "";
    const focused = charts.get(name).contains(document.activeElement) && document.activeElement.id;
    charts.get(name).replaceChildren(make("h2", {}, title), picture, make("figcaption", { class: "caption" }, caption + hint));
    charts.get(name).classList.remove("stale");
    if (focused) $(focused)?.focus();
    running.hurried = true;
    if (running.outdated) look();
  }

  async function watch(bar) {
    $("replayed").replaceChildren(make("p", {}, "Finding such a game…"));
    $("replay").showModal();
    const leaving = new AbortController();
    $("replay").onclose = () => { leaving.abort(); $("replayed").replaceChildren(); look(); };
    if (running) { running.abort(); running = asked = null; }
    await ask("watch", { ...shownFor, bar }, leaving).then(showReplay, (error) => { $("replay").close(); complain(error); });
  }

  async function look() {
    const wanted = JSON.stringify([draft.text, draft.pinned?.text, draft.stamp, draft.lead]);
    $("pin").textContent = draft.pinned ? "Unpin" : "Pin to compare";
    $("restore").hidden = !draft.pinned || draft.pinned.text === draft.text;
    const current = wanted === asked && draft.valid;
    // An undo can make work that was outdated right again.
    if (running) running.outdated = !current;
    if (current || (running && !running.hurried)) return;
    running?.abort();
    running = asked = null;
    $("look").dataset.state = "waiting";
    // Only figures that are on show can be pinned.
    if (!draft.pinned) draft.pinnable = null;
    $("pin").disabled = !draft.pinned;
    for (const each of [$("found"), ...charts.values()]) each.classList.add("stale");
    $("failure").replaceChildren();
    if (!draft.valid) return void ($("games-played").textContent = "Waiting for the mistake to be mended.");
    const own = (running = new AbortController()), source = draft.source;
    const signal = AbortSignal.any([own.signal, draft.closing.signal]);
    const unlessStale = (act) => (news) => signal.aborted || act(news);
    asked = wanted;
    const before = $("games-played").textContent;
    setTimeout(() => {
      const silent = own === running && own.note === undefined && $("games-played").textContent === before;
      if (silent && !signal.aborted && $("figures").firstChild) $("games-played").textContent = "These are from before your change. New figures are on their way…";
    }, PATIENCE_MS);
    setTimeout(() => { own.hurried = true; if (own.outdated && own === running) look(); }, FIRST_CHART_MS);
    try {
      const { charts: names } = await ask("figures", { ...source, pinned: draft.pinned, lead: draft.lead, narrow: Math.min($("right").clientWidth, innerWidth - 310) < NARROW_PX }, {
        signal,
        part: unlessStale((part) => { shownFor = source; part.chart ? showChart(part.chart) : showFigures(part); }),
        progress: unlessStale((news) => {
          if (news.title !== "Playing") $("games-played").textContent = (own.note ?? "") + progressText(news);
        }),
      });
      for (const name of charts.keys()) if (!names.includes(name)) charts.delete(name);
      setChildren($("charts"), names.map((name) => charts.get(name)));
      if (!own.outdated) $("look").dataset.state = "settled";
    } catch (error) {
      if (signal.aborted) return;
      if (error.offline) asked = null;
      else $("failure").append(make("p", { class: "mistake" }, sentence(error.message)));
      $("games-played").textContent = "";
      $("look").dataset.state = "failed";
    }
    if (own === running) running = null;
    if (own.outdated) look();
  }

  $("pin").onclick = () => {
    draft.pinned = draft.pinned ? null : draft.pinnable;
    draft.remember();
    look();
  };
  $("restore").onclick = () => draft.replace(draft.pinned.text);
  draft.addEventListener("change", look);
}
