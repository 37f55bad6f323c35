// Views, keys and filters of a comparison. `memory` names where the reader's choices and place are remembered.
function readDocuments(host, { memory, onOpen } = {}) {
  const root = host.querySelector(".sw-documents");
  const all = (selector) => [...root.querySelectorAll(selector)];
  const [rows, entries, boxes] = ["[data-match]", ".sw-entry", ".sw-filters input"].map(all);
  const plain = root.querySelector("[name=plain]");
  const entryOf = new Map(all("[data-of]").map((excerpt) => [rows[excerpt.dataset.of], excerpt.closest(".sw-entry")]));
  const chosen = (memory && JSON.parse(sessionStorage.getItem(memory))) || {};
  let current = null;

  function choose(choices) {
    Object.assign(chosen, choices);
    if (memory) sessionStorage.setItem(memory, JSON.stringify(chosen));
    root.dataset.view = entries.length ? (chosen.view ?? "entries") : "text";
    root.classList.toggle("sw-plain", (plain.checked = Boolean(chosen.plain)));
    for (const button of all("button[data-view]")) button.ariaPressed = button.dataset.view === root.dataset.view;
  }

  function filter(off) {
    choose({ off });
    for (const box of boxes) box.checked = !off.includes(box.value);
    for (const row of rows) row.hidden = off.includes(row.dataset.status) && (!("moved" in row.dataset) || off.includes("moved"));
    for (const entry of entries) entry.hidden = off.includes(entry.dataset.status);
    for (const fold of all(".sw-identical")) fold.hidden = off.includes("identical");
  }

  function select(item) {
    current?.removeAttribute("aria-current");
    (current = item).setAttribute("aria-current", "true");
    choose({ key: (entryOf.get(item) ?? item).dataset.keys?.split(" ")[0] });
  }

  function go(item) {
    if (!item) return;
    choose({ view: item.matches(".sw-entry") ? "entries" : "text" });
    if (item.hidden) filter(chosen.off.filter((status) => status !== item.dataset.status));
    item.closest(".sw-identical")?.setAttribute("open", "");
    select(item);
    item.focus({ preventScroll: true });
    item.scrollIntoView({ block: "center" });
  }

  // In the plain redline every edit is a stop; otherwise only the entries are.
  function step(by, isWanted = () => true) {
    const items = root.dataset.view === "entries" ? [...entries] : [...rows];
    if (by < 0) items.reverse();
    const place = items.indexOf(current) + 1;
    const isStop = (item) => item.matches(chosen.plain ? ":not(.sw-untouched)" : ".sw-entry") || entryOf.has(item);
    go([...items.slice(place), ...items.slice(0, place)].find((item) => !item.hidden && isStop(item) && isWanted(entryOf.get(item) ?? item)));
  }

  const keys = { n: () => step(1), j: () => step(1), p: () => step(-1), k: () => step(-1) };
  function onKey(event) {
    const action = keys[event.key?.toLowerCase()];
    const isTyping = event.target.closest?.("textarea, select, input:not([type=checkbox])");
    if (!action || isTyping || !root.checkVisibility() || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  root.addEventListener("click", ({ target }) => {
    const { go: place, entry, step: by, open, view } = target.closest("button")?.dataset ?? {};
    const item = target.closest(".sw-entry, .sw-match");
    if (item) select(item);
    if (place) go(rows[place]);
    if (entry) go(entries[entry]);
    if (by) step(Number(by));
    if (view) choose({ view, plain: chosen.plain && view === "text" });
    if (open) onOpen(Number(open));
  });
  plain.addEventListener("change", () => choose({ plain: plain.checked, view: plain.checked ? "text" : chosen.view }));
  for (const box of boxes) box.addEventListener("change", () => filter(boxes.filter((x) => !x.checked).map((x) => x.value)));
  filter(chosen.off ?? []);
  const last = entries.find((entry) => entry.dataset.keys.split(" ").includes(chosen.key));
  if (last) select(root.dataset.view === "entries" ? last : ([...entryOf].find(([, entry]) => entry === last)?.[0] ?? last));
  document.addEventListener("keydown", onKey);
  return {
    root, entries, entryOf, keys, go, step,
    currentEntry: () => entryOf.get(current) ?? (entries.includes(current) ? current : null),
    goToMatch: (place) => go((root.dataset.view === "entries" && entryOf.get(rows[place])) || rows[place]),
    close: () => document.removeEventListener("keydown", onKey),
  };
}
