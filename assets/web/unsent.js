// A form tells the server nothing until it is sent. So this tab keeps what was typed, and puts it back into new boxes.
const STORED = "synwmd-unsent-1";

function stored(value) {
  try {
    if (value === undefined) return JSON.parse(sessionStorage.getItem(STORED));
    sessionStorage.setItem(STORED, JSON.stringify(value));
  } catch {
    // Storage can be full or forbidden. The text is still on screen.
  }
  return null;
}

export default function ({ data: { shown, replaced, keys } }) {
  const boxes = () => keys.map((key) => document.querySelector(`.st-key-${key} textarea`));
  const isOver = (pair) => JSON.stringify(stored()?.over) === JSON.stringify(pair);
  // Once another pair was sent or chosen, what was typed over the last one is done with.
  if (!isOver(shown) && !isOver(replaced)) stored(null);

  const restore = () => {
    const typed = stored()?.typed;
    boxes().forEach((box, side) => {
      if (!box || box.isRestored) return;
      box.isRestored = true;
      if (!typed || box.value === typed[side]) return;
      // React watches the element's own setter, and would take no notice of the event after it.
      Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value").set.call(box, typed[side]);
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
  window.synwmdUnsent?.();
  window.synwmdUnsent = stop;
  watcher.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("input", keep);
  restore();
  return stop;
}
