// Opens what the address names, and ties the draft to the buttons at the top and to its file.

import { $, complain, notice, startTabs } from "./dom.js";
import { Draft } from "./draft.js";
import { startFigures } from "./figures.js";
import { startForm } from "./form.js";
import { restore, showHome, when } from "./home.js";
import { startPlay } from "./play.js";
import { ask } from "./server.js";
import { showStudies, startStudies } from "./studies.js";

const NEWS_MS = 600;
let draft = null, visits = 0;

async function route() {
  const visit = ++visits;
  draft?.close();
  draft = null;
  $("notices").replaceChildren();
  const files = await ask("files");
  if (files.first && !location.hash && !sessionStorage.begun) history.replaceState(null, "", `#${encodeURIComponent(files.first)}`);
  sessionStorage.begun = true;
  const name = decodeURIComponent(location.hash.slice(1));
  const opened = name && await Draft.open(name).catch(complain);
  if (visit !== visits) return;
  document.body.classList.toggle("open", Boolean(opened));
  [$("home").hidden, $("bench").hidden] = [Boolean(opened), !opened];
  document.title = opened ? `${opened.file} · tuner` : "tuner";
  if (!opened) return showHome(files);
  draft = opened;
  draft.addEventListener("change", showTop);
  for (const start of [startForm, startFigures, startPlay]) start(draft);
  startStudies(draft, files);
  showTop();
  const kept = files.drafts.find(({ file, text }) => file === draft.file && text !== draft.text);
  if (kept && !draft.unsaved) {
    const goOn = () => {
      restore(kept);
      history.replaceState(null, "", `#${encodeURIComponent(kept.file)}`);
      route().catch(complain);
    };
    const choices = { "Go on with them": goOn, "Not now": null };
    notice("kept", `There are changes to ${kept.file} from ${when(kept)} that were not saved.`, choices);
  }
  await draft.refresh();
}

function showTop() {
  $("file").textContent = draft.file;
  $("saved").textContent = draft.unsaved || !draft.version ? "not saved" : "saved";
  $("undo").disabled = !draft.past.length;
  $("redo").disabled = !draft.future.length;
  $("print").hidden = !draft.about.prints;
}

async function saveAs() {
  const folder = draft.file.slice(0, draft.file.lastIndexOf("/") + 1);
  $("name").value = draft.file.slice(folder.length).replace(/(\.ya?ml)?$/i, draft.version ? "-2$1" : "$1");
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

function save() {
  document.activeElement.finishTyping?.();
  return draft.save().catch((error) => (error.conflict ? offerBoth(error.message) : complain(error)));
}

function offerBoth(message) {
  notice("elsewhere", message, {
    "Save mine under another name": () => saveAs().catch(complain),
    "Load the file (Undo brings mine back)": () => draft.takeFile().catch(complain),
  });
}

// An edit in a text editor, to the scenario or to a file that it uses, shows here.
async function followNews() {
  const own = draft, asked = Date.now(), uses = own?.about.uses ?? [];
  if (!own) return;
  const { version, stamp, studies } = await ask("news", { file: own.file, uses });
  if (own !== draft || own.saving || own.savedAt >= asked) return;
  showStudies(studies);
  if (version && version !== own.version) {
    if (own.unsaved || !own.version) offerBoth(`${own.file} has been changed elsewhere, and you have changes here too.`);
    else await own.takeFile();
  }
  const changed = `${uses}` === own.stamped && stamp !== own.lastStamp;
  Object.assign(own, { stamped: `${uses}`, lastStamp: stamp }, changed && { stamp });
  if (changed || (own.waiting.length && !own.working)) own.refresh();
}

async function keepFollowing() {
  await followNews().catch(() => {});
  setTimeout(keepFollowing, NEWS_MS);
}

$("undo").onclick = () => draft.undo();
$("redo").onclick = () => draft.redo();
$("save").onclick = save;
$("save-as").onclick = () => saveAs().catch(complain);
$("print").onclick = () => draft.refresh().then(() => ask("pages", draft.source))
  .then((page) => window.open(page, "_blank", "noopener"), complain);
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, input:not([type])");
  const act = { s: save, z: !typing && (() => (event.shiftKey ? draft.redo() : draft.undo())) }[event.key.toLowerCase()];
  if (!draft || !act || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  act();
});
addEventListener("pagehide", () => document.activeElement.finishTyping?.());
addEventListener("hashchange", () => route().catch(complain));
document.querySelectorAll("[role=tablist]").forEach(startTabs);
route().catch(complain);
keepFollowing();
