// An open list of options stays open and in view while charts above it are drawn. Streamlit closes a list on any
// scroll, also when the browser scrolls by itself to hold a box in its place. Only the visitor's own may do that.

let selectInUse = null;
const isListOpen = () => Boolean(selectInUse?.querySelector('[aria-expanded="true"]'));
const pageGrowth = new ResizeObserver(() => isListOpen() && selectInUse.scrollIntoView({ block: "nearest" }));

function noteUse({ target }) {
  selectInUse = target.closest?.('[data-testid="stSelectbox"], [data-testid="stMultiSelect"]');
  const page = selectInUse?.closest('[data-testid="stMainBlockContainer"]');
  if (page) pageGrowth.observe(page);
}
for (const type of ["pointerdown", "keydown", "input"]) addEventListener(type, noteUse, true);
for (const type of ["wheel", "touchmove"]) addEventListener(type, () => (selectInUse = null), { capture: true, passive: true });

addEventListener("scroll", (event) => {
  if (isListOpen() && event.target.contains(selectInUse)) event.stopImmediatePropagation();
}, true);
