// Boxes that are typed in.

const TYPING_MS = 450;

// A pause in typing counts as much as leaving the box.
export function whenTyped(input, act) {
  let timer = null;
  const done = () => { if (timer !== null) { clearTimeout(timer); timer = null; act(); } };
  input.addEventListener("input", () => { clearTimeout(timer); timer = setTimeout(done, TYPING_MS); });
  input.addEventListener("change", done);
  input.finishTyping = done;
  return input;
}

// What is being typed is left alone, unless the whole text has been replaced.
export function show(input, value, { jumped }) {
  if (jumped || input !== document.activeElement) input.value = value ?? "";
}
