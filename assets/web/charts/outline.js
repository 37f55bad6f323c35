// A tree that is too wide for its room: a word a row in reading order, indented by depth, with subtrees that fold.

const OUTLINE_ROWS = 24;

// Opens the way to the chosen word, then the largest subtrees, while there are rows to spare.
function openAtFirst({ heads, chosen }, children, below, limit) {
  const roots = [...heads.keys()].filter((word) => heads[word] === word);
  const open = new Set();
  for (let word = chosen; word !== null && heads[word] !== word; word = heads[word]) open.add(heads[word]);
  let rows = roots.length + sum([...open].map((word) => children[word].length));
  const waiting = [...roots];
  while (waiting.length) {
    const word = waiting.sort((x, y) => below[x].length - below[y].length).pop();
    if (!open.has(word) && rows + children[word].length <= limit) {
      open.add(word);
      rows += children[word].length;
    }
    if (open.has(word)) waiting.push(...children[word]);
  }
  return open;
}

function drawOutline(stage, chart, pick, pickable) {
  const { heads } = chart.content;
  const colour = palette(stage);
  const nodes = new Map(withColours(chart.content.nodes, colour).map((node) => [node.id, node]));
  const slide = slideOf(stage);
  const [room, size] = [stage.clientWidth, slide ? 15 * slide.zoom : 15];
  const words = [...heads.keys()];
  const children = words.map((head) => words.filter((word) => heads[word] === head && word !== head));
  const subtree = (word) => [word, ...children[word].flatMap(subtree)].sort((x, y) => x - y);
  const below = words.map(subtree);
  const depthOf = (word) => (heads[word] === word ? 0 : 1 + depthOf(heads[word]));

  // Paper cannot unfold.
  const limit = slide ? Math.floor(slide.height / (1.65 * size)) : ORIGIN ? OUTLINE_ROWS : Infinity;
  const open = openAtFirst(chart.content, children, below, limit);
  const sentence = JSON.stringify(chart.table.rows);
  if (stage.folds?.sentence !== sentence) stage.folds = { sentence, byReader: new Map() };
  stage.folds.byReader.forEach((isOpen, word) => (isOpen ? open.add(word) : open.delete(word)));
  const isShown = (word) => heads[word] === word || (open.has(heads[word]) && isShown(heads[word]));
  const shown = words.filter(isShown);

  const step = slide ? Math.max(1.65 * size, Math.min(3 * size, slide.height / shown.length)) : 1.9 * size;
  const indent = Math.min(2.4 * size, (0.5 * room) / Math.max(1, ...shown.map(depthOf)));
  const [tall, knob] = [1.5 * size, 0.55 * size];
  const places = new Map(shown.map((word, row) => [word, { x: knob + 2 + indent * depthOf(word), y: (row + 0.5) * step }]));
  const branches = shown
    .filter((word) => heads[word] !== word)
    .map((word) => {
      const [from, to] = [places.get(heads[word]), places.get(word)];
      const bend = Math.min(0.5 * size, indent);
      const d = `M${from.x} ${from.y}V${to.y - Math.sign(to.y - from.y) * bend}Q${from.x} ${to.y} ${from.x + bend} ${to.y}H${to.x + knob + 3}`;
      return svg("path", { d, fill: "none", stroke: colour("link"), "stroke-width": size / 12 });
    });
  const rows = shown.flatMap((word) => {
    const [node, arc, { x, y }] = [nodes.get(`word${word}`), nodes.get(`arc${word}`), places.get(word)];
    const isFolded = children[word].length > 0 && !open.has(word);
    const phrase = below[word].map((member) => nodes.get(`word${member}`).label).join(" ").replace(/ ([,.;:!?])/g, "$1");
    const left = x + knob + 3;
    const label = fitted(isFolded ? phrase : node.label, size, room - left - size - (arc ? textWidth(arc.label, 12) + 6 : 0));
    const width = textWidth(label, size) + 0.8 * size;
    const border = { stroke: node.color.border, "stroke-width": node.borderWidth, "stroke-dasharray": node.shapeProperties.borderDashes || null };
    const chip = svg(
      "g",
      { "data-word": node.word },
      svg("rect", { x: left, y: y - tall / 2, width, height: tall, rx: 0.35 * size, fill: node.color.background, ...border }),
      centred(label, { x: left + width / 2, y, "font-size": size, fill: node.font.color }),
      arc ? centred(arc.label, { x: left + width + 5, y, "text-anchor": "start", "font-size": 12, fill: colour("muted") }) : "",
    );
    chip.style.cursor = pickable ? "pointer" : "";
    chip.onclick = () => pick(node.word);
    chip.onmousemove = (event) => showTip(stage, isFolded ? phrase : node.title, event);
    chip.onmouseleave = () => showTip(stage, "");
    if (!children[word].length) return [chip];
    const arm = 0.55 * knob;
    const toggle = svg(
      "g",
      { role: "button", tabindex: 0, "data-fold": word, "aria-expanded": !isFolded, "aria-label": `The words below “${node.label}”` },
      svg("rect", { x: x - knob, y: y - knob, width: 2 * knob, height: 2 * knob, rx: knob, fill: colour(isFolded ? "accent" : "page"), stroke: colour("link") }),
      svg("path", { d: `M${x - arm} ${y}h${2 * arm}${isFolded ? `M${x} ${y - arm}v${2 * arm}` : ""}`, stroke: colour(isFolded ? "page" : "muted"), "stroke-width": size / 9 }),
    );
    toggle.onclick = () => {
      stage.folds.byReader.set(word, isFolded);
      drawOutline(stage, chart, pick, pickable);
      stage.querySelector(`[data-fold="${word}"]`).focus({ preventScroll: true });
    };
    toggle.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      toggle.onclick();
    };
    return [chip, toggle];
  });
  const picture = drawing(room, Math.floor(shown.length * step), colour, ...branches, ...rows);
  stage.replaceChildren(fill(picture, { role: "group", "aria-label": chart.description, class: "sw-outline" }, []));
}
