// Asking the server. An answer is lines of JSON: any parts and news of progress, and then the last.

import { notice } from "./dom.js";

const STOPPED = "The workbench has stopped. Your changes are kept, and it will offer them when you start it again.";

function offline() {
  notice("offline", STOPPED);
  return Object.assign(new Error(STOPPED), { offline: true });
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { value, done } = await reader.read();
    const lines = (rest + (value ?? "\n")).split("\n");
    rest = lines.pop();
    yield* lines.filter(Boolean);
    if (done) return;
  }
}

export async function ask(action, asked = {}, { signal, part, progress } = {}) {
  let last = null;
  try {
    const response = await fetch(`ask/${action}`, { method: "POST", body: JSON.stringify(asked), signal });
    if (response.status === 413) last = { mistakes: [{ message: await response.text(), path: [] }] };
    for await (const line of response.status === 403 || last ? [] : linesOf(response)) {
      const message = JSON.parse(line);
      if (signal?.aborted) break;
      if (message.part) queueMicrotask(() => part?.(message.part));
      else if (message.progress) progress?.(message.progress);
      else last = { ...message, conflict: response.status === 409 };
    }
  } catch {
    last = null;
  }
  signal?.throwIfAborted();
  if (!last) throw offline();
  notice("offline");
  if (!last.mistakes) return last.done;
  throw Object.assign(new Error(last.mistakes.map((each) => each.plain ?? each.message).join("\n")), last);
}

export function described({ place, path, message }) {
  const keys = path.map((key) => (typeof key === "number" ? key + 1 : key)).join(".");
  return [place, keys, message].filter(Boolean).join(": ");
}
