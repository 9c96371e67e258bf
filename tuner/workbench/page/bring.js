// Bringing a file by picking, dropping or pasting it. What was read is shown before it is used.

import { button, counted, dialog, make, plainTable, said } from "./dom.js";
import { ask } from "./server.js";
import { boardSvg } from "./squares.js";

const MOST_BYTES = 2_000_000;
export const LOG = { noun: "list of results", suffixes: [".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".xml"] };

const base64 = (blob) => new Promise((done, failed) => {
  const reader = Object.assign(new FileReader(), { onload: () => done(reader.result.replace(/^[^,]*,?/, "")), onerror: () => failed(reader.error) });
  reader.readAsDataURL(blob);
});

// Pasted text has no name, so its kind is told from how it starts.
function asFile(text, suffixes, stem) {
  const likely = { "{": [".json"], "<": [".xml", ".tmx"] }[text.trim()[0]] ?? [];
  return new File([text], stem + [...likely, ".csv", ".yaml"].find((each) => suffixes.includes(each)));
}

export function logAsRead({ summary, headings, rows, more, read, notes }) {
  return [make("h3", {}, `We read ${summary}`), plainTable(headings, rows),
    more > 0 && make("small", {}, `and ${counted(more, "more game")}`), said("caption", read), said("doubt", notes)];
}

function settingAsRead({ board, controls, notes }, setting) {
  const table = controls.flatMap((each) => each.parts ?? each).find(({ kind, path }) => kind === "table" && `${path}` === `${setting}`);
  if (table) {
    const rows = table.value.map((row) => row.map((cell) => `${cell}`.replaceAll("_", " ")));
    return [make("h3", {}, `We read ${counted(rows.length, "card")}`), plainTable(["", ...table.columns], rows, 1), said("doubt", notes)];
  }
  if (!board) return [make("h3", {}, "We read it"), said("doubt", notes)];
  const svg = boardSvg("The board that was read");
  drawStage(svg, board)(0);
  return [make("h3", {}, `We read a board of ${board.board.width} by ${board.board.height} squares`), svg, said("doubt", notes)];
}

// `use` is given what was read, once the file has been stored. `first` is a file that was dropped.
export function bring(draft, setting, { noun, suffixes, byName }, use, first) {
  const picker = make("input", { type: "file", accept: suffixes.join(), "aria-label": "Choose a file", onchange: () => look(picker.files[0]) });
  const pasted = make("textarea", { rows: 3, "aria-label": "Or paste it here", placeholder: "Or paste it here, such as cells copied from a spreadsheet" });
  const shown = make("div", { class: "as-read", "aria-live": "polite" });
  const accept = button("Use it", keep, { class: "chief", disabled: true });
  const node = dialog(`Bring a ${noun}`,
    make("div", { class: "drop" }, make("span", {}, "Drop a file here, or"), picker, pasted), shown,
    make("div", { class: "choices end" }, button("Cancel", () => node.close()), accept));
  let asked = null, looks = 0, timer = null;

  const fail = (error) => shown.replaceChildren(...said("mistake", [error.message]));
  async function look(file) {
    const own = ++looks;
    if (!file) return;
    accept.disabled = true;
    shown.replaceChildren(make("p", {}, "Reading…"));
    try {
      if (file.size > MOST_BYTES) throw new Error("This file is over 2 MB. Put it in the workbench's folder instead.");
      const wanted = { file: draft.file, text: draft.good, setting, by_name: byName, name: file.name, data: await base64(file) };
      const found = await ask("bring", wanted);
      if (own !== looks) return;
      shown.replaceChildren(make("div", {}, setting ? settingAsRead(found, setting) : logAsRead(found)));
      [asked, accept.disabled] = [wanted, false];
    } catch (error) {
      if (own === looks) fail(error);
    }
  }

  async function keep() {
    accept.disabled = true;
    await ask("bring", { ...asked, keep: true }).then((found) => { node.close(); use(found); }, fail);
  }

  pasted.oninput = () => {
    clearTimeout(timer);
    accept.disabled = true;
    timer = setTimeout(() => pasted.value.trim() && look(asFile(pasted.value, suffixes, setting ? noun : "our-games")), 400);
  };
  node.ondrop = (event) => look(event.dataTransfer.files[0]);
  node.onpaste = (event) => (event.clipboardData.types.includes("text/plain") ? pasted.focus() : look(event.clipboardData.files[0]));
  look(first);
}

export function bringButton(draft, setting, brings) {
  const open = (file) => bring(draft, setting, brings, ({ name }) => draft.change({ path: setting, value: name }), file);
  return button(`Bring a ${brings.noun}…`, () => open(), { ondrop: (event) => open(event.dataTransfer.files[0]) });
}
