// A file's column, such as "source_doc".
const inWords = (name) => name.replace(/[_\s]+/g, " ").trim().replace(/^./, (letter) => letter.toUpperCase());

// The screen around a session: sentences, scale, note and keys. With `others` in its data, it adjudicates.
class AnnotationEditor {
  constructor(parent) {
    const session = (this.session = new Session(() => this.draw(), () => this.root.isConnected));
    this.editor = new LinkEditor((links) => this.choose(links, "linksChosen"));
    this.marker = new MarkEditor((marks) => this.choose(marks, "marksChosen"));
    this.commands = {
      b: () => session.move("back"),
      v: () => session.move("forward"),
      q: () => session.move("queue"),
      s: () => session.judge("skip", {}),
      f: () => session.flag(),
      u: () => session.undo(),
      a: () => session.look("reveal"),
      e: () => this.root.querySelector("a.sw-explain")?.click(),
    };
    const labels = { b: "Back", v: "Forward", q: "To queue", s: "Skip", f: "Flag", u: "Undo", a: "Show model and others" };
    this.buttons = Object.fromEntries(Object.entries(labels).map(([key, label]) => [key, keyButton(label, key.toUpperCase(), this.commands[key])]));
    this.save = keyButton("Save changes", null, () => session.save(), { class: "sw-leading", "aria-keyshortcuts": "Control+Enter" });
    this.reopen = keyButton("Remove gold rating", null, () => session.judge("rate", { rating: null }));
    this.keepMarks = keyButton("Keep these marks", null, () => this.take({}, "marksChosen"), { class: "sw-leading" });
    this.note = html("textarea", { rows: 1, "aria-label": "Note", "aria-keyshortcuts": "T", placeholder: "Note (T to write, Esc to leave)", onfocus: () => session.write() });
    this.note.oninput = () => {
      session.edit({ note: this.note.value.toWellFormed() }, false);
      session.write();
    };
    this.note.onblur = () => (session.isWriting = false);
    this.status = html("p", { class: "sw-status sw-typed", role: "status" });
    this.alert = html("div", { class: "sw-alert", role: "alert" });
    this.scale = html("div", { class: "sw-scale", role: "group", "aria-label": "Rating" });
    [this.progress, this.sentences, this.columns, this.aside, this.compared, this.ending, this.explanations] = ["progress", "sentences", "columns", "aside", "compared", "ending", "explanations"].map((name) => html("div", { class: `sw-${name}` }));
    this.root = html("div", { class: "sw-annotation" },
      this.progress, this.sentences, this.columns, this.ending, this.aside, this.editor.root, this.compared, this.marker.root, this.scale, this.alert,
      html("div", { class: "sw-bar" }, html("div", { class: "sw-actions" }, Object.values(this.buttons), this.reopen, this.keepMarks, this.save), this.note),
      html("div", { class: "sw-bar sw-outcome" }, this.status, this.explanations));
    this.sentences.setAttribute("aria-live", "polite");
    parent.append(this.root);
    const outside = (event) => this.root.contains(event.target) || event.target.contains?.(this.root) || session.storeEdits();
    this.listen("keydown", (event) => this.key(event));
    this.listen("pointerdown", outside);
    this.listen("focusin", outside);
    this.listen("click", (event) => this.holdDeparture(event), true);
    this.listen("visibilitychange", () => {
      session.stopwatch.turnTo();
      session.storeEdits();
    });
    this.listen("popstate", () => (session.isWriting = false), false, window);
    this.root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && session.storeEdits());
    // A select box keeps the focus after a choice, and would swallow the next keys.
    const closing = new MutationObserver((changes) => {
      if (!this.root.isConnected) return closing.disconnect();
      for (const { target, oldValue } of changes) {
        if (oldValue === "true" && target === document.activeElement && target.matches("[role=combobox][aria-expanded=false]")) target.blur();
      }
    });
    closing.observe(document.body, { subtree: true, attributeFilter: ["aria-expanded"], attributeOldValue: true });
  }

  // An adjudicator's links or marks are a decision even if they are the ones that were shown, so that is noted.
  choose(changes, chosen) {
    this.session.edit(this.drawn.others ? { ...changes, [chosen]: true } : changes);
  }

  take(changes, chosen) {
    this.choose(changes, chosen);
    this.session.save();
  }

  listen(name, handle, capture = false, target = document) {
    const listener = (event) => (this.root.isConnected ? handle(event) : target.removeEventListener(name, listener, capture));
    target.addEventListener(name, listener, capture);
  }

  // Streamlit drops a request that is still under way when the page changes, so the menu waits for the reply.
  holdDeparture(event) {
    const link = event.target.closest?.("a[href]");
    if (!link || this.root.contains(link) || !this.session.busy || this.session.overdue) return;
    event.preventDefault();
    event.stopPropagation();
    this.departure = link;
  }

  key(event) {
    const { session, editor } = this;
    const { screen } = session;
    const inNote = event.target === this.note;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && (inNote || !event.target.matches("input, textarea"))) return this.save.click();
    if (inNote && event.key === "Escape") return this.note.blur();
    // A dialog loses the focus when the field that had it is replaced.
    const elsewhere = document.querySelector("[role=dialog]") ?? event.target.closest?.("input, textarea, select, [contenteditable], [role=listbox], [role=menu]");
    if (elsewhere || event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !event.key) return;
    const onOwnGround = event.target === document.body || event.target.contains(this.root) || this.root.contains(event.target);
    const arrows = onOwnGround ? { arrowleft: "b", arrowright: "v" } : {};
    const typed = event.key.toLowerCase();
    const key = arrows[typed] ?? typed;
    const rating = screen.scale.find((level) => key === level.key || (key === String(level.rating) && isNaN(level.key)))?.rating;
    const commands = {
      ...(screen.others ? { u: this.commands.u } : this.commands),
      ...(screen.pair && { t: () => this.note.focus() }),
      ...(screen.kinds && { m: () => this.marker.focus(), k: () => this.marker.setKind() }),
      ...(screen.links && { l: () => editor.focus(), p: () => editor.setKind(), x: () => editor.clear(), g: () => editor.restoreSuggestions() }),
    };
    const command = rating >= 0 ? () => session.judge("rate", { rating }) : commands[key];
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) command();
  }

  draw() {
    const { screen, answer, busy, problem } = this.session;
    if (screen !== this.drawn) this.drawScreen(screen);
    this.root.setAttribute("aria-busy", busy);
    if (this.departure && (!busy || problem)) {
      const link = this.departure;
      this.departure = null;
      if (!problem) setTimeout(() => link.click());
    }
    this.drawStatus();
    setAvailable(this.buttons.u, Boolean(answer?.edits.length || screen.undo));
    this.save.hidden = !answer?.dirty;
    if (answer) this.drawAnswer(answer, screen);
    this.drawAlert(problem || screen.notice || "", Boolean(problem));
  }

  drawStatus() {
    const { status, answer, busy } = this.session;
    const hasUnsent = Boolean(answer?.dirty) && !busy;
    let { text } = status;
    if (status.kind === "error") text = "";
    else if (hasUnsent) text = `${status.kind ? "" : text} This pair has changes that are not stored yet. Rating it or leaving it stores them.`.trim();
    if (this.status.textContent !== text) this.status.textContent = text;
    this.status.classList.toggle("sw-saved", status.kind === "saved" && !hasUnsent);
  }

  drawAlert(text, isRefusal) {
    if (this.alert.textContent === text) return;
    this.alert.replaceChildren(...(text ? [html("p", { class: "sw-message sw-error sw-typed" }, text)] : []));
    // At the window's edge it would cover the scale, which after a refusal shows the stored rating.
    if (isRefusal) this.alert.nextElementSibling.scrollIntoView({ block: "nearest" });
    // It sticks to that edge while any of the editor shows, but keys also work when none of it does.
    if (text) this.alert.scrollIntoView({ block: "nearest" });
  }

  drawAnswer({ draft, base }, screen) {
    [...this.scale.children].forEach((button, place) => button.setAttribute("aria-pressed", draft.rating === screen.scale[place].rating));
    this.scale.classList.toggle("sw-unsaved", draft.rating !== base.answer.rating);
    this.buttons.f.setAttribute("aria-pressed", draft.flagged);
    this.buttons.f.classList.toggle("sw-unsaved", draft.flagged !== base.answer.flagged);
    if (this.note.value !== draft.note) this.note.value = draft.note;
    if (screen.links) this.editor.showLinks(draft, base.suggested, screen.others?.filter((one) => one.sure));
    if (screen.kinds) this.marker.showMarks(draft.marks ?? [], base.suggestedMarks, Boolean(screen.others));
  }

  drawScreen(screen) {
    const { pair, others, answer } = screen;
    const before = this.drawn;
    const changed = (key) => JSON.stringify(before?.[key]) !== JSON.stringify(screen[key]);
    this.drawn = screen;
    this.root.dataset.pair = pair?.id ?? "";
    for (const part of [this.sentences, this.scale, this.note]) part.hidden = !pair;
    this.editor.root.hidden = !screen.links;
    this.marker.root.hidden = !screen.kinds;
    if (screen.kinds && (changed("pair") || changed("kinds"))) this.marker.showPair(pair, screen.kinds);
    const marking = (others ?? []).map((one, place) => ({ ...one, place })).filter((one) => one.marks && (screen.kinds || !one.sure));
    this.compared.replaceChildren(...comparedMarks(pair, marking, screen.kindTitles));
    this.columns.replaceChildren(...(screen.columns ?? []).map(([name, text]) => html("p", { class: "sw-typed" }, html("span", { class: "sw-muted" }, `${inWords(name)}: `), text)));
    const rated = Boolean(pair) && answer.rating !== null;
    const visible = { b: true, v: screen.revision, q: screen.revision, s: pair, f: pair, a: isPossible("reveal", screen) };
    for (const [key, shown] of Object.entries(visible)) this.buttons[key].hidden = Boolean(others) || !shown;
    setAvailable(this.buttons.b, Boolean(screen.canGoBack));
    this.reopen.hidden = !(others && rated);
    this.keepMarks.hidden = !screen.marksInDispute;
    if (changed("scale")) this.scale.replaceChildren(...screen.scale.map((level) => this.level(level)));
    if (pair && (changed("pair") || changed("links"))) {
      this.note.maxLength = screen.maxNote;
      this.sentences.replaceChildren(...SIDES.map((side) => html("p", {}, html("b", { class: `sw-${side}` }, side.toUpperCase()), html("span", { class: "sw-typed", "data-side": side }, pair[side].text))));
      if (screen.links) this.editor.showPair(pair);
      // On a phone the scale is far below the sentences.
      if (before && this.sentences.getBoundingClientRect().top < 0) this.root.scrollIntoView();
    }
    this.progress.replaceChildren(...(screen.progress ? this.progressParts(screen) : []));
    this.ending.replaceChildren(...(pair ? [] : this.endingParts(screen.progress)));
    this.aside.replaceChildren(...(others ? others.map((one, place) => this.otherAnswer(one, place)) : screen.assistance ? this.assistanceParts(screen.assistance) : []));
    const explained = [screen.address && { pair: pair.id, address: screen.address }, screen.previous].filter(Boolean);
    this.explanations.replaceChildren(...explained.map((one, place) => this.explanation(one, place)));
  }

  level({ label, text, key, rating }) {
    // The second click of a double click would fall on the next pair.
    const onclick = (event) => event.detail < 2 && this.session.judge("rate", { rating });
    const name = label.toLowerCase() === key ? [html("b", {}, label)] : [html("b", {}, label), html("kbd", { "aria-hidden": "true" }, key.toUpperCase())];
    return html("button", { type: "button", "aria-keyshortcuts": key, "aria-label": text ? `${label}: ${text}` : label, onclick }, html("span", {}, name), html("small", {}, text));
  }

  progressParts({ annotator, pair, named, answer, progress: { rated, skipped, waiting } }) {
    const count = (number) => number.toLocaleString("en");
    const state = !pair ? "" : answer.rating !== null ? " · rated" : answer.skipped ? " · skipped" : "";
    return [
      html("span", { class: "sw-typed" }, html("b", {}, annotator), pair && named && ` · pair ${pair.id}`, state),
      html("progress", { max: rated + skipped + waiting || 1, value: rated, "aria-label": "Pairs rated" }),
      html("span", {}, `${count(rated)} rated · ${skipped ? `${count(skipped)} skipped · ` : ""}${count(waiting)} to go`),
    ];
  }

  endingParts({ rated, skipped }) {
    const next = skipped ? "Some pairs that you skipped still need a rating." : rated ? "Thank you. New pairs appear here as soon as they are added." : "Every pair has the ratings that it needs. New pairs appear here as soon as they are added.";
    const again = keyButton(`Go through the ${skipped} skipped`, null, () => this.session.move("skipped"), { class: "sw-leading" });
    return [html("h2", {}, "Your queue is empty"), html("p", {}, next), ...(skipped ? [again] : [])];
  }

  assistanceParts({ similarity, rating, others }) {
    const chip = (label, value) => html("p", { class: "sw-chip" }, html("span", { class: "sw-typed" }, label), html("b", {}, value));
    return [
      similarity !== undefined && chip("Model's similarity", similarity.toFixed(2)),
      typeof rating === "number" && chip("Model's rating", `${rating.toFixed(1)} of 5`),
      ...(others ?? []).map((other) => chip(other.name, other.label)),
      others?.length === 0 && html("p", { class: "sw-chip" }, "Nobody else has rated it"),
    ].filter(Boolean);
  }

  otherAnswer({ name, label, note, flagged, skipped, sure, possible, marks }, place) {
    const take = html("button", { type: "button", "aria-label": `Take the links of ${name}`, onclick: () => this.take({ sure, possible }, "linksChosen") }, "Take links");
    const takeMarks = html("button", { type: "button", "aria-label": `Take the marks of ${name}`, onclick: () => this.take({ marks }, "marksChosen") }, "Take marks");
    return html("div", { class: `sw-chip sw-person-${place % 5}` },
      html("i", { class: "sw-badge", "aria-hidden": "true" }, String(place + 1)), html("span", { class: "sw-typed" }, name),
      html("b", {}, label ?? (skipped ? "skipped" : "no rating")), flagged && html("em", {}, "flagged"),
      note && html("q", { class: "sw-typed" }, note), this.drawn.links && sure && take, this.drawn.kinds && marks && takeMarks);
  }

  explanation({ pair, address }, place) {
    const noted = () => {
      this.session.explained = pair;
      if (!this.drawn.others) this.session.look("explained", { pair });
    };
    return html("a", { class: "sw-explain", href: address, target: "_blank", rel: "noopener", onclick: noted, onauxclick: noted },
      !place && !this.drawn.others && html("kbd", { "aria-hidden": "true" }, "E"), this.drawn.named ? `Explain pair ${pair}` : pair === this.drawn.pair?.id ? "Explain this pair" : "Explain the last pair");
  }
}

// Streamlit calls this again with each new screen. The editor stays, and with it the focus and unsent edits.
export default function ({ data, parentElement, setTriggerValue }) {
  if (!parentElement.annotationEditor?.root.isConnected) parentElement.annotationEditor = new AnnotationEditor(parentElement);
  parentElement.annotationEditor.session.receive(JSON.parse(data.screen), (request) => setTriggerValue("request", request));
}
