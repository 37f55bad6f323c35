// Confirming, dismissing and commenting. An edit shows at once, and the tab keeps it until the server has it.
// See ReviewEdit in documents/review.py.
function reviewOf(id) {
  const reviews = (globalThis.swReviews ??= {});
  const { recall, keep } = window.synwmdTab;
  return (reviews[id] ??= {
    saved: {},
    // The last edit, for as long as it has not been sent.
    openEdit: null,
    unsaved: () => recall(`review:${id}`) ?? [],
    setUnsaved: (edits) => keep(`review:${id}`, edits.length ? edits : null),
    show() {},
    send() {},
  });
}

function reviewDocuments(reader, review) {
  const { root, entries, entryOf, keys } = reader;

  function decisionAt(key) {
    const [verdict, comment] = review.saved[key] ?? ["", ""];
    const decision = { verdict, comment };
    for (const edit of review.unsaved()) if (edit.keys.includes(key)) decision[edit.field] = edit.after;
    return decision;
  }

  function decisionOn(entry) {
    const own = entry.dataset.keys.split(" ").map(decisionAt);
    const [verdicts, comments] = ["verdict", "comment"].map((field) => [...new Set(own.map((decision) => decision[field]))]);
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
    const saving = review.unsaved().length ? ", saving…" : "";
    root.querySelector("[data-value=left]")?.replaceChildren(`${left} of ${entries.length} left${saving}`);
  };

  function edit(entry, field, before, after) {
    const [open, edits] = [review.openEdit, review.unsaved()];
    if (open?.field === field && open.keys.join(" ") === entry.dataset.keys) {
      open.after = after;
      review.setUnsaved(edits);
    } else {
      const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
      review.openEdit = { id, keys: entry.dataset.keys.split(" "), field, before, after };
      review.setUnsaved([...edits, review.openEdit]);
    }
    review.show();
  }

  // The same verdict again takes it back.
  function toggle(entry, verdict) {
    edit(entry, "verdict", entry.dataset.verdict, entry.dataset.verdict === verdict ? "" : verdict);
    review.send();
  }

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
    const text = () => box.value.trim().toWellFormed();
    let before;
    box.addEventListener("focus", () => (before = text()));
    box.addEventListener("input", () => {
      if (text() !== before) edit(entry, "comment", before, text());
      before = text();
    });
    box.addEventListener("blur", () => {
      review.send();
      review.show();
    });
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey || event.isComposing)) return;
      event.preventDefault();
      entry.focus();
    });
  }
  review.show();
}
