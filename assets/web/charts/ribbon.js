// Two sentences joined by lines: as rows where there is room, as columns on a phone.

const NARROW = 560;
const NOTE_COLUMN = 40;
const NOTE_ROW = 19;

function asRows({ a, b, notes }, room, zoom) {
  const left = notes ? 84 * zoom : 22;
  const widthsAt = (size) =>
    [a, b].map((words) =>
      words.map((word) => Math.max(textWidth(word.text, size, 600) + size * 0.7, word.notes ? 38 * zoom : 0)),
    );
  const needed = (size) => Math.max(...widthsAt(size).map((row) => row.reduce((sum, w) => sum + w + 4, left)));
  let size = 20 * zoom;
  while (size > 14 && needed(size) > room) size -= 1;
  const width = Math.max(room, Math.ceil(needed(size)));
  const span = Math.min(width, needed(size) * 1.45) - left;
  const height = size * 1.6;
  const above = notes?.side === "a" ? notes.titles.length * NOTE_ROW * zoom + 4 : 0;
  const below = notes?.side === "b" ? notes.titles.length * NOTE_ROW * zoom + 8 : 0;
  const ys = [above + 3, above + 3 + height + 78 * zoom];
  const noteY = (row) => (above ? 10 : ys[1] + height + 15) + row * NOTE_ROW * zoom;
  const boxes = widthsAt(size).map((row, side) => {
    const used = row.reduce((sum, w) => sum + w, 0);
    const gap = Math.min((span - used) / row.length, size * 2.5);
    let x = left + (span - used - gap * row.length) / 2;
    return row.map((w) => {
      const box = { x: x + gap / 2, y: ys[side], width: w, height };
      x += w + gap;
      return box;
    });
  });
  return {
    width,
    height: Math.ceil(ys[1] + height + below + 4),
    size,
    boxes,
    letters: ys.map((y) => ({ x: 6, y: y + height / 2 })),
    titleAt: (row) => ({ x: 0, y: noteY(row), "text-anchor": "start" }),
    noteAt: (box, row) => ({ x: box.x + box.width / 2, y: noteY(row) }),
    path(from, to) {
      const [x1, y1, x2, y2] = [from.x + from.width / 2, from.y + height, to.x + to.width / 2, to.y];
      return `M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`;
    },
  };
}

function asColumns({ a, b, notes }, room) {
  const [size, height, step, top] = [14, 24, 28, 26];
  const widths = [a, b].map((words) => Math.max(...words.map((word) => textWidth(word.text, size, 600))) + 12);
  const noteWidth = notes ? notes.titles.length * NOTE_COLUMN : 0;
  const width = Math.max(room, Math.ceil(widths[0] + widths[1] + noteWidth + 44));
  const xs = [2 + (notes?.side === "a" ? noteWidth : 0), width - widths[1] - 2 - (notes?.side === "b" ? noteWidth : 0)];
  const rows = Math.max(a.length, b.length);
  const noteX = (column) => (notes.side === "a" ? 0 : width - noteWidth) + (column + 0.5) * NOTE_COLUMN;
  return {
    width,
    height: top + rows * step,
    size,
    short: true,
    boxes: [a, b].map((words, side) =>
      words.map((_, row) => {
        const y = top + ((row + 0.5) * rows * step) / words.length - height / 2;
        return { x: xs[side], y, width: widths[side], height };
      }),
    ),
    letters: xs.map((x, side) => ({ x: x + widths[side] / 2, y: 12 })),
    titleAt: (column) => ({ x: noteX(column), y: 12 }),
    noteAt: (box, column) => ({ x: noteX(column), y: box.y + height / 2 }),
    path(from, to) {
      const [x1, y1, x2, y2] = [from.x + from.width, from.y + height / 2, to.x, to.y + height / 2];
      return `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;
    },
  };
}

const centred = (text, attributes) => svg("text", { dy: "0.33em", "text-anchor": "middle", ...attributes }, text);

function wordChip(word, box, side, size, colour) {
  const look = word.marked
    ? { fill: colour(side), stroke: colour("ink"), "stroke-width": 2 }
    : word.flagged
      ? { fill: colour("change-soft"), stroke: colour("change"), "stroke-width": 2 }
      : word.alone
        ? { fill: colour("page"), stroke: colour(side), "stroke-dasharray": "4 3" }
        : { fill: colour(word.faint ? "page" : `${side}-soft`) };
  const ink = colour(word.marked ? "page" : word.faint ? "muted" : "ink");
  const weight = word.marked || word.flagged ? 600 : 400;
  return [
    svg("rect", { ...box, rx: 6, ...look }),
    centred(word.text, { x: box.x + box.width / 2, y: box.y + box.height / 2, "font-size": size, "font-weight": weight, fill: ink }),
  ];
}

// One tab stop for the whole chart; the arrow keys move between words.
function walkWithArrows(chips, pick) {
  chips.forEach((chip, index) => {
    chip.setAttribute("tabindex", index ? -1 : 0);
    chip.onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (step) chips.at((index + step) % chips.length).focus();
      else if (event.key === "Enter" || event.key === " ") pick(chip.dataset.word);
      else return;
      event.preventDefault();
    };
  });
}

kinds.ribbon = {
  draw(stage, chart, pick, pickable) {
    const { a, b, links, notes } = chart.content;
    const colour = palette(stage);
    const zoom = zoomOf(stage);
    const room = stage.clientWidth;
    let layout = asRows(chart.content, room, zoom);
    // Paper cannot scroll.
    if (layout.width > room && (room < NARROW || !ORIGIN)) layout = asColumns(chart.content, room);
    const hovering = (element, text) => {
      element.onmousemove = (event) => showTip(stage, text, event);
      element.onmouseleave = () => showTip(stage, "");
      return element;
    };
    const anyMarked = links.some((link) => link.marked);
    const lines = links.map((link) => {
      const d = layout.path(layout.boxes[0][link.a], layout.boxes[1][link.b]);
      const line = svg("path", {
        d,
        stroke: colour(link.marked ? "ink" : "link"),
        "stroke-width": (1 + 2.2 * link.strength) * zoom,
        "stroke-dasharray": link.dashed ? "5 5" : null,
        opacity: anyMarked && !link.marked ? 0.35 : 1,
      });
      const reach = svg("path", { d, stroke: "#000", "stroke-opacity": 0, "stroke-width": 12 });
      return hovering(svg("g", { fill: "none", class: "sw-line" }, line, reach), link.hover);
    });
    const small = { "font-size": layout.short ? 12 : 13 * zoom, fill: colour("muted") };
    const labels = (notes?.[layout.short ? "short" : "titles"] ?? []).map((title, row) =>
      centred(title, { ...small, ...layout.titleAt(row) }),
    );
    const chips = [];
    [a, b].forEach((words, index) => {
      const side = "ab"[index];
      labels.push(centred(side.toUpperCase(), { ...layout.letters[index], "font-weight": 700, "font-size": 15, fill: colour(side) }));
      words.forEach((word, position) => {
        const box = layout.boxes[index][position];
        const button = pickable ? { role: "button", "aria-label": `${word.text}, sentence ${side.toUpperCase()}`, "aria-pressed": !!word.marked } : {};
        const chip = svg("g", { "data-word": word.id, ...button }, ...wordChip(word, box, side, layout.size, colour));
        chip.onclick = () => pick(word.id);
        chips.push(hovering(chip, word.hover));
        word.notes?.forEach((note, row) => labels.push(centred(note, { ...small, fill: colour("ink"), ...layout.noteAt(box, row) })));
      });
    });
    if (pickable) walkWithArrows(chips, pick);
    const focused = stage.contains(document.activeElement) && document.activeElement.dataset.word;
    const picture = drawing(layout.width, layout.height, colour, ...lines, ...labels, ...chips);
    stage.replaceChildren(fill(picture, { role: pickable ? "group" : "img", "aria-label": chart.description }, []));
    chips.find((chip) => chip.dataset.word === focused)?.focus({ preventScroll: true });
  },

  svg: (stage) => markup(stage.querySelector("svg")),
};
