// Saving a draft, and asking what to do when its file has changed too.

import { $, complain, notice, showTab } from "./dom.js";

async function refuseMistakes(draft) {
  document.activeElement.finishTyping?.();
  await draft.refresh();
  const [first] = draft.about.mistakes;
  if (!first) return notice("refused");
  const shown = $("controls").querySelector(".mistake");
  if (!shown) showTab("source");
  shown?.scrollIntoView({ block: "center" });
  throw new Error(`Not saved, because the design cannot be played as it is. ${first.plain ?? first.message}`);
}

export async function saveAs(draft) {
  await refuseMistakes(draft);
  const folder = draft.file.slice(0, draft.file.lastIndexOf("/") + 1);
  $("name").value = draft.file.slice(folder.length).replace(/(\.ya?ml)?$/i, draft.version ? "-2" : "");
  $("naming").returnValue = "";
  $("naming").showModal();
  $("name").select();
  await new Promise((closed) => { $("naming").onclose = closed; });
  const name = $("name").value.trim().replace(/(\.ya?ml)?$/i, (ending) => ending || ".yaml");
  if (!$("naming").returnValue) return;
  // The files that a scenario names are found from its folder.
  if (/[\\/]/.test(name)) throw new Error("Give a name alone. It is saved beside the other file.");
  await draft.save(folder + name);
}

export function save(draft) {
  return refuseMistakes(draft).then(() => draft.save()).catch((error) => (error.conflict ? offerBoth(draft) : complain(error)));
}

export function offerBoth(draft) {
  const act = (work) => () => work().catch(complain);
  notice("elsewhere", `${draft.file} has been changed elsewhere, and you have changes here too. Which do you want?`, {
    "Save mine under another name": act(() => saveAs(draft)),
    "Load the file": act(() => draft.takeFile()),
    "Replace the file with mine": act(() => refuseMistakes(draft).then(() => draft.overwrite())),
  });
}
