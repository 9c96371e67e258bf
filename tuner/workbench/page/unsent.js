// Carries changes that were made while the server was down to its next start.
// That may be on another port, and of all that a browser stores, only a cookie crosses ports.
// A cookie is small, so it holds only how the text differs from one that the server has.
// Every other server and page on this computer gets the cookie too, so it is encrypted with the folder's secret.

import { notice } from "./dom.js";
import { ask } from "./server.js";

const NAME = "tuner-unsent-", MOST_BYTES = 3800, KEPT_SECONDS = 14 * 24 * 3600;
const CIPHER = "AES-GCM", IV_BYTES = 12;
let secret = null;

const checksum = (text) => [...text].reduce((sum, letter) => (31 * sum + letter.codePointAt(0)) | 0, 0);
const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
const write = (key, value, seconds) => { document.cookie = `${NAME}${key}=${value}; path=/; max-age=${seconds}; samesite=strict`; };

export const putDown = (key) => write(key, "", 0);

async function encrypted(value) {
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  const bytes = await crypto.subtle.encrypt({ name: CIPHER, iv }, secret, new TextEncoder().encode(JSON.stringify(value)));
  return btoa([...iv, ...new Uint8Array(bytes)].map((byte) => String.fromCharCode(byte)).join(""));
}

// It fails for a cookie that is another folder's, or that has been tampered with.
async function decrypted(value) {
  const bytes = bytesOf(value), iv = bytes.slice(0, IV_BYTES);
  return JSON.parse(new TextDecoder().decode(await crypto.subtle.decrypt({ name: CIPHER, iv }, secret, bytes.slice(IV_BYTES))));
}

export async function carry(draft) {
  const last = draft.waiting.findLastIndex((each) => each.text !== undefined);
  const text = draft.waiting[last]?.text ?? draft.text, known = draft.copy ?? draft.saved ?? draft.start ?? "";
  const most = Math.min(text.length, known.length);
  let head = 0, tail = 0;
  while (head < most && text[head] === known[head]) head++;
  while (tail < most - head && text.at(-1 - tail) === known.at(-1 - tail)) tail++;
  const value = secret && await encrypted({
    opened: draft.opened, file: draft.file, version: draft.basis, waiting: draft.waiting.slice(last + 1),
    sum: checksum(known), head, tail, middle: text.slice(head, text.length - tail),
  });
  if (value && value.length <= MOST_BYTES) write(draft.key, value, KEPT_SECONDS);
  if (value && document.cookie.includes(value)) return;
  notice("unsent", `Your latest changes are kept only in this tab. Start the workbench on port ${location.port || 80} again, and open its address here.`);
}

// Hands the server what was carried for its folder, as drafts. Says whether there was any.
export async function deliver(files) {
  secret = files.secret && await crypto.subtle.importKey("raw", bytesOf(files.secret), CIPHER, false, ["encrypt", "decrypt"]);
  let any = false;
  for (const [, key, value] of document.cookie.matchAll(new RegExp(`${NAME}([0-9a-f-]+)=([^;]+)`, "g"))) {
    const carried = await decrypted(value).catch(() => null);
    if (!carried) continue;
    try {
      const { opened, file, version, waiting, sum, head, tail, middle } = carried;
      const inFile = await ask("read", { name: opened }).catch(() => ({}));
      const known = [...files.drafts, inFile, { text: "" }].find(({ text }) => text !== undefined && checksum(text) === sum)?.text;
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
