// A form tells the server nothing until it is sent. So this tab keeps what was typed, and puts it back into new boxes.

function storedFor(form, value) {
  const key = `synwmd-unsent-1:${form}`;
  try {
    if (value === undefined) return JSON.parse(sessionStorage.getItem(key));
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage can be full or forbidden. The text is still on screen.
  }
  return null;
}

export default function ({ data: { form, keys, shown, replaced } }) {
  const stored = (value) => storedFor(form, value);
  const boxes = () => keys.map((key) => document.querySelector(`.st-key-${key} :is(textarea, input)`));
  const isOver = (texts) => JSON.stringify(stored()?.over) === JSON.stringify(texts);
  // Once other text was sent or chosen, what was typed over the last is done with.
  if (!isOver(shown) && !isOver(replaced)) stored(null);

  const restore = () => {
    const typed = stored()?.typed;
    boxes().forEach((box, side) => {
      if (!box || box.isRestored) return;
      box.isRestored = true;
      if (!typed || box.value === typed[side]) return;
      // React watches the element's own setter, and would take no notice of the event after it.
      Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, typed[side]);
      box.dispatchEvent(Object.assign(new Event("input", { bubbles: true }), { isRestoring: true }));
    });
  };
  const keep = ({ target, isRestoring }) => {
    if (!isRestoring && boxes().includes(target)) stored({ over: shown, typed: boxes().map((box) => box.value) });
  };
  const watcher = new MutationObserver(restore);
  const stop = () => {
    watcher.disconnect();
    document.removeEventListener("input", keep);
  };
  // Streamlit runs this again without a clean-up when the data change.
  (window.synwmdUnsent ??= {})[form]?.();
  window.synwmdUnsent[form] = stop;
  watcher.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("input", keep);
  restore();
  return stop;
}
