// The answer being edited, and its way to the server. One request is under way at a time, and it names its pair.
const PATIENCE_MS = 8000;
const DOUBLE_PRESS_MS = 400;
const GLANCE_MS = 150;

const sameAnswer = (x, y) => ["rating", "sure", "possible", "note", "flagged", "marks"].every((key) => JSON.stringify(x[key]) === JSON.stringify(y[key]));

const timedAs = (screen) => (screen.pair ? `${screen.drafts}:${screen.alias}` : null);

class Session {
  constructor(onUpdate) {
    this.onUpdate = onUpdate;
    this.status = { kind: "", text: "" };
    this.edits = [];
    this.sent = new Map();
    this.stopwatch = new Stopwatch();
    this.lastPress = { name: "", at: -Infinity };
  }

  get dirty() {
    return Boolean(this.screen.pair) && !sameAnswer(this.draft, this.screen.answer);
  }

  receive(screen, post) {
    const before = this.screen;
    const wasDirty = Boolean(before) && this.dirty;
    const reply = screen.reply ?? {};
    // A reply counts even if it comes after we stopped waiting for it.
    const { askedOn, seconds } = this.sent.get(reply.to) ?? {};
    this.sent.delete(reply.to);
    this.screen = screen;
    this.post = post;
    if (askedOn) {
      if (this.pending === reply.to) this.stopWaiting();
      this.status = reply.error ? { kind: "error", text: `Not saved. ${reply.error}` } : { kind: reply.saved ? "saved" : "", text: reply.text ?? "" };
      if (reply.saved) {
        drafts.write(askedOn, null);
        this.stopwatch.add(timedAs(askedOn), -seconds);
      }
    }
    const moved = before?.owner !== screen.owner || JSON.stringify(before?.pair) !== JSON.stringify(screen.pair);
    if (moved || !wasDirty || (askedOn && (reply.saved || reply.draft))) this.load(moved, askedOn && reply.draft);
    // Once told of a newer answer, the person may replace it.
    else if (askedOn && reply.error) this.base.revision = screen.revision;
    this.onUpdate();
  }

  load(moved, undone) {
    const screen = this.screen;
    if (moved) this.shownAt = performance.now();
    this.stopwatch.turnTo(timedAs(screen));
    this.edits = [];
    this.touched = false;
    if (!screen.pair) return;
    const kept = drafts.read(screen);
    if (kept?.seconds && !this.stopwatch.spent.has(timedAs(screen))) this.stopwatch.add(timedAs(screen), kept.seconds);
    this.draft = screen.answer;
    this.base = { revision: screen.revision, suggested: screen.suggested, suggestedMarks: screen.suggestedMarks };
    if (undone) this.draft = { ...screen.answer, sure: undone.sure, possible: undone.possible, note: undone.note, ...(undone.marks && { marks: undone.marks }) };
    else if (kept && !sameAnswer(kept.draft, screen.answer)) Object.assign(this, { draft: kept.draft, base: kept.base });
    this.keep();
  }

  keep() {
    drafts.write(this.screen, this.dirty && { draft: this.draft, base: this.base, seconds: this.stopwatch.read() });
  }

  edit(changes, undoable = true) {
    if (this.pending || !this.screen.pair) return false;
    const draft = { ...this.draft, ...changes };
    if (undoable && !sameAnswer(draft, this.draft)) this.edits.push(Object.fromEntries(Object.keys(changes).map((key) => [key, this.draft[key]])));
    this.draft = draft;
    this.touched = true;
    if (this.status.kind !== "error") this.status = { kind: "", text: "" };
    this.keep();
    this.onUpdate();
    return true;
  }

  // Rates or skips. The next pair can arrive between the two halves of a double press, before anyone has read it.
  judge(action, changes) {
    const now = performance.now();
    const name = `${action}${changes.rating}`;
    const hasty = now - this.lastPress.at < DOUBLE_PRESS_MS || now - this.shownAt < GLANCE_MS;
    if (this.pending || !this.screen.pair || (name === this.lastPress.name && hasty)) return;
    this.lastPress = { name, at: now };
    this.edit(changes, false);
    this.send(action, true);
  }

  // The pair list and the menu take the page away without asking, so edits are stored as soon as they are left.
  storeEdits() {
    if (this.touched && this.dirty && this.status.kind !== "error") this.send("save", true);
  }

  undo() {
    if (this.pending) return;
    if (this.edits.length) this.edit(this.edits.pop(), false);
    else if (this.screen.undo) this.send("undo", false, { undo: this.screen.undo });
  }

  send(action, withAnswer, extra = {}) {
    if (this.pending) return;
    const { screen } = this;
    const id = `${Date.now()}-${Math.random()}`;
    const answer = withAnswer ? { answer: this.draft, ...this.base, shown: this.shown(), seconds: this.stopwatch.read() } : {};
    this.sent.set(id, { askedOn: screen, seconds: answer.seconds ?? 0 });
    this.pending = id;
    this.status = { kind: "", text: withAnswer ? "Saving…" : "" };
    this.timer = setTimeout(() => {
      this.stopWaiting();
      this.status = { kind: "error", text: "Not confirmed: the server has not answered. Your answer is kept in this browser. Try again when it is back." };
      this.onUpdate();
    }, PATIENCE_MS);
    this.onUpdate();
    this.post({ id, action, owner: screen.owner, pair: screen.pair?.id ?? null, ...answer, ...extra });
  }

  shown() {
    const { assistance } = this.screen;
    return [assistance && "similarity" in assistance && "score", assistance?.others?.length && "ratings", this.explained === this.screen.pair.id && "explanation"].filter(Boolean);
  }

  stopWaiting() {
    clearTimeout(this.timer);
    this.pending = null;
  }
}
