// The first page: what you want to do, which game to do it with, and your own work.

import { $, button, complain, counted, dialog, make, sentence, when } from "./dom.js";
import { discard, restore } from "./draft.js";
import { beginWith } from "./questions.js";
import { ask } from "./server.js";

const RECENT = 6;
const EDIT = { job: "Change a design and see", gives: "Edit a robot, a board or a deck. The figures follow at once.", tab: "look" };
const STARTERS = { cards: "A card game, with a sheet of cards that you can edit here", dice: "A small dice game" };

function picture({ title, picture: svg }) {
  if (!svg) return make("div", { class: "picture fan", "aria-hidden": "true" }, ["♣", "?", "⚄"].map((sign) => make("i", {}, sign)));
  return make("div", { class: "picture" }, make("img", { alt: `A game of ${title}`, src: `data:image/svg+xml,${encodeURIComponent(svg)}` }));
}

function startOwn(open) {
  const name = make("input", { required: true, maxlength: 60, value: "My game" });
  const onsubmit = (event) => {
    event.preventDefault();
    node.close();
    ask("start_own", { kind: event.target.elements.kind.value, name: name.value }).then(open, complain);
  };
  const node = dialog("Start your own game", make("form", { class: "starting", onsubmit },
    make("label", {}, "Its name ", name),
    Object.entries(STARTERS).map(([value, text], n) => make("label", {}, make("input", { type: "radio", name: "kind", value, checked: !n }), text)),
    make("p", { class: "caption" }, "It gets a folder of its own. Its numbers and cards are changed here. Its rules are a short Python file in that folder."),
    make("div", { class: "choices end" }, button("Cancel", () => node.close(), { type: "button" }), make("button", { class: "chief" }, "Start"))));
}

export async function showHome({ folder, drafts, studies }) {
  let job = EDIT;
  const remember = () => beginWith(job.command, job.tab);
  const open = (name) => { remember(); location.hash = encodeURIComponent(name); };
  const link = (name, text, attributes) => make("a", { href: `#${encodeURIComponent(name)}`, onclick: remember, ...attributes }, text);

  const unsaved = drafts.map((draft) => {
    const item = make("li", { class: "unsaved" }, make("b", {}, draft.file), make("small", {}, `Changes from ${when(draft)} were not saved.`),
      make("div", { class: "choices" }, button("Go on with them", () => { restore(draft); open(draft.file); }),
        button("Discard", () => discard(draft).then(() => item.remove(), complain), { class: "quiet" })));
    return item;
  });
  const heading = make("h1", {}, "What do you want to do?");
  $("home").replaceChildren(heading, make("p", { class: "caption" }, "Getting the games ready…"));
  const { jobs, games, designs, programs } = await ask("catalog");

  const own = ({ file, name, game, time }) => {
    const answers = studies.filter(({ files, state }) => files.includes(file) && state === "done").length;
    const about = [name, games.find((each) => each.name === game)?.title, answers && counted(answers, "answer"), time && when({ time })];
    return make("li", {}, link(file, file), make("small", {}, about.filter(Boolean).join(" · ")));
  };
  // An example that was studied and never saved is recent work too.
  const studied = games.flatMap((game) => [{ open: game.starter }, ...game.examples].flatMap(({ open: name, name: title }) => {
    const file = `my-${name.split(":")[1]}.yaml`, last = studies.find(({ files }) => files.includes(file));
    const listed = [...designs, ...drafts].some((each) => each.file === file);
    return last && !listed ? [make("li", {}, link(name, title ?? game.title), make("small", {}, `${last.title} · ${when(last)}`))] : [];
  }));
  const items = [...unsaved, ...studied, ...designs.map(own), ...programs.map((file) => own({ file }))];
  const rest = items.splice(Math.max(RECENT, unsaved.length));
  const yours = items.length > 0 && make("section", {}, make("h2", {}, "With a design of yours"), make("ul", { class: "files" }, items),
    rest.length > 0 && make("details", {}, make("summary", {}, `${counted(rest.length, "more file")} in ${folder}`), make("ul", { class: "files" }, rest)));

  const examples = ({ title, examples: all }) => {
    const node = dialog(`Examples of ${title}`, make("ul", { class: "files", onclick: ({ target }) => target.href && node.close() },
      all.map(({ open: name, name: text, about }) => make("li", {}, link(name, text), make("small", {}, sentence(about))))),
    make("div", { class: "choices end" }, button("Close", () => node.close())));
  };
  const cards = games.map((game) => make("li", { "data-game": game.name }, picture(game), make("h3", {}, game.title), make("small", {}, game.about),
    make("div", { class: "choices" }, link(game.starter, "Start", { class: "button chief", "aria-label": `Start with ${game.title}` }),
      game.examples.length > 0 && button(counted(game.examples.length, "example"), () => examples(game), { class: "quiet" }))));
  const ownGame = make("li", {}, picture({}),
    make("h3", {}, "Your own game"), make("small", {}, "Start from a small card game or dice game, and make it yours."),
    make("div", { class: "choices" }, button("Start", () => startOwn(open), { class: "chief", "aria-label": "Start your own game" })));

  const leftOut = make("p", { class: "caption" });
  const all = [EDIT, ...jobs], choose = (chosen) => {
    job = chosen;
    choices.forEach((each, n) => { each.ariaPressed = all[n] === job; });
    cards.forEach((card, n) => { card.hidden = Boolean(job.command) && !games[n].commands.includes(job.command); });
    const unsuited = games.filter((_, n) => cards[n].hidden).map(({ title }) => title);
    leftOut.textContent = unsuited.length ? `This cannot be done with ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(unsuited)}.` : "";
  };
  const choices = all.map((each) => button([make("b", {}, each.job), make("small", {}, each.gives)], () => choose(each)));
  choose(EDIT);
  $("home").replaceChildren(make("div", {}, heading, make("div", { class: "tiles jobs" }, choices), yours,
    make("section", {}, make("h2", {}, yours ? "Or with a new one" : "With which game?"), make("ul", { class: "games" }, cards, ownGame), leftOut)));
}
