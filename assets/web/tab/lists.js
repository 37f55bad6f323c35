// Streamlit closes an open list of options when the page scrolls. But the browser also scrolls by itself, to hold a box
// in its place while charts above it are drawn. Only the visitor's own scrolling may close a list.

let selectInUse = null;

function noteUse({ target }) {
  selectInUse = target.closest?.('[data-testid="stSelectbox"], [data-testid="stMultiSelect"]');
}
for (const type of ["pointerdown", "keydown", "input"]) addEventListener(type, noteUse, true);
for (const type of ["wheel", "touchmove"]) addEventListener(type, () => (selectInUse = null), { capture: true, passive: true });

addEventListener("scroll", (event) => {
  const isOpen = selectInUse?.querySelector('[aria-expanded="true"]');
  if (isOpen && event.target.contains(selectInUse)) event.stopImmediatePropagation();
}, true);
