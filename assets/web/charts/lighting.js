// Pointing at a word or a phrase lights it in every chart of the page.
// An element lights the words in its data-points, and is lit by those in its data-words. A canvas has stage.light.

let lit = "";

function showLit(root) {
  const ids = new Set(lit.split(" ").filter(Boolean));
  for (const area of root.querySelectorAll(".sw-stage, .sw-pair-bar")) {
    let any = false;
    for (const element of area.querySelectorAll("[data-words]")) {
      any = element.classList.toggle("sw-lit", element.dataset.words.split(" ").some((id) => ids.has(id))) || any;
    }
    area.classList.toggle("sw-lighting", any);
    area.light?.(ids);
  }
}

function light(ids) {
  if (ids === lit) return;
  lit = ids;
  showLit(document);
}

// A chart that is drawn or scrolled under a resting pointer gets its events too, although nobody points at it.
let isResting = true;
let position = "";
const waitForPointer = () => (isResting = true);
const point = (ids) => light(isResting ? "" : ids);
const wordsAt = (target) => target.closest?.("[data-points]")?.dataset.points ?? "";

document.addEventListener("focusin", ({ target }) => light(wordsAt(target)));
document.addEventListener("pointerover", ({ target, pointerType }) => (pointerType === "mouse" ? point : light)(wordsAt(target)));

document.addEventListener(
  "pointermove",
  (event) => {
    const now = `${event.screenX} ${event.screenY}`;
    if (now === position) return;
    position = now;
    if (isResting) light(wordsAt(event.target));
    isResting = false;
    const holder = event.target.closest?.("[data-tip]");
    if (holder || tip) showTip(holder, holder?.dataset.tip, event);
  },
  { capture: true },
);

// The bar with both sentences takes over as the first card, which says the same, begins to scroll away.
document.addEventListener(
  "scroll",
  () => {
    waitForPointer();
    if (tip) tip.hidden = true;
    const holder = document.querySelector(".sw-pair-place, div:has(> .st-key-pair-bar)");
    if (!holder) return;
    const isStuck = holder.getBoundingClientRect().top <= parseFloat(getComputedStyle(holder).top) + 1;
    document.documentElement.classList.toggle("sw-scrolled", isStuck);
  },
  { capture: true, passive: true },
);
