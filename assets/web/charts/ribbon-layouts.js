// Where the words of two linked sentences stand. A layout has a box for each word, and the lines between them.

const NOTE_COLUMN = 62;
const NOTE_ROW = 19;
const WORD_GAP = 4;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const chipWidth = (word, size) => textWidth(word.text, size, 600) + size * (word.faint ? 0.2 : 0.7);
const spanOf = (widths, words) => sum(words.map((word) => widths[word] + WORD_GAP)) - WORD_GAP;

function downwards(from, to) {
  const [x1, y1, x2, y2] = [from.x + from.width / 2, from.y + from.height, to.x + to.width / 2, to.y];
  return `M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`;
}

// One row a sentence. Null if that takes type smaller than `smallest`.
function asRows({ a, b, links, notes }, room, largest, smallest, fullHeight) {
  const left = notes ? 92 : 1.4 * smallest;
  const widthsAt = (size) => [a, b].map((words) => words.map((word) => Math.max(chipWidth(word, size), word.notes ? 38 : 0)));
  const needed = (size) => left + Math.max(...widthsAt(size).map((row) => sum(row) + WORD_GAP * row.length));
  let size = largest;
  while (size >= smallest && needed(size) > room) size -= 1;
  if (size < smallest) return null;
  const span = Math.min(room, needed(size) * (fullHeight ? 3 : 1.45)) - left;
  const height = size * 1.6;
  const boxes = widthsAt(size).map((row) => {
    const gap = Math.min((span - sum(row)) / row.length, size * (fullHeight ? 6 : 2.5));
    let x = left + (span - sum(row) - gap * row.length) / 2;
    return row.map((width) => {
      x += width + gap;
      return { x: x - width - gap / 2, width, height };
    });
  });
  // The farther a line travels, the more height it needs to stay apart from the others.
  const travel = Math.max(0, ...links.map((link) => Math.abs(boxes[0][link.a].x - boxes[1][link.b].x)));
  const between = fullHeight ? 0.85 * fullHeight - 2 * height : Math.min(150, Math.max(70, 0.16 * travel));
  const [above, below] = ["a", "b"].map((side) => (notes?.side === side ? notes.titles.length * NOTE_ROW + 6 : 0));
  const top = above + (fullHeight ? 0.075 * fullHeight : 3);
  const ys = [top, top + height + between];
  boxes.forEach((row, side) => row.forEach((box) => (box.y = ys[side])));
  const noteY = (row) => (above ? 10 : ys[1] + height + 15) + row * NOTE_ROW;
  return {
    width: room,
    height: fullHeight || Math.ceil(ys[1] + height + below + 4),
    size,
    boxes,
    lines: links.map((link) => ({ d: downwards(boxes[0][link.a], boxes[1][link.b]), links: [link] })),
    letters: ys.map((y) => ({ x: smallest / 2, y: y + height / 2 })),
    noteTitles: notes?.titles.map((text, row) => ({ text, x: 0, y: noteY(row), "text-anchor": "start" })),
    noteAt: (box, row) => ({ x: box.x + box.width / 2, y: noteY(row) }),
  };
}

// For a slide: each sentence wrapped like prose, with only the marked links drawn.
function asProse({ a, b, links }, room, largest, smallest, fullHeight) {
  const left = 1.4 * smallest;
  for (let size = largest; ; size -= 1) {
    const [height, step] = [size * 1.45, size * 1.65];
    const boxes = [a, b].map((words) => {
      let [x, y] = [left, 3];
      return words.map((word) => {
        const width = textWidth(word.text, size, word.marked ? 600 : 400) + size * (word.marked ? 0.6 : 0.3);
        if (x + width > room - 3) [x, y] = [left, y + step];
        x += width;
        return { x: x - width, y, width, height };
      });
    });
    const [first, second] = boxes.map((row) => row.at(-1).y + step);
    if (first + second > 0.62 * fullHeight && size > smallest) continue;
    const drop = Math.max(first + step, fullHeight - second);
    for (const box of boxes[1]) box.y += drop;
    return {
      width: room,
      height: Math.floor(drop + second),
      size,
      boxes,
      isProse: true,
      lines: links.filter((link) => link.marked).map((link) => ({ d: downwards(boxes[0][link.a], boxes[1][link.b]), links: [link] })),
      letters: boxes.map((row) => ({ x: smallest / 2, y: row[0].y + height / 2 })),
    };
  }
}

// For each side, its rows of word indices. Words whose links run in step share a row, and so one line.
function phraseRows({ a, b, links }, widths, budget) {
  const ends = links.map((link) => [link.a, link.b]).sort((x, y) => x[0] - y[0] || x[1] - y[1]);
  const linked = [0, 1].map((side) => [...new Set(ends.map((end) => end[side]))].sort((x, y) => x - y));
  const range = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => from + step);
  const joined = [new Set(), new Set()];
  let [first, last] = [];
  for (const end of ends) {
    const inStep = (side) =>
      [0, 1].includes(linked[side].indexOf(end[side]) - linked[side].indexOf(last[side])) &&
      spanOf(widths[side], range(first[side], end[side])) <= budget;
    if (last && inStep(0) && inStep(1)) joined.forEach((words, side) => range(last[side] + 1, end[side]).forEach((word) => words.add(word)));
    else first = end;
    last = end;
  }
  return [a, b].map((words, side) => {
    const phrases = [];
    words.forEach((_, word) => (joined[side].has(word) ? phrases.at(-1).push(word) : phrases.push([word])));
    const isLoose = (row) => !row.some((word) => linked[side].includes(word));
    const rows = [];
    for (const phrase of phrases.flatMap((p) => (spanOf(widths[side], p) > budget ? p.map((word) => [word]) : [p]))) {
      const row = rows.at(-1);
      // Words without a partner go on the outer end of a row, so that a line always ends at a linked word.
      const mayJoin = row && (side ? isLoose(phrase) : isLoose(row) || (isLoose(phrase) && words[phrase[0]].faint));
      if (mayJoin && spanOf(widths[side], [...row, ...phrase]) <= budget) row.push(...phrase);
      else rows.push(phrase);
    }
    return rows;
  });
}

// Two columns, read downwards, which fit any width: a phrase a row or, where words have notes, a word a row.
function asColumns(content, room) {
  const { a, b, links, notes } = content;
  const narrow = room < 560;
  const [size, height, step, top] = narrow ? [14, 24, 28, 26] : notes ? [15, 24, 27, 26] : [17, 28, 34, 28];
  // A phone keeps the first note and the last; the table has all.
  const noteColumns = notes ? [...notes.titles.keys()].filter((i, _, all) => !narrow || i === 0 || i === all.length - 1) : [];
  const noteColumn = narrow ? 42 : NOTE_COLUMN;
  const noteWidth = noteColumns.length * noteColumn;
  const inner = room - noteWidth - 4;
  const budget = (inner - Math.max(64, 0.24 * inner)) / 2;
  const widths = [a, b].map((words) => words.map((word) => Math.min(budget, chipWidth(word, size))));
  const rows = notes ? [a, b].map((words) => words.map((_, word) => [word])) : phraseRows(content, widths, budget);
  const spans = rows.map((own, side) => Math.max(...own.map((row) => spanOf(widths[side], row))));
  const between = Math.min(440, inner - sum(spans));
  const margin = 2 + (inner - sum(spans) - between) / 2;
  const from = margin + spans[0] + (notes?.side === "a" ? noteWidth : 0);
  const to = from + between;
  const length = step * Math.max(...rows.map((own) => own.length));
  const boxes = rows.map((own, side) =>
    own.flatMap((row, place) => {
      const y = top + ((place + 0.5) * length) / own.length - height / 2;
      let x = side ? to : from - spanOf(widths[side], row);
      return row.map((word) => {
        const width = widths[side][word];
        x += width + WORD_GAP;
        return { x: x - width - WORD_GAP, y, width, height };
      });
    }),
  );
  const lines = new Map();
  for (const link of links) {
    const [y1, y2] = [boxes[0][link.a].y + height / 2, boxes[1][link.b].y + height / 2];
    const d = `M${from} ${y1}C${from + 0.3 * between} ${y1} ${to - 0.3 * between} ${y2} ${to} ${y2}`;
    lines.set(d, { d, links: [...(lines.get(d)?.links ?? []), link] });
  }
  const noteX = (column) => (notes.side === "a" ? margin : to + spans[1]) + (noteColumns.indexOf(column) + 0.5) * noteColumn;
  return {
    width: room,
    height: top + length,
    size,
    boxes,
    lines: [...lines.values()],
    letters: [from - 14, to + 14].map((x) => ({ x, y: 12 })),
    noteTitles: noteColumns.map((column) => ({ text: notes[narrow ? "shortest" : "short"][column], x: noteX(column), y: 12 })),
    noteAt: (box, column) => noteColumns.includes(column) && { x: noteX(column), y: box.y + height / 2 },
  };
}

function ribbonLayout(content, stage) {
  const [room, slide] = [stage.clientWidth, slideOf(stage)];
  if (!slide) return asRows(content, room, 20, 16, 0) ?? asColumns(content, room);
  const [largest, smallest] = [32 * slide.zoom, 14 * slide.zoom];
  return asRows(content, room, largest, 1.1 * smallest, slide.height) ?? asProse(content, room, largest, smallest, slide.height);
}
