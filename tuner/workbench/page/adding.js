// Adding a thing that the user names, such as an invented weapon.

import { button, make, sentence } from "./dom.js";

export function adding({ path, title, help, kinds }, change) {
  const name = make("input", { "aria-label": `${title}: name of a new one`, placeholder: "Name of a new one", oninput: () => name.setCustomValidity("") });
  let taken = [];
  function add(noun) {
    const key = name.value.trim().toLowerCase().replaceAll(/\s+/g, "_") || noun;
    name.setCustomValidity(taken.includes(key) ? `There is one called ${key} already. Type another name.`
      : /^[a-z]\w*$/.test(key) ? "" : "Use plain letters and digits, and start with a letter.");
    if (!name.reportValidity()) return;
    change({ path: [...path, key], value: kinds[noun] });
    name.value = "";
  }
  const buttons = Object.keys(kinds).map((noun) => button(`Add a ${noun}`, () => add(noun)));
  const node = make("div", { class: "control long" }, make("div", { class: "choices" }, name, buttons), make("small", { class: "help" }, sentence(help)));
  return [node, ({ parts }) => { taken = parts.map((each) => each.path.at(-1)); }];
}
