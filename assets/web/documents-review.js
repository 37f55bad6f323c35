// Confirming, dismissing and commenting. A decision shows at once, and waits in `unsaved` until the server has it.
function reviewOf(id) {
  const reviews = (globalThis.swReviews ??= {});
  return (reviews[id] ??= { saved: {}, unsaved: {}, show() {}, send() {} });
}

function reviewDocuments(reader, review) {
  const { root, entries, entryOf, keys } = reader;

  function decisionOn(entry) {
    const own = entry.dataset.keys.split(" ").map((key) => review.unsaved[key] ?? review.saved[key] ?? ["", ""]);
    const [verdicts, comments] = [0, 1].map((field) => [...new Set(own.map((decision) => decision[field]))]);
    return { verdict: verdicts.length === 1 ? verdicts[0] : "", comment: comments.filter(Boolean).join("\n") };
  }

  review.show = () => {
    for (const entry of entries) {
      const { verdict, comment } = decisionOn(entry);
      const box = entry.querySelector("textarea");
      entry.dataset.verdict = verdict;
      for (const button of entry.querySelectorAll("[data-decide]")) button.ariaPressed = button.dataset.decide === verdict;
      if (box !== document.activeElement) Object.assign(box, { value: comment, hidden: !comment });
    }
    for (const [row, entry] of entryOf) row.querySelector(".sw-decision").textContent = entry.dataset.verdict;
    const left = entries.filter((entry) => !entry.dataset.verdict).length;
    const saving = Object.keys(review.unsaved).length ? ", saving…" : "";
    root.querySelector("[data-value=left]")?.replaceChildren(`${left} of ${entries.length} left${saving}`);
  };

  function decide(entry, change) {
    const { verdict, comment } = { ...decisionOn(entry), ...change };
    for (const key of entry.dataset.keys.split(" ")) review.unsaved[key] = [verdict, comment];
    review.show();
    review.send();
  }

  // The same verdict again takes it back.
  const toggle = (entry, verdict) => decide(entry, { verdict: entry.dataset.verdict === verdict ? "" : verdict });

  function comment(entry) {
    reader.go(entry);
    Object.assign(entry.querySelector("textarea"), { hidden: false }).focus();
  }

  const onCurrent = (action) => () => (reader.currentEntry() ? action(reader.currentEntry()) : reader.step(1));
  for (const [key, verdict] of Object.entries({ y: "confirmed", x: "dismissed" })) {
    keys[key] = onCurrent((entry) => {
      toggle(entry, verdict);
      if (entry.dataset.verdict) reader.step(1, (next) => next.dataset.verdict === "");
    });
  }
  keys.m = onCurrent(comment);

  root.addEventListener("click", ({ target }) => {
    const [button, entry] = [target.closest("button"), target.closest(".sw-entry")];
    if (button?.dataset.decide) toggle(entry, button.dataset.decide);
    if (button && "comment" in button.dataset) comment(entry);
  });
  for (const entry of entries) {
    const box = entry.querySelector("textarea");
    let timer;
    const save = () => {
      clearTimeout(timer);
      if (box.value.trim() !== decisionOn(entry).comment) decide(entry, { comment: box.value.trim().toWellFormed() });
    };
    box.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(save, 800);
    });
    box.addEventListener("blur", () => {
      save();
      box.hidden = !box.value.trim();
    });
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey || event.isComposing)) return;
      event.preventDefault();
      entry.focus();
    });
  }
  review.show();
}
