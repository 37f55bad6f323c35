// The way to the server. An edit takes effect at once. Whatever needs the server is a step in a queue, of which one is
// under way at a time. The pair on screen changes only when the queue is empty, so each key has one pair to belong to.
const PATIENCE_MS = 8000;
const DOUBLE_PRESS_MS = 400;
const GLANCE_MS = 150;

// Where the queue leads: to the pair on screen, on from a pair that was just answered, or to one that was asked for.
const HERE = "here";
const ONWARD = "onward";
const ELSEWHERE = "elsewhere";

const IS_POSSIBLE = {
  back: (screen) => screen.canGoBack,
  forward: (screen) => screen.revision,
  undo: (screen) => screen.undo,
  reveal: (screen) => screen.pair && screen.answer.rating !== null && !screen.assistance,
};
const isPossible = (action, screen) => !(action in IS_POSSIBLE) || Boolean(IS_POSSIBLE[action](screen));

const NO_STATUS = { kind: "", text: "" };
const OVERDUE = "Not confirmed: the server has not answered. Your answer is kept in this browser, and is sent again until it does.";
const UNSEEN = "A key was not applied, because you had not seen the pair that it would have changed. Read the pair, then press it again.";

const listed = (names) => new Intl.ListFormat("en").format(names);

class Session {
  constructor(onUpdate, isShown) {
    this.onUpdate = onUpdate;
    this.isShown = isShown;
    this.status = NO_STATUS;
    this.answers = new Map();
    // Each is {action, heading, answer, saves, change, extra}. One without `answer` is for the pair that it finds.
    this.steps = [];
  }

  get busy() {
    return this.steps.length > 0;
  }

  get heading() {
    return this.steps.at(-1)?.heading ?? HERE;
  }

  get problem() {
    if (this.overdue) return OVERDUE;
    if (this.status.kind === "error") return this.status.text;
    return this.missedKey ? UNSEEN : "";
  }

  edit(changes, undoable = true) {
    if (!this.answer) return;
    this.answer.edit(changes, undoable);
    if (this.status.kind !== "error" && !this.busy) this.status = NO_STATUS;
    this.stay();
  }

  // Whoever goes on working on a pair keeps it on screen, even if the next one was asked for.
  stay() {
    this.lastPress = null;
    if (this.answer && this.heading !== HERE) this.steps.push({ action: "return", heading: HERE, answer: this.answer });
    this.proceed();
  }

  write() {
    this.isWriting = true;
    this.stay();
  }

  save() {
    if (this.answer?.dirty && this.heading === HERE) this.ask(this.saving("save", HERE));
  }

  // The pair list and the menu take the page away without asking, so edits are stored as soon as they are left.
  storeEdits() {
    if (this.answer?.touched && this.status.kind !== "error") this.save();
  }

  flag() {
    const change = ({ flagged }) => ({ flagged: !flagged });
    if (this.heading === ELSEWHERE) return this.ask({ action: "save", heading: ELSEWHERE, change });
    if (!this.answer) return;
    this.edit(change(this.answer.draft), false);
    this.save();
  }

  // Rates or skips. The next pair can arrive between the two halves of a double press, before anyone has read it.
  judge(action, changes) {
    const now = performance.now();
    const name = `${action}${changes.rating}`;
    if (name === this.lastPress?.name && (this.busy || now - this.lastPress.at < DOUBLE_PRESS_MS || now - this.shownAt < GLANCE_MS)) return;
    if (this.heading === ELSEWHERE) this.ask({ action, heading: ONWARD, change: () => changes });
    else if (this.answer) {
      this.answer.edit(changes, false);
      this.ask(this.saving(action, ONWARD));
    }
    this.lastPress = { name, at: now };
  }

  // Edits go along, so that leaving a pair never drops them.
  move(action) {
    if (!this.busy && !isPossible(action, this.screen)) return;
    const takesEdits = this.heading === HERE && this.answer?.dirty;
    this.ask(takesEdits ? this.saving(action, ELSEWHERE) : { action, heading: ELSEWHERE });
  }

  undo() {
    if (this.heading === HERE && this.answer?.edits.length) this.edit(this.answer.edits.pop(), false);
    else this.ask({ action: "undo", heading: ELSEWHERE });
  }

  look(action, extra) {
    this.ask({ action, heading: this.heading, extra });
  }

  saving(action, heading, answer = this.answer) {
    answer.queueUnsent();
    return { action, heading, answer, saves: true };
  }

  ask(step) {
    this.lastPress = null;
    if (step.heading !== HERE) this.isWriting = false;
    if (!this.busy) this.missedKey = false;
    this.steps.push(step);
    this.proceed();
  }

  receive(screen, post) {
    const isNewOwner = this.latest?.owner !== screen.owner;
    this.latest = screen;
    this.post = post;
    if (isNewOwner) this.startOver(screen);
    const [step] = this.steps;
    const isReply = Boolean(step?.request) && step.request.id === screen.reply?.to;
    if (isReply) this.settle(step, screen);
    this.answerOn(screen)?.follow(screen);
    this.sendNext();
    if (!this.busy) this.arrive(screen, step);
    this.proceed();
  }

  arrive(screen, lastStep) {
    const isRefused = Boolean(lastStep) && this.status.kind === "error";
    // The browser's Back and the pair list also bring another pair, into whose note the rest of this one would go.
    if (this.isWriting && screen.alias !== this.screen.alias && !isRefused) {
      this.steps.push({ action: "return", heading: HERE, answer: this.answer });
      return;
    }
    this.show(screen);
    // After an undo, another save would be the next thing to be undone.
    if (!isRefused && lastStep?.action !== "undo") this.storeLeftBehind();
  }

  startOver(screen) {
    this.dropSteps();
    this.answers.clear();
    this.stopwatch = new Stopwatch();
    this.isWriting = false;
    for (const own of drafts.own(screen)) {
      const place = { ...own, drafts: screen.drafts };
      if (own.alias !== screen.alias && drafts.read(place)) this.answerOn(place);
    }
  }

  answerOn(screen) {
    if (!screen.pair) return null;
    const key = `${screen.alias}:${sentencesOf(screen.pair)}`;
    if (!this.answers.has(key)) this.answers.set(key, new EditedAnswer(screen, this.stopwatch));
    return this.answers.get(key);
  }

  show(screen) {
    const answer = this.answerOn(screen);
    if (answer !== this.answer) {
      this.shownAt = performance.now();
      this.isWriting = false;
    }
    this.screen = screen;
    this.answer = answer;
    if (answer) answer.seen = true;
    this.stopwatch.turnTo(answer?.name ?? null);
  }

  // A reload or the browser's Back can leave a pair before its edits are stored.
  storeLeftBehind() {
    const left = [...this.answers.values()].filter((answer) => answer.screen.alias !== this.screen.alias && answer.touched && answer.dirty);
    if (!left.length) return;
    const comeBack = { action: this.answer ? "return" : "queue", heading: HERE, answer: this.answer };
    this.steps.push(...left.map((answer) => this.saving("save", HERE, answer)), comeBack);
  }

  proceed() {
    this.sendNext();
    this.onUpdate();
  }

  sendNext() {
    while (this.busy && !this.steps[0].request) {
      if (this.prepare(this.steps[0])) this.send(this.steps[0]);
      else this.steps.shift();
    }
  }

  // Gives a step the pair that the ones before it have led to. False if there is nothing for it to do there.
  prepare(step) {
    if (step.answer) return true;
    step.answer = this.answerOn(this.latest);
    if (!step.change) return isPossible(step.action, this.latest);
    if (!step.answer?.seen) {
      this.missedKey = true;
      return false;
    }
    step.answer.queueFirst(step.change(step.answer.base.answer));
    step.saves = true;
    return true;
  }

  send(step) {
    const { action, answer, saves, extra } = step;
    const { owner, undo } = this.latest;
    const submission = saves && { ...answer.submission(), shown: this.shown(answer.screen) };
    step.request = { id: `${Date.now()}-${Math.random()}`, action, owner, undo, pair: answer?.screen.pair.id ?? null, ...submission, ...extra };
    if (action !== "return") this.status = saves ? { kind: "", text: "Saving…" } : NO_STATUS;
    this.postUntilAnswered(step.request, PATIENCE_MS);
  }

  // A request names its pair and the entry that it builds on, so sending it twice does no harm.
  postUntilAnswered(request, patience) {
    this.post(request);
    this.timer = setTimeout(() => {
      if (!this.isShown()) return;
      this.overdue = true;
      this.postUntilAnswered(request, 2 * patience);
      this.onUpdate();
    }, patience);
  }

  settle(step, screen) {
    const { reply } = screen;
    const isStale = reply.stale && step.saves && this.answerOn(screen) === step.answer;
    this.stopWaiting();
    if (reply.error && step.saves) step.answer.unconfirmed.pop();
    if (isStale && step.answer.isOwnSave(screen)) {
      // What got in its way was our own save from before a reload, so it is sent again on top of that.
      step.request = null;
    } else if (reply.error) {
      this.refuse(step, screen, isStale);
    } else {
      this.steps.shift();
      if (reply.saved) step.answer.confirm(reply, step.request.seconds);
      if (reply.text) this.status = { kind: reply.saved ? "saved" : "", text: reply.text };
      if (step.action === "undo") this.answerOn(screen)?.rebase(screen);
    }
  }

  // The keys after a refused one were pressed without knowing of it. Their edits stay on screen, and nothing is sent.
  refuse({ answer, saves }, screen, isStale) {
    const sentences = [`Not saved. ${screen.reply.error}`];
    if (saves) answer.touched = false;
    this.dropSteps();
    if (isStale) {
      const replaced = answer.giveWay(screen);
      const own = partsOf(answer.unsent);
      sentences.push(own.length ? `The screen shows the stored answer, except for your ${listed(own)}.` : "The screen shows the stored answer.");
      if (own.includes("note") && screen.answer.note) sentences.push(`The stored note is “${screen.answer.note}”.`);
      if (replaced.length) sentences.push(`U brings back your ${listed(replaced)}.`);
    }
    this.status = { kind: "error", text: sentences.join(" ") };
  }

  dropSteps() {
    this.stopWaiting();
    for (const { answer, saves } of this.steps.splice(0)) {
      if (saves) answer.takeBackQueued();
    }
  }

  shown({ assistance, pair }) {
    return [assistance && "similarity" in assistance && "score", assistance?.others?.length && "ratings", this.explained === pair.id && "explanation"].filter(Boolean);
  }

  stopWaiting() {
    clearTimeout(this.timer);
    this.overdue = false;
  }
}
