// Where the nodes of a tree stand, and which subtrees are folded into phrases so that it fits its room.

const NODE_GAP = 7;
const ARC_HEIGHT = 14;
// How far each word must stand right of the one before it. Below 0, reading order holds only within a level.
const CLEAR_ADVANCE = 4;
const LEAST_ADVANCE = -60;
const SMALL_PHRASE = 3;
const LARGE_PHRASE = 6;

function treeOf(content) {
  const nodes = new Map(content.nodes.map((node) => [node.id, node]));
  const { heads } = content;
  const words = [...heads.keys()].filter((word) => nodes.has(`word${word}`));
  const above = [...heads.keys()].map((word) => {
    const path = [];
    for (let head = word; heads[head] !== head; head = heads[head]) path.push(heads[head]);
    return path;
  });
  const below = heads.map(() => []);
  for (const word of words) for (const head of [word, ...above[word]]) below[head].push(word);
  return { ...content, nodes, words, above, below, boxes: new Map() };
}

// The node that stands for a word, with its size. A folded phrase wraps within `room`.
function boxOf(tree, word, isFolded, room, mostLines) {
  const key = isFolded ? `${word} ${room}` : word;
  if (!tree.boxes.has(key)) {
    const node = tree.nodes.get(`${isFolded ? "phrase" : "word"}${word}`);
    const { font, margin } = node;
    const words = wordsOf(node.label);
    const longest = Math.min(120, Math.max(...words.map(({ text }) => textWidth(text, font.size))));
    const lines = isFolded ? inLines(words, font.size, Math.max(room, longest + 1), mostLines).map(lineText) : [node.label];
    const width = Math.max(...lines.map((line) => textWidth(line, font.size))) + 2 * margin.left;
    tree.boxes.set(key, { ...node, label: lines.join("\n"), word, isFolded, width, height: lines.length * font.size + 2 * margin.top });
  }
  return { ...tree.boxes.get(key) };
}

function arcOf(tree, { word, isFolded }, { byReader }, { hasLabels }) {
  const node = tree.nodes.get(`arc${word}`);
  if (!node || !hasLabels) return null;
  const folds = isFolded || byReader?.has(word);
  const label = folds ? `${isFolded ? "+" : "−"} ${node.label}` : node.label;
  return { ...node, label, word, folds, width: textWidth(label, node.font.size) + 2, height: node.font.size };
}

const shownWords = (tree, open) => tree.words.filter((word) => tree.above[word].every((head) => open.has(head)));
const isFoldedIn = (tree, open, word) => tree.below[word].length > 1 && !open.has(word);

// The root on top, and reading order from left to right. Lines run only between the levels, so never through a word.
function downwards(tree, view, room) {
  const boxes = shownWords(tree, view.open).map((word) => boxOf(tree, word, isFoldedIn(tree, view.open, word), room.phraseWidth, 4));
  const arcs = boxes.map((box) => arcOf(tree, box, view, room));
  const levels = boxes.map(({ word }) => tree.above[word].length);
  const widths = boxes.map((box, place) => Math.max(box.width + 3 * box.isFolded, arcs[place]?.width ?? 0));
  const packed = (places, advance) => {
    const [free, xs] = [[], []];
    let last = -Infinity;
    for (const place of places) {
      last = xs[place] = Math.max(last + advance, (free[levels[place]] ?? 0) + widths[place] / 2);
      free[levels[place]] = last + widths[place] / 2 + NODE_GAP;
    }
    return { xs, width: Math.max(...free) - NODE_GAP };
  };
  const places = [...boxes.keys()];
  let advance = 72;
  while (advance > LEAST_ADVANCE && packed(places, advance).width > room.width) advance -= 4;
  // Packed to the left and to the right, both keep every distance, and so does their mean.
  const [left, right] = [packed(places, advance), packed(places.toReversed(), advance)];
  const width = Math.max(left.width, right.width);
  boxes.forEach((box, place) => (box.x = (left.xs[place] + width - right.xs[place]) / 2));

  const rows = Array.from({ length: Math.max(...levels) + 1 }, (_, level) => {
    const own = places.filter((place) => levels[place] === level);
    return { arc: own.some((place) => arcs[place]) ? ARC_HEIGHT : 0, box: Math.max(...own.map((place) => boxes[place].height)) };
  });
  const solid = sum(rows.map((row) => row.arc + row.box)) + 3;
  const gap = Math.max(14, Math.min(room.widestGap, (room.height - solid) / Math.max(1, rows.length - 1)));
  rows.forEach((row, level) => (row.top = sum(rows.slice(0, level).map((higher) => higher.arc + higher.box + gap))));
  const routes = new Map();
  boxes.forEach((box, place) => {
    const [row, higher] = [rows[levels[place]], rows[levels[place] - 1]];
    box.y = row.top + row.arc + box.height / 2;
    if (arcs[place]) Object.assign(arcs[place], { x: box.x, y: row.top + ARC_HEIGHT / 2 - 1 });
    if (!higher) return;
    const { x } = boxes.find(({ word }) => word === tree.heads[box.word]);
    routes.set(box.word, [{ x, y: higher.top + higher.arc + 12 }, { x, y: row.top - gap }, { x: box.x, y: row.top }]);
  });
  return { nodes: [...boxes, ...arcs.filter(Boolean)], routes, width, height: solid + gap * (rows.length - 1), advance };
}

// The root on the left, and reading order from top to bottom. It fits any width.
function sideways(tree, view, room) {
  const shown = shownWords(tree, view.open);
  const indent = Math.min(34, Math.max(10, (room.width - 190) / Math.max(1, ...shown.map((word) => tree.above[word].length))));
  let [width, top] = [0, 0];
  const [boxes, arcs] = [new Map(), []];
  for (const word of shown) {
    const left = indent * tree.above[word].length;
    const box = boxOf(tree, word, isFoldedIn(tree, view.open, word), Math.max(90, Math.floor(room.width - left - 84)), 2);
    boxes.set(word, Object.assign(box, { left, x: left + box.width / 2, y: top + box.height / 2 }));
    const arc = arcOf(tree, box, view, room);
    if (arc) arcs.push(Object.assign(arc, { x: left + box.width + 7 + arc.width / 2, y: box.y }));
    width = Math.max(width, left + box.width + 7 + (arc?.width ?? 0));
    top += box.height + (box.isFolded ? 6 : 3);
  }
  const routes = new Map();
  for (const { word, left, y } of boxes.values()) {
    const head = boxes.get(tree.heads[word]);
    const x = head.left + Math.min(8, indent / 2);
    if (head.word !== word) routes.set(word, [{ x, y: head.y }, { x, y }, { x: left + 2, y }]);
  }
  return { nodes: [...boxes.values(), ...arcs], routes, width, height: top, advance: Infinity };
}

// Opens the path to each required word, whether that fits or not. Then the largest phrases, while the tree still fits.
function firstView(tree, place, room) {
  const fits = (open, advance) => {
    const layout = place(tree, { open }, room);
    return layout.width <= room.width && layout.height <= room.height + 0.5 && layout.advance >= advance;
  };
  const roots = tree.words.filter((word) => tree.heads[word] === word);
  let open = new Set([...(roots.length > 2 ? [] : roots), ...tree.opened, ...tree.required.flatMap((word) => tree.above[word])]);
  const isFitting = fits(open, LEAST_ADVANCE);
  const tryOpening = (heads, advance) => {
    const wider = new Set([...open, ...heads]);
    if (fits(wider, advance)) open = wider;
  };
  for (const word of tree.wanted) tryOpening(tree.above[word], LEAST_ADVANCE);
  const size = (word) => tree.below[word].length;
  for (const word of tree.words.filter((own) => size(own) > (tree.long ? SMALL_PHRASE : 1)).sort((x, y) => size(y) - size(x))) {
    if (tree.above[word].every((head) => open.has(head))) tryOpening([word], size(word) > LARGE_PHRASE ? -24 : tree.long ? CLEAR_ADVANCE : 0);
  }
  return { open, isFitting, isWhole: shownWords(tree, open).length === tree.words.length };
}
