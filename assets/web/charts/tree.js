// Dependency trees: pyvis's nodes and edges, drawn by the vis-network that pyvis ships.

const TREE_MARGIN = 4;
const TALLEST_TREE = 900;
// What the window must also hold: its header, the bar with both sentences, a title and the tools.
const AROUND_TREES = 235;
// From the most generous on. Without its labels a tree is lower and narrower; pointing at a word still gives its own.
const TREE_STYLES = [true, false].flatMap((hasLabels) => [110, 80, 52].map((phraseWidth) => ({ hasLabels, phraseWidth })));

const SLIDE_SCALES = [0.94, 0.85, 0.76];
const STILL_WORD_WIDTH = 44;
const SIDEWAYS = "For lack of width, each word stands below and to the right of the word that it depends on.";

// One direction, scale and room for all trees of a panel, so that they can be compared.
function arrangeTrees(stage, trees) {
  const slide = slideOf(stage);
  const usualHeight = slide ? slide.height : Math.max(400, Math.min(640, innerHeight - AROUND_TREES));
  const attempt = (place, scale, style, height = usualHeight) => {
    const room = { width: stage.clientWidth / scale - 2 * TREE_MARGIN, height: height / scale - 2 * TREE_MARGIN, widestGap: slide ? 90 : 26, ...style };
    const views = trees.map((tree) => firstView(tree, place, room));
    return { place, scale, room, views, fits: views.every((view) => view.isFitting) };
  };
  if (isStill(stage)) {
    const width = Math.max(stage.clientWidth, STILL_WORD_WIDTH * trees[0].words.length);
    const room = { width, height: Infinity, widestGap: 26, ...TREE_STYLES[0] };
    return { place: downwards, scale: 1, room, views: trees.map((tree) => ({ open: new Set(tree.words) })) };
  }
  for (const enlarged of slide ? [2, 1.6, 1.3] : []) {
    const found = attempt(downwards, enlarged * slide.zoom, TREE_STYLES[0]);
    if (found.fits && found.views.every((view) => view.isWhole)) return found;
  }
  // A slide can only get smaller type. A page can grow.
  const rooms = slide ? SLIDE_SCALES.map((scale) => [scale * slide.zoom, usualHeight]) : [[1, usualHeight], [1, TALLEST_TREE]];
  for (const [scale, height] of rooms) {
    for (const style of TREE_STYLES) {
      const found = attempt(downwards, scale, style, height);
      if (found.fits) return found;
    }
  }
  if (!slide) return attempt(sideways, 1, TREE_STYLES[0]);
  // Nothing scrolls on a slide, so its type shrinks until one direction fits.
  for (let scale = SLIDE_SCALES[0]; ; scale *= 0.92) {
    const tried = [attempt(downwards, scale * slide.zoom, TREE_STYLES.at(-1)), attempt(sideways, scale * slide.zoom, TREE_STYLES[0])];
    const found = tried.find(({ fits }) => fits);
    if (found || scale < 0.2) return found ?? tried[1];
  }
}

const treesOf = (stage, charts) => charts.filter(({ kind }) => kind === "tree").map(({ content }) => treeOf(withColours(content, palette(stage))));

// Each of pyvis's edges is led through the points of its route.
function treeData(tree, { nodes, routes }) {
  const [points, edges] = [[], []];
  for (const edge of tree.edges) {
    const word = Number(edge.to.slice("word".length));
    routes.get(word)?.forEach((point, step, route) => {
      points.push({ id: `${edge.to}-${step}`, ...point, shape: "dot", size: 0.01, borderWidth: 0, color: "rgba(0, 0, 0, 0)" });
      const from = route[step - 1];
      const smooth = from && from.x !== point.x && from.y !== point.y && { type: "cubicBezier", forceDirection: "vertical", roundness: 0.8 };
      if (from) edges.push({ ...edge, from: points.at(-2).id, to: points.at(-1).id, smooth });
    });
  }
  const plain = nodes.map(({ title, width, height, ...node }) => ({ ...node, font: { ...node.font, face: FONT } }));
  return { nodes: new vis.DataSet([...plain, ...points]), edges: edges.sort((x, y) => x.width - y.width) };
}

// A canvas cannot be saved as SVG, so the file is written from the same nodes and routes.
function treeFile({ tree, layout }, colour) {
  const lines = tree.edges.flatMap(({ to, color, width }) => {
    const [start, bend, end] = layout.routes.get(Number(to.slice("word".length))) ?? [];
    if (!start) return [];
    const d = `M${start.x} ${start.y}L${bend.x} ${bend.y}C${bend.x} ${end.y} ${end.x} ${bend.y} ${end.x} ${end.y}`;
    return [svg("path", { d, fill: "none", stroke: color.color, "stroke-width": width })];
  });
  const boxes = layout.nodes.flatMap(({ x, y, width, height, label, font, color, borderWidth, shapeProperties }) => {
    const outline = { stroke: color.border, "stroke-width": borderWidth, "stroke-dasharray": shapeProperties.borderDashes || null };
    const texts = label.split("\n").map((line, row, all) =>
      centred(line, { x, y: y + (row - (all.length - 1) / 2) * font.size, "font-size": font.size, fill: font.color }));
    return [svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 6, fill: color.background, ...outline }), ...texts];
  });
  const [width, height] = [layout.width, layout.height].map((length) => Math.ceil(length + 2 * TREE_MARGIN));
  return drawing(width, height, colour, svg("g", { transform: `translate(${TREE_MARGIN} ${TREE_MARGIN})` }, ...lines, ...boxes));
}

function lightTree(nodes, tree, layout, side, colour) {
  let before = "";
  return (ids) => {
    const boxes = layout.nodes.filter((node) => !node.id.startsWith("arc"));
    const isLit = (node) => (node.isFolded ? tree.below[node.word] : [node.word]).some((word) => ids.has(`${side}${word}`));
    const now = boxes.filter(isLit).map((node) => node.id).join();
    if (now === before) return;
    before = now;
    const look = { color: { background: colour("lit"), border: colour("ink") }, font: { color: colour("ink") } };
    nodes.update(boxes.map((node) => {
      const { color, font } = isLit(node) ? look : node;
      return { id: node.id, color, font: { size: node.font.size, face: FONT, color: font.color } };
    }));
  };
}

kinds.tree = {
  async draw(stage, chart, figure) {
    const vis = ORIGIN ? await library("vis", "vis-network.js") : window.vis;
    if (!stage.isConnected) return;
    const [colour, slide] = [palette(stage), slideOf(stage)];
    const siblings = figure.siblings.filter((other) => other.kind === "tree");
    const trees = treesOf(stage, siblings);
    const { place, scale, room, views } = arrangeTrees(stage, trees);
    const [tree, first] = [trees, views].map((all) => all[siblings.indexOf(chart)]);

    const sentence = JSON.stringify(chart.table.rows);
    if (stage.view?.sentence !== sentence) stage.view = { sentence, byReader: new Set() };
    const { byReader, turned } = stage.view;
    const layout = place(tree, { open: new Set([...first.open, ...byReader]), byReader }, room);
    const tallest = Math.max(layout.height, ...(figure.isBeside ? trees.map((own, at) => place(own, views[at], room).height) : []));
    // As it opens, a tree is shown whole, so that no change of meaning lies outside its frame.
    const limit = Math.max(TALLEST_TREE, place(tree, first, room).height);
    const size = { width: stage.clientWidth, height: slide ? slide.height : Math.ceil(Math.min(limit, tallest)) + 2 * TREE_MARGIN };
    const remark = place === sideways ? SIDEWAYS : "";

    const reopen = (words, word) => {
      Object.assign(stage.view, { byReader: new Set(words), turned: word });
      figure.redraw();
    };
    const heads = tree.words.filter((word) => isFoldedIn(tree, first.open, word));
    const folding = !heads.length ? [] : [byReader.size ? ["Fold", () => reopen([])] : ["Open all", () => reopen(heads)]];
    this.release(stage);
    stage.shown = { tree, layout, scale };
    if (!vis) {
      stage.replaceChildren(fill(treeFile(stage.shown, colour), { role: "img", "aria-label": chart.description }, []));
      figure.controls(heads.length ? [folding] : []);
      return remark;
    }
    const frame = html("div", { role: "img", "aria-label": chart.description, class: "sw-tree" });
    Object.assign(frame.style, { width: `${size.width}px`, height: `${size.height}px` });
    stage.replaceChildren(frame);
    const data = treeData(tree, layout);
    const network = new vis.Network(frame, data, chart.content.options);
    frame.firstChild.removeAttribute("tabindex");
    Object.assign(stage, { network, light: lightTree(data.nodes, tree, layout, chart.side, colour) });

    // Of a tree that outgrows its frame, the part in view is the one that was opened last.
    const focus = layout.nodes.find(({ word }) => word === (turned ?? tree.required[0])) ?? { x: 0, y: 0 };
    const half = { x: size.width / scale / 2 - TREE_MARGIN, y: size.height / scale / 2 - TREE_MARGIN };
    const within = (axis, length) => Math.max(half[axis], Math.min(length - half[axis], focus[axis]));
    const x = layout.width > 2 * half.x || place === sideways ? within("x", layout.width) : layout.width / 2;
    network.moveTo({ position: { x, y: slide && layout.height < 2 * half.y ? tallest / 2 : within("y", layout.height) }, scale });
    network.redraw();

    const nodeAt = (point) => layout.nodes.find(({ id }) => id === network.getNodeAt(point));
    network.on("click", ({ pointer }) => {
      const { word, isFolded, folds } = nodeAt(pointer.DOM) ?? {};
      if (isFolded || folds) reopen(byReader.has(word) ? [...byReader].filter((own) => own !== word) : [...byReader, word], word);
      else if (word !== undefined) figure.pick(`${chart.side}${word}`);
    });
    frame.onmousemove = (event) => {
      const node = nodeAt({ x: event.offsetX, y: event.offsetY });
      frame.style.cursor = node ? "pointer" : "";
      showTip(stage, node?.title, event);
      point((node?.isFolded ? tree.below[node.word] : node ? [node.word] : []).map((word) => `${chart.side}${word}`).join(" "));
    };
    // The wheel scrolls the page. With Ctrl, as a touchpad's pinch sends it, it zooms.
    frame.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), { capture: true, passive: true });

    const zoom = (factor) => () => network.moveTo({ scale: network.getScale() * factor });
    const fit = () => {
      const smallest = Math.min(1, (2 * half.x) / layout.width, (2 * half.y) / layout.height);
      network.moveTo({ position: { x: layout.width / 2, y: Math.max(half.y, layout.height / 2) }, scale: scale * smallest });
    };
    figure.controls([[["Zoom in", zoom(1.25)], ["Zoom out", zoom(0.8)], ["Fit", fit], ...folding]]);
    return remark;
  },

  // Trees that would turn sideways in half of the width get a row each.
  needsRow: (stage, charts) => !slideOf(stage) && arrangeTrees(stage, treesOf(stage, charts)).place === sideways,

  svg: (stage) => markup(treeFile(stage.shown, palette(stage))),

  release(stage) {
    stage.network?.destroy();
    Object.assign(stage, { network: null, light: null });
  },
};
