// Where the words of two linked sentences stand. A layout has a box for each word, and the lines or bands between them.

const NOTE_ROW = 19;
const WORD_GAP = 4;

const chipWidth = (word, size) => textWidth(word.text, size, 600) + size * (word.faint ? 0.2 : 0.7);

// One row a sentence, with a line for each link. Null if that takes type smaller than `smallest`.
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
  const path = (from, to) => {
    const [x1, y1, x2, y2] = [from.x + from.width / 2, from.y + from.height, to.x + to.width / 2, to.y];
    return `M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`;
  };
  return {
    width: room,
    height: fullHeight || Math.ceil(ys[1] + height + below + 4),
    size,
    boxes,
    lines: links.map((link) => ({ d: path(boxes[0][link.a], boxes[1][link.b]), links: [link] })),
    bands: [],
    letters: ys.map((y) => ({ x: smallest / 2, y: y + height / 2 })),
    noteTitles: notes?.titles.map((text, row) => ({ text, x: 0, y: noteY(row), "text-anchor": "start" })),
    noteAt: (box, row) => ({ x: box.x + box.width / 2, y: noteY(row) }),
  };
}

// One sentence as blocks of lines: a block for each loud band, and running text between them.
function blocksOf(words, side, loud, size, room) {
  const blocks = [];
  words.forEach((word, place) => {
    const own = loud.find(({ spans }) => spans[side][0] <= place && place <= spans[side][1]);
    const band = own ?? (word.faint && place ? blocks.at(-1).band : undefined);
    if (!blocks.length || blocks.at(-1).band !== band) blocks.push({ band, words: [] });
    blocks.at(-1).words.push({ ...word, place, bold: word.changed });
  });
  return blocks.map((block) => ({ ...block, lines: inLines(block.words, size, room) }));
}

// Two columns, read downwards, which fit any width. Words that stay together share one band.
function asBands({ a, b, links, bands, key }, room, size, fullHeight) {
  const loud = [];
  const overlap = (x, y) => x.spans.some(([from, to], side) => from <= y.spans[side][1] && y.spans[side][0] <= to);
  for (const band of bands) if (band.loud && !loud.some((other) => overlap(band, other))) loud.push(band);
  const [leading, pad, top] = [1.36 * size, 0.45 * size, 1.6 * size];
  const column = Math.min(21 * size, (room < 560 ? 0.385 : 0.36) * room);
  const sides = [a, b].map((words, side) => blocksOf(words, side, loud, size, column - 2 * pad - 2));
  // A band of many words is wider, where there is room.
  const heightOf = ({ band, lines, words }) => Math.max(lines.length * leading, band?.label && !fullHeight ? Math.min(12, words.length) * 0.4 * size : 0);
  const solid = sides.map((blocks) => sum(blocks.map(heightOf)));
  const tight = Math.max(...sides.map((blocks, side) => solid[side] + 0.3 * size * blocks.length));
  const keySize = fullHeight ? size : 13;
  const keyLines = loud.some((band) => band.label) ? inLines(wordsOf(key), keySize, room).map(lineText) : [];
  const footer = 1.5 * keySize * keyLines.length;
  const length = fullHeight ? Math.max(tight, fullHeight - top - footer - 2) : Math.max(tight, Math.min(1.5 * tight, 22 * size));
  const between = Math.min(room - 2 * column, 26 * size);
  const edges = [(room - between) / 2, (room + between) / 2];
  const boxes = [[], []];
  sides.forEach((blocks, side) => {
    const gap = (length - solid[side]) / blocks.length;
    let y = top + gap / 2;
    for (const block of blocks) {
      const width = Math.max(...block.lines.map((line) => line.width)) + 2 * pad;
      block.box = { x: side ? edges[1] : edges[0] - width, y, width, height: heightOf(block) };
      y += (block.box.height - block.lines.length * leading) / 2;
      for (const line of block.lines) {
        const left = side ? edges[1] + pad : edges[0] - pad - line.width;
        for (const word of line.words) boxes[side][word.place] = { word, left, y: y + leading / 2, isLoud: Boolean(block.band) };
        y += leading;
      }
      y = block.box.y + block.box.height + gap;
    }
  });
  const bend = (x1, y1, x2, y2) => `${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;
  const drawn = bands.map((band) => {
    const blocks = loud.includes(band) ? sides.map((own) => own.find((block) => block.band === band).box) : null;
    const [from, to] = band.spans.map(([first, last], side) => {
      if (blocks) return [blocks[side].y, blocks[side].y + blocks[side].height];
      const reach = first === last ? 0.12 * size : 0.3 * size;
      return [boxes[side][first].y - reach, boxes[side][last].y + reach];
    });
    const d = `M${bend(edges[0], from[0], edges[1], to[0])}L${bend(edges[1], to[1], edges[0], from[1])}Z`;
    return { ...band, d, blocks, labelAt: { x: edges[0] + 0.3 * size, y: (from[0] + from[1]) / 2 } };
  });
  const inNoBand = links.filter((link) => link.dashed || link.poor);
  return {
    width: room,
    height: Math.floor(top + length + footer),
    key: keyLines.map((text, row) => ({ text, "font-size": keySize, x: room / 2, y: top + length + (1.5 * row + 0.8) * keySize })),
    size,
    boxes,
    isProse: true,
    lines: inNoBand.map((link) => ({ d: `M${bend(edges[0], boxes[0][link.a].y, edges[1], boxes[1][link.b].y)}`, links: [link] })),
    bands: drawn.sort((x, y) => Boolean(x.blocks) - Boolean(y.blocks)),
    letters: [edges[0] - 0.8 * size, edges[1] + 0.8 * size].map((x) => ({ x, y: 0.7 * size })),
  };
}

function ribbonLayout(content, stage) {
  const [room, slide] = [stage.clientWidth, slideOf(stage)];
  if (!slide) return (!content.long && asRows(content, room, 20, 16, 0)) || asBands(content, room, room < 560 ? 13 : 15, 0);
  const [largest, smallest] = [32 * slide.zoom, 14 * slide.zoom];
  const rows = asRows(content, room, largest, 1.1 * smallest, slide.height);
  if (rows) return rows;
  for (let size = 20 * slide.zoom; ; size = Math.max(smallest, size - 2)) {
    const layout = asBands(content, room, size, slide.height);
    if (layout.height <= slide.height || size === smallest) return layout;
  }
}
