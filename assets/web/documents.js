// Keys, filters and jumps of a side-by-side comparison. `memory` names where the reader's place is remembered.
function readDocuments(host, { memory, onOpen } = {}) {
  const root = host.querySelector(".sw-documents");
  const rows = [...root.querySelectorAll("[data-match]")];
  const boxes = [...root.querySelectorAll(".sw-toolbar input")];
  const remembered = (memory && JSON.parse(sessionStorage.getItem(memory))) || {};
  let current = null;

  function remember() {
    const off = boxes.filter((box) => !box.checked).map((box) => box.value);
    if (memory) sessionStorage.setItem(memory, JSON.stringify({ off }));
  }

  function filter() {
    const shown = new Set(boxes.filter((box) => box.checked).map((box) => box.value));
    for (const row of rows) row.hidden = !(shown.has(row.dataset.status) || ("moved" in row.dataset && shown.has("moved")));
    for (const fold of root.querySelectorAll(".sw-fold")) fold.hidden = !shown.has("identical");
  }

  function go(row) {
    if (!row) return;
    if (row.hidden) {
      boxes.find((box) => box.value === row.dataset.status).checked = true;
      filter();
      remember();
    }
    row.closest(".sw-fold")?.setAttribute("open", "");
    current?.removeAttribute("aria-current");
    (current = row).setAttribute("aria-current", "true");
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "center" });
  }

  function step(by) {
    const changes = rows.filter((row) => !row.hidden && ["changed", "added", "removed"].includes(row.dataset.status));
    if (by < 0) changes.reverse();
    go(changes.find((row) => current && by * (row.dataset.match - current.dataset.match) > 0) ?? changes[0]);
  }

  function onKey(event) {
    const by = { n: 1, j: 1, p: -1, k: -1 }[event.key.toLowerCase()];
    const isTyping = event.target.closest?.("textarea, select, input:not([type=checkbox])");
    if (by && !isTyping && !(event.ctrlKey || event.metaKey || event.altKey)) step(by);
  }

  root.addEventListener("click", ({ target }) => {
    const { go: place, step: by, open } = target.closest("button")?.dataset ?? {};
    if (place) go(rows[place]);
    if (by) step(Number(by));
    if (open) onOpen(Number(open));
  });
  root.addEventListener("change", () => {
    filter();
    remember();
  });
  for (const box of boxes) box.checked = !remembered.off?.includes(box.value);
  filter();
  document.addEventListener("keydown", onKey);
  return { go: (place) => go(rows[place]), close: () => document.removeEventListener("keydown", onKey) };
}
