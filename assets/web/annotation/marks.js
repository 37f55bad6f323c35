// Each person's marks on the pair, side by side. One that the others do not all share is dashed, and says so.
function comparedMarks(pair, people, titles) {
  const kindOf = (one, side, word) => one.marks.find((mark) => mark[0] === side && mark[1] === word)?.[2];
  const token = (one, side) => (text, word) => {
    const kind = kindOf(one, side, word);
    if (!kind) return html("span", {}, text);
    const alone = people.some((other) => kindOf(other, side, word) !== kind);
    return html("mark", { class: alone ? "sw-unshared" : null, title: alone ? "Not everyone has this mark" : null }, html("span", {}, text), html("small", {}, titles[kind]));
  };
  return people.map((one) =>
    html("div", { class: `sw-person-${one.place % 5}`, role: "group", "aria-label": `Marks of ${one.name}` },
      html("p", {}, html("i", { class: "sw-badge", "aria-hidden": "true" }, String(one.place + 1)), html("b", { class: "sw-typed" }, one.name), !one.marks.length && html("em", {}, "marked nothing")),
      SIDES.map((side) => html("p", {}, html("b", { class: `sw-${side}` }, side.toUpperCase()), pair[side].tokens.map(token(one, side))))));
}

// Marking the words that differ: each word is a button, and a marked one carries its kind of change.
class MarkEditor {
  constructor(onEdit) {
    this.onEdit = onEdit;
    this.rows = html("div", { class: "sw-mark-rows", onkeydown: (event) => this.key(event) });
    this.kinds = html("div", { class: "sw-mark-kinds", role: "group", "aria-label": "Kind of change" });
    this.restore = html("button", { type: "button", onclick: () => onEdit({ marks: this.suggested }) }, "Restore the suggested marks");
    this.task = html("b");
    this.root = html("div", { class: "sw-marks" },
      html("p", { class: "sw-muted" }, this.task, " Choose a kind, then the words (M, arrows and Space; K for the next kind)."),
      this.kinds, this.rows, this.restore);
  }

  showPair(pair, titles) {
    this.titles = titles;
    this.kind ??= Object.keys(titles)[0];
    this.kinds.replaceChildren(...Object.entries(titles).map(([kind, title]) => html("button", { type: "button", "data-kind": kind, onclick: () => this.setKind(kind) }, title)));
    this.rows.replaceChildren(...SIDES.map((side) => html("div", { role: "group", "aria-label": `Words of sentence ${side.toUpperCase()} to mark` },
      html("b", { class: `sw-${side}` }, side.toUpperCase()),
      pair[side].tokens.map((token, word) => html("button", { type: "button", "data-side": side, "data-word": word, tabindex: word ? -1 : 0, onclick: () => this.toggle(side, word) }, html("span", {}, token), html("small"))))));
    this.setKind(this.kind);
  }

  showMarks(marks, suggested, isGold) {
    this.task.textContent = isGold ? "The gold marks." : "Mark the words that differ in meaning.";
    this.marks = marks;
    this.suggested = suggested;
    this.restore.hidden = !suggested || JSON.stringify(suggested) === JSON.stringify(marks);
    for (const button of this.rows.querySelectorAll("button")) {
      const kind = marks.find(([side, word]) => side === button.dataset.side && word === Number(button.dataset.word))?.[2];
      button.setAttribute("aria-pressed", Boolean(kind));
      button.lastChild.textContent = kind ? this.titles[kind] : "";
    }
  }

  setKind(kind) {
    const all = Object.keys(this.titles);
    this.kind = kind ?? all[(all.indexOf(this.kind) + 1) % all.length];
    for (const button of this.kinds.children) button.setAttribute("aria-pressed", button.dataset.kind === this.kind);
  }

  // A word that has the chosen kind loses its mark, and any other takes that kind.
  toggle(side, word) {
    const own = this.marks.find((mark) => mark[0] === side && mark[1] === word);
    const marks = [...this.marks.filter((mark) => mark !== own), ...(own?.[2] === this.kind ? [] : [[side, word, this.kind]])];
    this.onEdit({ marks: marks.sort((x, y) => x[0].localeCompare(y[0]) || x[1] - y[1]) });
  }

  focus() {
    this.rows.querySelector("button").focus();
  }

  key(event) {
    const words = [...this.rows.querySelectorAll("button")];
    const { side, word } = event.target.dataset;
    const across = words.filter((other) => other.dataset.side !== side);
    const place = words.indexOf(event.target);
    const other = across[Math.min(word, across.length - 1)];
    const moves = { ArrowLeft: words[place - 1], ArrowRight: words[place + 1], ArrowUp: other, ArrowDown: other };
    if (event.key === "Escape") event.target.blur();
    else if (["Delete", "Backspace"].includes(event.key)) this.onEdit({ marks: this.marks.filter((mark) => mark[0] !== side || mark[1] !== Number(word)) });
    else if (event.key in moves) moves[event.key]?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
