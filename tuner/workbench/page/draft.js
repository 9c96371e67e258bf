// The scenario that is being changed: its text, its history, and how it stands to its file.
// The tab keeps all of it through a reload, and the server keeps a copy of unsaved text.

import { complain, notice } from "./dom.js";
import { ask } from "./server.js";
import { carry, putDown } from "./unsent.js";

const MOST_UNDOS = 200, SAME_GESTURE_MS = 1200, KEEP_AFTER_MS = 400;
// The version of a text from before the file was changed elsewhere. No file has it.
const BEHIND = "behind";

// A later change of the same value takes its place. A stroke or a change of a list builds on it.
const gestureOf = (change) => !change.stroke && !change.items && `${[...change.path, ...Object.keys(change.card ?? {})]}`;

// Forgets a draft in this tab and on the server.
export async function discard({ key, file }) {
  for (const [name, kept] of Object.entries(sessionStorage)) {
    if (name.startsWith("draft ") && (JSON.parse(kept).key === key || name === `draft ${file}`)) sessionStorage.removeItem(name);
  }
  await ask("drop", { key });
}

// Makes a kept copy this tab's draft of its file.
export function restore({ key, file, text, version, waiting }) {
  sessionStorage[`draft ${file}`] = JSON.stringify({ key, file, text, version, waiting: waiting ?? [], start: null, saved: null });
}

export class Draft extends EventTarget {
  // `saved` is the file's text at `version`. Both are null for a file that does not exist yet.
  constructor(opened, state) {
    super();
    Object.assign(this, { opened, past: [], future: [], waiting: [], good: null, pinned: null, lead: [], behind: false }, state);
    // A duplicated tab has the old key too, so each page takes one of its own.
    [this.oldKey, this.key] = [this.key, crypto.randomUUID()];
    this.about = { mistakes: [], warnings: [] };
    this.closing = new AbortController();
  }

  static async open(name) {
    const kept = JSON.parse(sessionStorage[`draft ${name}`] ?? "null");
    if (kept) return new Draft(name, kept);
    const { file, text, version } = await ask("read", { name });
    return new Draft(name, { file, text, version, start: text, saved: version && text });
  }

  get source() { return { file: this.file, text: this.text }; }
  get unsaved() { return this.text !== (this.saved ?? this.start) || this.waiting.length > 0; }
  get valid() { return this.text === this.good && !this.about.mistakes.length; }
  get basis() { return this.behind ? BEHIND : this.version; }

  change(change) {
    const repeats = this.waiting.length > this.sent && gestureOf(change) !== false && gestureOf(this.waiting.at(-1)) === gestureOf(change);
    if (repeats) this.waiting.pop();
    this.waiting.push(change);
    this.remember();
    return this.refresh();
  }

  async jump(next, from, to) {
    await this.working;
    if (!next && !from.length) return;
    to.push({ text: this.text, behind: this.behind });
    Object.assign(this, next ?? from.pop(), { gesture: null, jumped: true });
    return this.refresh();
  }

  undo() { return this.jump(null, this.past, this.future); }
  redo() { return this.jump(null, this.future, this.past); }

  replace(text) {
    this.future = [];
    return this.jump({ text }, [], this.past);
  }

  // One request at a time, with whatever has been changed meanwhile.
  refresh() {
    this.stale = true;
    return (this.working ??= this.work().finally(() => { this.working = null; }));
  }

  async work() {
    while (this.stale && !this.closing.signal.aborted) {
      const changes = [...this.waiting];
      [this.stale, this.sent] = [false, changes.length];
      // The number of players is set afresh on the text from before, so seats come back as they were.
      const reseats = this.gesture === "players" && changes.length && gestureOf(changes[0]) === "players";
      const text = reseats ? this.beforeGesture : this.text;
      try {
        this.take(await ask("edit", { file: this.file, text, good: this.good, changes }, this.closing), changes);
      } catch (error) {
        if (error.offline || error.name === "AbortError") return;
        // The game has crashed or hung. Typed text stands, so that it can be mended.
        const typed = changes.findLast((each) => each.text !== undefined)?.text ?? this.text;
        this.take({ text: typed, mistakes: error.mistakes, warnings: [], refused: [] }, changes);
      } finally {
        this.sent = 0;
      }
    }
  }

  take(about, changes) {
    this.waiting.splice(0, changes.length);
    if (about.text !== this.text) {
      const gesture = changes.length === 1 && gestureOf(changes[0]), again = gesture !== false && gesture === this.gesture;
      if (!again) this.beforeGesture = this.text;
      if (!again || Date.now() - this.changedAt > SAME_GESTURE_MS) {
        this.past = [...this.past.slice(-MOST_UNDOS), { text: this.text, behind: this.behind }];
      }
      Object.assign(this, { text: about.text, future: [], gesture, changedAt: Date.now() });
    }
    this.good = about.good ?? this.good;
    this.about = { ...this.about, ...about };
    this.remember();
    this.dispatchEvent(new CustomEvent("change", { detail: { jumped: this.jumped } }));
    this.jumped = false;
  }

  remember() {
    if (this.closing.signal.aborted) return;
    const { file, text, version, start, saved, waiting, good, pinned, lead, behind, key, past, future } = this;
    const state = { file, text, version, start, saved, waiting, good, pinned, lead, behind, key };
    try {
      sessionStorage[`draft ${this.opened}`] = JSON.stringify({ ...state, past, future });
    } catch {
      // The tab's storage is full, and the history matters least.
      sessionStorage[`draft ${this.opened}`] = JSON.stringify(state);
    }
    clearTimeout(this.keeping);
    this.keeping = setTimeout(() => this.keepCopy(), KEEP_AFTER_MS);
  }

  async keepCopy() {
    const { key, text, unsaved } = this;
    this.keeping = null;
    try {
      if (unsaved) await ask("keep", { key, ...this.source, version: this.basis, waiting: this.waiting });
      else if (this.copy) await ask("drop", { key });
      this.copy = unsaved ? text : null;
      putDown(key);
      if (this.oldKey) await ask("drop", { key: this.oldKey });
      this.oldKey = null;
    } catch (error) {
      if (error.offline && unsaved) await carry(this);
      complain(error);
    }
  }

  // Under another name, it is a new file.
  async save(file = this.file) {
    await this.refresh();
    const text = this.text;
    this.saving = true;
    try {
      const { version } = await ask("save", { file, text, version: file === this.file ? this.basis : null, was: this.file });
      sessionStorage.removeItem(`draft ${this.opened}`);
      Object.assign(this, { opened: file, file, version, saved: text, behind: false, savedAt: Date.now() });
    } finally {
      this.saving = false;
    }
    history.replaceState(null, "", `#${encodeURIComponent(file)}`);
    notice("elsewhere");
    await this.refresh();
  }

  // All that Undo can bring back is from before this change, and so is not saved without a question.
  async takeFile() {
    const { text, version } = await ask("read", { name: this.file });
    await this.working;
    const past = text === this.text ? this.past : [...this.past, { text: this.text }];
    Object.assign(this, { version, text, saved: text, behind: false, gesture: null, jumped: true, future: [] });
    this.past = past.map((each) => ({ ...each, behind: true }));
    await this.refresh();
  }

  async overwrite() {
    const { version } = await ask("read", { name: this.file });
    Object.assign(this, { version, behind: false });
    await this.save();
  }

  async close() {
    this.closing.abort();
    if (!this.keeping) return;
    clearTimeout(this.keeping);
    await this.keepCopy();
  }
}
