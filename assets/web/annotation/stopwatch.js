// How long each pair has been in view since its answer was last stored. The server adds that to the stored time.
class Stopwatch {
  constructor() {
    this.spent = new Map();
    this.pair = null;
  }

  // Call it whenever the pair on screen or the page's visibility changes.
  turnTo(pair = this.pair) {
    const now = performance.now();
    if (this.pair && this.running) this.add(this.pair, (now - this.since) / 1000);
    Object.assign(this, { pair, since: now, running: !document.hidden });
  }

  add(pair, seconds) {
    this.spent.set(pair, Math.max(0, (this.spent.get(pair) ?? 0) + seconds));
  }

  read(pair) {
    this.turnTo();
    return this.spent.get(pair) ?? 0;
  }
}
