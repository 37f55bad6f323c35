// Dependency trees: pyvis's nodes and edges, drawn by the vis-network that pyvis ships.

const TREE_MARGIN = 8;

// The scale at which both trees of a pair fit their room; null if their type would be too small.
function treeScale(stage, { content: { largest } }) {
  const slide = slideOf(stage);
  const across = (stage.clientWidth - 2 * TREE_MARGIN) / largest.width;
  if (!slide) return across >= 1 ? 1 : null;
  const scale = Math.min(across, (slide.height - TREE_MARGIN) / largest.height, 2.2 * slide.zoom);
  return 16 * scale >= 14 * slide.zoom ? scale : null;
}

// Spreads the words over the room there is.
function fitTree(stage, chart) {
  const { nodes, edges, options, width, height, largest } = withColours(chart.content, palette(stage));
  const [scale, slide] = [treeScale(stage, chart), slideOf(stage)];
  const stretch = Math.min(3, (stage.clientWidth - 2 * TREE_MARGIN) / (width * scale));
  const lengthen = slide ? Math.min(4, (slide.height - TREE_MARGIN - 1) / (largest.height * scale)) : 1;
  for (const node of nodes) Object.assign(node, { x: node.x * stretch, y: node.y * lengthen });
  const [right, bottom] = [width * stretch, height * lengthen];
  const size = { width: Math.floor(right * scale) + 2 * TREE_MARGIN, height: Math.ceil(bottom * scale) + TREE_MARGIN };
  return { nodes, edges, options, scale, centre: { x: right / 2, y: bottom / 2 }, ...size };
}

function treeDrawing(stage, chart) {
  const { nodes, edges, scale, width, height } = fitTree(stage, chart);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const arcs = edges.map((edge) => {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    const d = `M${from.x} ${from.y}C${from.x} ${to.y - 8} ${to.x} ${from.y + 8} ${to.x} ${to.y}`;
    return svg("path", { d, fill: "none", stroke: edge.color.color, "stroke-width": edge.width });
  });
  const boxes = nodes.map(({ x, y, label, title, font, color, margin, borderWidth, shapeProperties }) => {
    const box = { width: textWidth(label, font.size) + 2 * margin.left, height: font.size + 2 * margin.top };
    const outline = { stroke: color.border, "stroke-width": borderWidth, "stroke-dasharray": shapeProperties.borderDashes || null };
    return svg(
      "g",
      {},
      svg("title", {}, title),
      svg("rect", { x: x - box.width / 2, y: y - box.height / 2, ...box, rx: 6, fill: color.background, ...outline }),
      svg("text", { x, y, dy: "0.33em", "text-anchor": "middle", "font-size": font.size, fill: font.color }, label),
    );
  });
  const transform = `translate(${TREE_MARGIN} ${TREE_MARGIN / 2}) scale(${scale})`;
  return drawing(width, height, palette(stage), svg("g", { transform }, ...arcs, ...boxes));
}

kinds.tree = {
  async draw(stage, chart, pick, pickable) {
    this.release(stage);
    if (!treeScale(stage, chart)) return drawOutline(stage, chart, pick, pickable);
    const label = { role: "img", "aria-label": chart.description };
    if (!ORIGIN) {
      // A saved report prints better without a canvas.
      stage.replaceChildren(fill(treeDrawing(stage, chart), label, []));
      return;
    }
    const { nodes, edges, options, scale, centre, width, height } = fitTree(stage, chart);
    const vis = await library("vis", "vis-network.js");
    if (!stage.isConnected) return;
    const frame = html("div", { ...label, class: "sw-tree" });
    Object.assign(frame.style, { width: `${width}px`, height: `${height}px` });
    stage.replaceChildren(frame);
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const plain = nodes.map(({ title, ...node }) => ({ ...node, font: { ...node.font, face: FONT } }));
    const network = new vis.Network(frame, { nodes: plain, edges }, options);
    network.moveTo({ position: centre, scale });
    stage.network = network;
    // vis-network takes every gesture for itself, which would stop the page from scrolling.
    const surface = frame.querySelector("canvas");
    Object.assign(surface.style, { pointerEvents: "none", touchAction: "auto" });
    Object.assign(surface.parentElement.style, { pointerEvents: "none", touchAction: "auto" });
    surface.parentElement.removeAttribute("tabindex");
    const nodeAt = (event) => byId.get(network.getNodeAt({ x: event.offsetX, y: event.offsetY }));
    frame.onclick = (event) => pick(nodeAt(event)?.word);
    frame.onmouseleave = () => showTip(stage, "");
    frame.onmousemove = (event) => {
      const node = nodeAt(event);
      frame.style.cursor = node ? "pointer" : "";
      showTip(stage, node?.title, event);
    };
    network.redraw();
  },

  svg: (stage, chart) => markup(stage.querySelector(".sw-outline") ?? treeDrawing(stage, chart)),

  release(stage) {
    stage.network?.destroy();
    stage.network = null;
  },
};
