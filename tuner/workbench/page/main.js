// Opens what the address names, and ties the draft to the buttons at the top and to its file.

import { showAnswers, startAnswers } from "./answers.js";
import { $, complain, notice, startTabs, when } from "./dom.js";
import { Draft, discard, restore } from "./draft.js";
import { startFigures } from "./figures.js";
import { startForm } from "./form.js";
import { showHome } from "./home.js";
import { startPlay, takeBack } from "./play.js";
import { startQuestions } from "./questions.js";
import { offerBoth, save, saveAs } from "./saving.js";
import { ask } from "./server.js";
import { deliver } from "./unsent.js";

const NEWS_MS = 600;
let draft = null, visits = 0;

async function route() {
  const visit = ++visits;
  const closed = draft?.close();
  draft = null;
  await closed;
  $("notices").replaceChildren();
  let files = await ask("files");
  if (await deliver(files)) files = await ask("files");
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
  for (const start of [startForm, startFigures, startPlay, startAnswers, startQuestions]) start(draft);
  showTop();
  const kept = files.drafts.find(({ file, text, waiting }) => file === draft.file && (text !== draft.text || waiting?.length));
  if (kept && !draft.unsaved) {
    const goOn = () => {
      restore(kept);
      history.replaceState(null, "", `#${encodeURIComponent(kept.file)}`);
      route().catch(complain);
    };
    const choices = { "Go on with them": goOn, "Discard them": () => discard(kept).catch(complain), "Not now": null };
    notice("kept", `There are changes to ${kept.file} from ${when(kept)} that were not saved.`, choices);
  }
  await draft.refresh();
}

function showTop() {
  $("file").textContent = draft.file;
  $("saved").textContent = draft.unsaved || !draft.version ? "not saved" : "saved";
  $("saved").className = draft.unsaved ? "unsaved" : "";
  $("undo").disabled = !draft.past.length;
  $("redo").disabled = !draft.future.length;
  $("print").hidden = !draft.about.prints;
}

// An edit in a text editor, to the scenario or to a file that it uses, shows here.
async function followNews() {
  const own = draft, asked = Date.now(), uses = own?.about.uses ?? [];
  if (!own) return;
  const { version, stamp, studies } = await ask("news", { file: own.file, uses });
  if (own !== draft || own.saving || own.savedAt >= asked) return;
  showAnswers(studies);
  if (version && version !== own.version) {
    if (own.unsaved || !own.version) offerBoth(own);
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
$("save").onclick = () => save(draft);
$("save-as").onclick = () => saveAs(draft).catch(complain);
$("print").onclick = () => draft.refresh().then(() => ask("pages", draft.source))
  .then((page) => window.open(page, "_blank", "noopener"), complain);
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, input:not([type])");
  const undo = () => takeBack(event.shiftKey) || (event.shiftKey ? draft.redo() : draft.undo());
  const act = { s: () => save(draft), z: !typing && undo }[event.key.toLowerCase()];
  if (!draft || !act || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  act();
});
addEventListener("pagehide", () => document.activeElement.finishTyping?.());
// A file that is dropped beside its place would otherwise take the place of the page.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("hashchange", () => route().catch(complain));
document.querySelectorAll("[role=tablist]").forEach(startTabs);
route().catch(complain);
keepFollowing();
