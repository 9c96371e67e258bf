// Carries changes that were made while the server was down to its next start.
// That may be on another port, and of all that a browser stores, only a cookie crosses ports.
// A cookie is small, so it holds only how the text differs from one that the server has.

import { notice } from "./dom.js";
import { ask } from "./server.js";

const NAME = "tuner-unsent-", MOST_BYTES = 3800, KEPT_SECONDS = 14 * 24 * 3600;
let folder = "";

const checksum = (text) => [...`${folder} ${text}`].reduce((sum, letter) => (31 * sum + letter.codePointAt(0)) | 0, 0);
const write = (key, value, seconds) => { document.cookie = `${NAME}${key}=${value}; path=/; max-age=${seconds}; samesite=strict`; };

export const putDown = (key) => write(key, "", 0);

export function carry(draft) {
  const last = draft.waiting.findLastIndex((each) => each.text !== undefined);
  const text = draft.waiting[last]?.text ?? draft.text, known = draft.copy ?? draft.saved ?? draft.start ?? "";
  const most = Math.min(text.length, known.length);
  let head = 0, tail = 0;
  while (head < most && text[head] === known[head]) head++;
  while (tail < most - head && text.at(-1 - tail) === known.at(-1 - tail)) tail++;
  const value = encodeURIComponent(JSON.stringify({
    opened: draft.opened, file: draft.file, version: draft.basis, waiting: draft.waiting.slice(last + 1),
    sum: checksum(known), head, tail, middle: text.slice(head, text.length - tail),
  }));
  if (value.length <= MOST_BYTES) write(draft.key, value, KEPT_SECONDS);
  if (document.cookie.includes(value)) return;
  notice("unsent", `Your latest changes are kept only in this tab. Start the workbench on port ${location.port || 80} again, and open its address here.`);
}

// Hands the server what was carried for its folder, as drafts. Says whether there was any.
export async function deliver(files) {
  folder = files.folder;
  let any = false;
  for (const [, key, value] of document.cookie.matchAll(new RegExp(`${NAME}([0-9a-f-]+)=([^;]+)`, "g"))) {
    try {
      const { opened, file, version, waiting, sum, head, tail, middle } = JSON.parse(decodeURIComponent(value));
      const inFile = await ask("read", { name: opened }).catch(() => ({}));
      const known = [...files.drafts, inFile, { text: "" }].find(({ text }) => checksum(text) === sum)?.text;
      if (known === undefined) continue;
      await ask("keep", { key, file, version, waiting, text: known.slice(0, head) + middle + known.slice(known.length - tail) });
      any = true;
    } catch (error) {
      if (error.offline) continue;
    }
    putDown(key);
  }
  return any;
}
