// One pair's answer in three layers: what is stored, the changes that wait for the server, and those not yet sent.
const PARTS = { rating: ["rating"], links: ["sure", "possible", "linksChosen"], marks: ["marks", "marksChosen"], note: ["note"], flag: ["flagged"] };
const FIELDS = Object.values(PARTS).flat();

const picked = (answer, fields) => Object.fromEntries(fields.filter((field) => field in answer).map((field) => [field, answer[field]]));
const differing = (answer, from) => picked(answer, FIELDS.filter((field) => JSON.stringify(answer[field]) !== JSON.stringify(from[field])));
const isEmpty = (changes) => Object.keys(changes).length === 0;
const partsOf = (changes) => Object.keys(PARTS).filter((part) => PARTS[part].some((field) => field in changes));
const baseOf = ({ answer, revision, suggested, suggestedMarks }) => ({ answer, revision, suggested, suggestedMarks });

class EditedAnswer {
  constructor(screen, stopwatch) {
    this.screen = screen;
    this.stopwatch = stopwatch;
    this.name = `${screen.drafts}:${screen.alias}`;
    this.base = baseOf(screen);
    this.queued = [];
    this.unsent = {};
    // Earlier values, for undoing edits that are not yet sent.
    this.edits = [];
    // Answers that were sent without a reply so far. A reload can come between the two.
    this.unconfirmed = [];
    this.seen = false;
    // Whether its changes were made in this tab and not refused, so that they may be stored unasked.
    this.touched = drafts.own(screen).some(({ alias }) => alias === screen.alias);
    const kept = drafts.read(screen);
    if (kept) this.restore(kept);
  }

  restore({ draft, base, unconfirmed = [], seconds = 0 }) {
    this.base = { ...this.base, ...base };
    this.unconfirmed = unconfirmed;
    this.unsent = Object.assign({}, ...[this.base.answer, ...unconfirmed].map((perhapsStored) => differing(draft, perhapsStored)));
    this.stopwatch.add(this.name, seconds);
    this.keep();
  }

  // What will be stored once the server has taken everything that waits.
  get expected() {
    return Object.assign({}, this.base.answer, ...this.queued);
  }

  get draft() {
    return { ...this.expected, ...this.unsent };
  }

  get dirty() {
    return !isEmpty(this.unsent);
  }

  edit(changes, undoable) {
    const { draft } = this;
    if (undoable && !isEmpty(differing(changes, draft))) this.edits.push(picked(draft, Object.keys(changes)));
    this.unsent = differing({ ...this.unsent, ...changes }, this.expected);
    this.touched = true;
    this.keep();
  }

  queueUnsent() {
    this.queued.push(this.unsent);
    this.unsent = {};
    this.edits = [];
    this.touched = true;
  }

  queueFirst(changes) {
    this.queued.unshift(changes);
    this.touched = true;
  }

  // The part of a request that stores the first changes in the queue.
  submission() {
    const answer = { ...this.base.answer, ...this.queued[0] };
    this.unconfirmed.push(answer);
    this.keep();
    return { ...this.base, answer, seconds: this.stopwatch.read(this.name) };
  }

  confirm({ answer, revision }, seconds) {
    this.base = { ...this.base, revision, answer: { ...this.base.answer, ...this.queued.shift(), ...answer } };
    this.unconfirmed = [];
    this.stopwatch.add(this.name, -seconds);
    this.keep();
  }

  takeBackQueued() {
    const { draft } = this;
    this.queued = [];
    this.unsent = differing(draft, this.base.answer);
    this.keep();
  }

  // Whether the screen's answer is newer than ours only because a request of our own got through.
  isOwnSave(screen) {
    return screen.revision !== this.base.revision && this.unconfirmed.some((sent) => isEmpty(differing(sent, screen.answer)));
  }

  // Changes stay on the answer that they were made to, so that the server can tell when that one is out of date.
  follow(screen) {
    this.screen = screen;
    const isSettled = !this.queued.length && (!this.dirty || isEmpty(differing(this.draft, screen.answer)));
    if (isSettled || this.isOwnSave(screen)) this.rebase(screen);
  }

  rebase(screen) {
    const hadChanges = this.dirty;
    this.base = baseOf(screen);
    this.unsent = differing(this.unsent, this.expected);
    // Without changes of our own, a draft in the browser's storage is another tab's.
    if (hadChanges) this.keep();
  }

  // Takes an answer that was stored elsewhere. Returns the parts of ours that it replaces, which undo brings back.
  giveWay(screen) {
    const { draft } = this;
    const theirs = partsOf(differing(screen.answer, this.base.answer));
    const replaced = partsOf(differing(this.unsent, screen.answer)).filter((part) => ["links", "marks"].includes(part) && theirs.includes(part));
    const fields = replaced.flatMap((part) => PARTS[part]);
    this.unsent = picked(this.unsent, FIELDS.filter((field) => field !== "rating" && !fields.includes(field)));
    this.edits = replaced.length ? [picked(draft, fields)] : [];
    this.unconfirmed = [];
    this.rebase(screen);
    this.keep();
    return replaced;
  }

  keep() {
    const { draft, base, unconfirmed } = this;
    const content = (this.dirty || this.queued.length > 0) && { draft, base, unconfirmed, seconds: this.stopwatch.read(this.name) };
    drafts.write(this.screen, content, this.touched);
  }
}
