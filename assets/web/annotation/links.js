// Two rows of words and the links between them. Everything here happens in the browser, without the server.
const SIDES = ["a", "b"];
const UPRIGHT_BELOW = 560;
// Tried in turn until the rows fit: [font size, spacing].
const FITS = [[18, ""], [16, ""], [15, "tight"], [14, "tight"], [13, "tight"], [15, "turned"], [13, "turned"]];

const linkMap = ({ sure, possible }) =>
  new Map([...possible.map((link) => [String(link), "possible"]), ...sure.map((link) => [String(link), "sure"])]);
const linkEnds = (key) => key.split(",").map(Number);

function linkLists(links) {
  const of = (kind) =>
    [...links].filter((link) => link[1] === kind).map(([key]) => linkEnds(key)).sort((x, y) => x[0] - y[0] || x[1] - y[1]);
  return { sure: of("sure"), possible: of("possible") };
}

class LinkEditor {
  constructor(onChange) {
    this.onChange = onChange;
    this.kind = "sure";
    this.links = new Map();
    this.overlays = [];
    this.words = { a: [], b: [] };
    this.rows = Object.fromEntries(
      SIDES.map((side) => [side, html("div", { class: `sw-row sw-row-${side}`, role: "group", "aria-label": `Words of sentence ${side.toUpperCase()}` })]),
    );
    this.lines = svg("svg", { "aria-hidden": "true" });
    this.board = html("div", { class: "sw-board", onkeydown: (event) => this.key(event), onpointerdown: () => (this.byKeyboard = false) }, this.lines, this.rows.a, this.rows.b);
    this.frame = html("div", { class: "sw-frame" }, this.board);
    this.kinds = Object.fromEntries(
      ["sure", "possible"].map((kind) => [
        kind,
        html("button", { type: "button", onclick: () => this.setKind(kind) }, html("i", { class: `sw-sample sw-${kind}` }), kind === "sure" ? "Sure" : "Possible"),
      ]),
    );
    this.restore = keyButton("Suggestions", "G", () => this.restoreSuggestions());
    this.hint = html("p", { class: "sw-hint", "aria-live": "polite" });
    this.more = html("p", { class: "sw-hint" }, "The sentences are wider than the page. Scroll sideways for the rest.");
    this.list = html("div", { class: "sw-numbers" });
    this.details = html("details", { class: "sw-details", ontoggle: () => this.drawList() }, html("summary", {}, "Links as a table"), this.list);
    const tools = html(
      "div", { class: "sw-actions" },
      html("span", { class: "sw-kinds", role: "group", "aria-label": "Kind of new links", "aria-keyshortcuts": "P" }, html("kbd", { "aria-hidden": "true" }, "P"), Object.values(this.kinds)),
      keyButton("Edit by keyboard", "L", () => this.focus(), { class: "sw-needs-keys" }),
      keyButton("Clear", "X", () => this.clear()),
      this.restore,
    );
    this.root = html("section", { class: "sw-links", "aria-label": "Word links" }, html("div", { class: "sw-bar" }, this.hint, tools), this.frame, this.more, this.details);
    new ResizeObserver(() => requestAnimationFrame(() => this.layOut())).observe(this.frame);
    document.fonts.ready.then(() => this.layOut());
  }

  showPair(pair) {
    const hadFocus = this.byKeyboard && this.board.contains(document.activeElement);
    this.kind = "sure";
    this.pair = pair;
    this.chosen = null;
    this.links = new Map();
    this.overlays = [];
    for (const side of SIDES) {
      this.words[side] = pair[side].tokens.map((token, index) =>
        html("button", {
          type: "button", class: "sw-word", tabindex: index ? -1 : 0, "data-side": side, "data-index": index,
          onclick: (event) => this.pick(side, index, event.shiftKey),
          onfocus: () => this.words[side].forEach((word, at) => (word.tabIndex = at === index ? 0 : -1)),
        }, token),
      );
      this.rows[side].replaceChildren(...this.words[side]);
    }
    this.frame.scrollLeft = 0;
    this.layOut();
    if (hadFocus) this.focus();
  }

  // `overlays` are other people's links: [{name, sure, possible}].
  showLinks(answer, suggested, overlays = []) {
    this.links = linkMap(answer);
    this.suggested = suggested;
    this.overlays = overlays.map((one) => ({ name: one.name, links: linkMap(one) }));
    this.restore.hidden = !suggested;
    this.draw();
  }

  focus() {
    this.byKeyboard = true;
    this.words.a[0]?.focus();
  }

  setKind(kind = this.kind === "sure" ? "possible" : "sure") {
    this.kind = kind;
    this.draw();
  }

  clear() {
    this.commit(new Map(), "All links removed.");
  }

  restoreSuggestions() {
    if (this.suggested) this.commit(linkMap({ sure: this.suggested, possible: [] }), "The model's suggestions are back.");
  }

  // With Shift, a word on the same side joins the phrase, and a partner leaves the phrase chosen for more.
  pick(side, index, extend) {
    const chosen = this.chosen;
    if (chosen && chosen.side !== side) {
      const keys = [...chosen.indices].map((own) => String(side === "b" ? [own, index] : [index, own]));
      const removing = keys.every((key) => this.links.get(key) === this.kind);
      const links = new Map(this.links);
      for (const key of keys) removing ? links.delete(key) : links.set(key, this.kind);
      const both = `${this.phrase(chosen.side, chosen.indices)} and ${this.phrase(side, [index])}`;
      this.commit(links, removing ? `Unlinked ${both}.` : `Linked ${both} (${this.kind}).`, extend);
      return;
    }
    const again = chosen?.indices.has(index);
    const indices = new Set(extend ? chosen?.indices : []);
    if (!again || (!extend && chosen.indices.size > 1)) indices.add(index);
    else indices.delete(index);
    this.chosen = indices.size ? { side, indices } : null;
    this.draw();
  }

  letGo() {
    this.chosen = null;
    this.draw();
  }

  remove(keys, text) {
    this.commit(new Map([...this.links].filter(([key]) => !keys.includes(key))), text);
  }

  commit(links, text, keepChosen = false) {
    if (!keepChosen) this.chosen = null;
    this.onChange(linkLists(links));
    this.hint.textContent = text;
  }

  key(event) {
    const { side, index: place } = event.target.dataset;
    if (!side || event.ctrlKey || event.metaKey || event.altKey) return;
    const index = Number(place);
    const along = this.upright ? { ArrowUp: -1, ArrowDown: 1 } : { ArrowLeft: -1, ArrowRight: 1 };
    const step = { ...along, Home: -Infinity, End: Infinity }[event.key];
    const words = this.words[side];
    if (step) words[Math.max(0, Math.min(words.length - 1, index + step))].focus();
    else if (event.key.startsWith("Arrow")) this.nearestOpposite(side, index).focus();
    else if (event.key === "Enter" || event.key === " ") event.repeat || this.pick(side, index, event.shiftKey);
    else if (event.key === "Delete" || event.key === "Backspace") this.remove(this.keysOf(side, index), `Removed the links of ${this.phrase(side, [index])}.`);
    else if (event.key === "Escape" && this.chosen) this.letGo();
    else if (event.key === "Escape") event.target.blur();
    else return;
    this.byKeyboard = true;
    event.preventDefault();
    event.stopPropagation();
  }

  keysOf(side, index) {
    return [...this.links.keys()].filter((key) => linkEnds(key)[SIDES.indexOf(side)] === index);
  }

  phrase(side, indices) {
    return `“${[...indices].sort((x, y) => x - y).map((index) => this.pair[side].tokens[index]).join(" ")}”`;
  }

  nearestOpposite(side, index) {
    const other = side === "a" ? "b" : "a";
    const gaps = this.anchors[other].map(([along]) => Math.abs(along - this.anchors[side][index][0]));
    return this.words[other][gaps.indexOf(Math.min(...gaps))];
  }

  // Words shrink, then turn on their side, before the rows scroll. On a phone the sentences stand upright, side by side.
  layOut() {
    if (!this.pair || !this.frame.clientWidth) return;
    this.upright = this.frame.clientWidth < UPRIGHT_BELOW;
    this.board.classList.toggle("sw-upright", this.upright);
    for (const [size, spacing] of this.upright ? [[16, ""]] : FITS) {
      this.board.style.fontSize = `${size}px`;
      this.board.dataset.spacing = spacing;
      if (this.board.offsetWidth <= this.frame.clientWidth) break;
    }
    this.more.hidden = this.board.offsetWidth <= this.frame.clientWidth;
    // [along the row, across it], at the edge that faces the other sentence.
    const anchor = (side) => ({ offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height }) =>
      this.upright ? [y + height / 2, x + (side === "a" ? width : 0)] : [x + width / 2, y + (side === "a" ? height : 0)];
    this.anchors = Object.fromEntries(SIDES.map((side) => [side, this.words[side].map(anchor(side))]));
    this.drawLines();
  }

  draw() {
    for (const [kind, button] of Object.entries(this.kinds)) button.setAttribute("aria-pressed", kind === this.kind);
    for (const [place, side] of SIDES.entries()) {
      const partners = this.words[side].map(() => []);
      for (const [key, kind] of this.links) {
        const ends = linkEnds(key);
        partners[ends[place]].push(`${this.pair[SIDES[1 - place]].tokens[ends[1 - place]]} (${kind})`);
      }
      this.words[side].forEach((word, index) => {
        word.classList.toggle("sw-linked", partners[index].length > 0);
        word.setAttribute("aria-pressed", this.chosen?.side === side && this.chosen.indices.has(index));
        word.setAttribute("aria-description", partners[index].length ? `linked to ${partners[index].join(", ")}` : "not linked");
      });
    }
    this.hint.textContent = this.chosen
      ? `Now choose the partner of ${this.phrase(this.chosen.side, this.chosen.indices)}. Shift adds words to a phrase.`
      : "Click a word, then its partner. The same again removes the link.";
    this.drawLines();
    this.drawList();
  }

  drawLines() {
    if (this.anchors?.a.length !== this.words.a.length || this.anchors.b.length !== this.words.b.length) return;
    const point = (along, across) => (this.upright ? [across, along] : [along, across]);
    const ends = (key, shift) => {
      const [i, j] = linkEnds(key);
      return [this.anchors.a[i][0] + shift, this.anchors.a[i][1], this.anchors.b[j][0] + shift, this.anchors.b[j][1]];
    };
    const curve = (key, shift = 0) => {
      const [from, top, to, bottom] = ends(key, shift);
      const middle = (top + bottom) / 2;
      return `M${point(from, top)}C${point(from, middle)} ${point(to, middle)} ${point(to, bottom)}`;
    };
    const own = [...this.links].map(([key, kind]) => {
      const lit = this.chosen?.indices.has(linkEnds(key)[SIDES.indexOf(this.chosen.side)]);
      return svg("g", { class: `sw-link sw-${kind}${lit ? " sw-lit" : ""}`, "data-link": key, "data-kind": kind, onclick: () => this.remove([key], "Link removed.") },
        svg("title", {}, "Click to remove"), svg("path", { d: curve(key), class: "sw-reach" }), svg("path", { d: curve(key) }));
    });
    const count = this.overlays.length;
    const others = this.overlays.flatMap(({ name, links }, place) =>
      [...links].map(([key, kind]) => {
        const shift = (place - (count - 1) / 2) * Math.min(5, 16 / count);
        const line = svg("g", { class: `sw-overlay sw-${kind} sw-person-${place % 5}`, "data-link": key, "data-name": name }, svg("path", { d: curve(key, shift) }));
        if (this.overlays.every((other) => other.links.get(key) === kind)) return line;
        // Where people differ, a number says whose line it is, so that colour is not the only signal.
        const [from, top, to, bottom] = ends(key, shift);
        const t = 0.12 + (0.76 * (place + 0.5)) / count;
        const [x, y] = point(from + (to - from) * t * t * (3 - 2 * t), top + (bottom - top) * t * (1.5 - 1.5 * t + t * t));
        line.append(svg("circle", { cx: x, cy: y, r: 8 }), svg("text", { x, y }, String(place + 1)));
        return line;
      }),
    );
    this.board.classList.toggle("sw-overlaid", count > 0);
    this.lines.replaceChildren(...own, ...others);
  }

  drawList() {
    if (!this.details.open) return;
    const keys = [...new Set([this, ...this.overlays].flatMap((one) => [...one.links.keys()]))];
    keys.sort((x, y) => x.localeCompare(y, "en", { numeric: true }));
    const heads = ["Word in A", "Word in B", this.overlays.length ? "Gold" : "Link", ...this.overlays.map((one) => one.name)];
    const row = (key) => {
      const words = linkEnds(key).map((index, place) => `${this.pair[SIDES[place]].tokens[index]} (${index})`);
      return html("tr", {}, [...words, ...[this, ...this.overlays].map((one) => one.links.get(key) ?? "–")].map((cell) => html("td", {}, cell)));
    };
    this.list.replaceChildren(
      keys.length
        ? html("table", { class: "sw-table" }, html("thead", {}, html("tr", {}, heads.map((head) => html("th", { scope: "col" }, head)))), html("tbody", {}, keys.map(row)))
        : html("p", {}, "There are no links yet."),
    );
  }
}
