// The transport plan. Plotly draws the ribbons between whatever is open, and the labels are set beside them.

const POOL = "pool";
const THREAD = 0.03;

// The nodes of both sides from top to bottom, and the ribbons between them. Together the ribbons hold every flow once.
function planAsOpened({ phrases, order, flows, changed }, view) {
  const isOpen = (side, phrase) => view.open.has(`${side} ${phrase}`);
  const ribbons = new Map();
  const used = [new Map(), new Map()];
  for (const flow of flows) {
    const isPooled = flow.pooled && view.pools && flow.kind !== "changed" && !flow.phrases.some((phrase, side) => isOpen(side, phrase));
    const ends = flow.phrases.map((phrase, side) => (isPooled ? POOL : isOpen(side, phrase) ? flow.words[side] : phrase));
    // A change of meaning has a ribbon of its own, or it would pass for part of a match.
    const changes = flow.kind === "changed";
    const key = isPooled ? POOL : `${ends} ${changes}`;
    if (!ribbons.has(key)) ribbons.set(key, { ends, changes, flows: [], mass: 0 });
    ribbons.get(key).flows.push(flow);
    ribbons.get(key).mass += flow.mass;
    ends.forEach((end, side) => used[side].set(end, (used[side].get(end) ?? 0) + flow.mass));
  }
  const columns = phrases.map((own, side) => {
    const nodes = (view.asRead ? [...own.keys()] : order[side]).flatMap((phrase) => {
      const words = own[phrase].map(([id, text, spaced]) => ({ id, text, spaced, bold: changed.includes(id) }));
      return isOpen(side, phrase) ? words.map((word) => ({ key: word.id, phrase, words: [word], isWord: true })) : [{ key: phrase, phrase, words }];
    });
    const small = ribbons.get(POOL);
    if (small) nodes.push({ key: POOL, words: wordsOf(`${small.flows.length} small flows, ${percent(small.mass)}`) });
    return nodes.filter(({ key }) => used[side].has(key)).map((node) => ({ ...node, side, mass: used[side].get(node.key) }));
  });
  // The main ribbon of a phrase that holds a change is no full match, however thin the change's own ribbon is.
  for (const ribbon of ribbons.values()) {
    const ends = ribbon.ends.map((end, side) => columns[side].find(({ key }) => key === end));
    ribbon.isBesideChange = !ribbon.changes && ends.some((node) => !node.isWord && node.words.some(({ bold }) => bold) && ribbon.mass > node.mass / 2);
  }
  return { columns, ribbons: [...ribbons.values()] };
}

// Gives each node its lines and its centre. A thin node still has room for its label.
function placePlan(columns, size, room, mostLines, fullHeight) {
  const [leading, gap] = [1.2 * size, (columns.some((nodes) => nodes.length > 14) ? 0.3 : 0.7) * size];
  // A label with a changed word is never cut.
  for (const node of columns.flat()) node.lines = inLines(node.words, size, room, node.words.some(({ bold }) => bold) ? Infinity : mostLines);
  const slots = (nodes, band) => nodes.map((node) => Math.max(node.mass * band, node.lines.length * leading) + gap);
  const heightAt = (band) => Math.max(...columns.map((nodes) => sum(slots(nodes, band))));
  // Plotly derives the ribbons' scale from the padding, which it caps at two thirds of the height.
  let band = 0;
  const wanted = fullHeight ?? Math.min(30 * size, Math.max(16 * size, 3.2 * size * Math.max(...columns.map((nodes) => nodes.length))));
  while (band < 0.36 * heightAt(band) || heightAt(band + 4) <= wanted) band += 4;
  const height = heightAt(band);
  for (const nodes of columns) {
    const own = slots(nodes, band);
    const spare = (height - sum(own)) / nodes.length;
    nodes.forEach((node, place) => (node.y = sum(own.slice(0, place)) + own[place] / 2 + (place + 0.5) * spare));
  }
  return { band, height, leading };
}

function describeRibbon({ ends, changes, isBesideChange, flows, mass }, { phrases, change }) {
  const cost = sum(flows.map((flow) => flow.mass * flow.cost)) / mass;
  const textOf = (id, side, phrase) => phrases[side][phrase].find(([own]) => own === id)[1];
  const lines = flows.toSorted((x, y) => y.mass - x.mass).map((flow) =>
    `${flow.words.map((id, side) => textOf(id, side, flow.phrases[side])).join(" → ")}: ${percent(flow.mass, 1)}`);
  const isForced = ends[0] !== POOL && flows.every((flow) => flow.kind === "forced");
  let remark = isForced ? "\nForced: it had to go somewhere" : "";
  if (changes || isBesideChange) remark = `\n${changes ? "Here" : "In this phrase"} ${change}`;
  const total = `${percent(mass, 1)} of the mass, at cost ${cost.toFixed(3)}${remark}`;
  return { cost, isForced, tip: [total, ...lines.slice(0, 6), ...(lines.length > 6 ? ["…"] : [])].join("\n") };
}

function costLegend(x, y, size, unrelated, colour) {
  const swatches = Array.from({ length: 10 }, (_, step) =>
    svg("rect", { x: x + (step - 5) * 0.7 * size, y: y - 0.3 * size, width: 0.72 * size, height: 0.6 * size, fill: colour(`cost-${step * 11}`) }));
  const small = { y, "font-size": size, fill: colour("muted") };
  return [
    ...swatches,
    centred("cost 0: same", { ...small, x: x - 4 * size, "text-anchor": "end" }),
    centred(`${+unrelated.toFixed(2)}+: unrelated`, { ...small, x: x + 4 * size, "text-anchor": "start" }),
  ];
}

function foldKnob(x, y, size, isOpen, colour) {
  const arm = 0.24 * size;
  return [
    svg("circle", { cx: x, cy: y, r: 0.47 * size, fill: colour("page"), stroke: colour("link") }),
    svg("path", { d: `M${x - arm} ${y}h${2 * arm}${isOpen ? "" : `M${x} ${y - arm}v${2 * arm}`}`, stroke: colour("muted"), "stroke-width": size / 11 }),
  ];
}

// A phrase opens together with the one that it shares most with, so that words meet words.
function togglePhrase({ flows }, view, side, phrase) {
  const shared = new Map();
  for (const flow of flows.filter(({ phrases }) => phrases[side] === phrase)) {
    shared.set(flow.phrases[1 - side], (shared.get(flow.phrases[1 - side]) ?? 0) + flow.mass);
  }
  const [[partner]] = [...shared].sort((x, y) => y[1] - x[1]);
  const action = view.open.has(`${side} ${phrase}`) ? "delete" : "add";
  for (const key of [`${side} ${phrase}`, `${1 - side} ${partner}`]) view.open[action](key);
}

function planView(stage, content) {
  const { phrases, long, chosen } = content;
  const all = phrases.flatMap((own, side) => own.map((_, phrase) => `${side} ${phrase}`));
  const pair = JSON.stringify(phrases);
  if (stage.view?.pair !== pair) stage.view = { pair, open: new Set(long ? [] : all), asRead: !long, pools: true };
  phrases.forEach((own, side) => {
    const phrase = own.findIndex((words) => words.some(([id]) => id === chosen));
    if (phrase >= 0 && stage.view.chosen !== chosen && !stage.view.open.has(`${side} ${phrase}`)) togglePhrase(content, stage.view, side, phrase);
  });
  return Object.assign(stage.view, { chosen, all });
}

function planLabel(node, edge, { size, leading, knob }, content, view, colour, figure) {
  const outward = node.side ? 1 : -1;
  const name = "ab"[node.side];
  const marks = node.lines.flatMap((line, row) => {
    const left = edge + outward * (knob + 0.4 * size) - (node.side ? 0 : line.width);
    const y = node.y + (row - (node.lines.length - 1) / 2) * leading;
    return line.words.map((word) => {
      const look =
        word.id && word.id === content.chosen
          ? { ink: colour("page"), fill: colour(name) }
          : content.changed.includes(word.id)
            ? changedLook(colour)
            : { ink: colour(node.key === POOL ? "muted" : "ink") };
      return wordMark(word, left, y, size, look);
    });
  });
  const ids = node.words.map((word) => word.id).join(" ");
  const text = lineText(node);
  const label = svg("g", { "data-points": ids, "data-tip": node.key === POOL ? "Click to draw each." : `${text}\n${percent(node.mass, 1)} of the mass` }, ...marks);
  if (node.isWord) return Object.assign(label, { onclick: () => figure.pick(node.key) });
  if (knob) label.append(...foldKnob(edge + outward * 0.65 * knob, node.y, size, false, colour));
  fill(label, { "data-fold": `${name}-${node.key}`, "aria-expanded": false }, []);
  return pressable(label, `${text}, sentence ${name.toUpperCase()}`, () => {
    if (node.key === POOL) view.pools = false;
    else togglePhrase(content, view, node.side, node.phrase);
    figure.redraw();
  });
}

// A bracket along the words of each open phrase, with the knob that folds it.
function planBrackets(nodes, edge, { size, knob }, content, view, colour, figure) {
  return [...new Set(nodes.filter((node) => node.isWord).map((node) => node.phrase))].map((phrase) => {
    const own = nodes.filter((node) => node.phrase === phrase);
    const [{ side, y }, last] = [own[0], own.at(-1)];
    const x = edge + (side ? 1 : -1) * 0.65 * knob;
    const line = svg("path", { d: `M${x} ${y}V${last.y + 0.4 * size}`, stroke: colour("line"), "stroke-width": 2 });
    const bracket = svg("g", { "data-fold": `${"ab"[side]}-${phrase}`, "aria-expanded": true }, line, ...foldKnob(x, y, size, true, colour));
    return pressable(bracket, `Fold “${own.map(lineText).join(" ")}”`, () => {
      togglePhrase(content, view, side, phrase);
      figure.redraw();
    });
  });
}

function edgeRibbons(root, ribbons, colour) {
  root.querySelectorAll(".sankey-link").forEach((path, index) => {
    const { isForced, changes, isBesideChange, mass } = ribbons[index];
    // An edge makes a thread visible. Wide ribbons keep their pale one, which shows where they cross.
    if (changes && mass > THREAD) return;
    if (changes || isBesideChange) Object.assign(path.style, { stroke: colour("change"), strokeOpacity: 1, strokeWidth: changes ? 1.6 : 1 });
    else if (isForced) Object.assign(path.style, { stroke: colour("muted"), strokeOpacity: 0.8, strokeWidth: 0.8, strokeDasharray: "2 3" });
  });
}

kinds.plan = {
  async draw(stage, chart, figure) {
    const Plotly = await library("Plotly", "plotly.js");
    if (!stage.isConnected) return;
    const [{ content }, colour, slide] = [chart, palette(stage), slideOf(stage)];
    const view = planView(stage, content);
    const { columns, ribbons } = planAsOpened(content, view);
    const width = slide || content.long ? stage.clientWidth : Math.min(860, stage.clientWidth);
    const rows = Math.max(...columns.map((nodes) => nodes.length));
    const size = slide ? slide.zoom * (rows > 8 ? 14 : 17) : width < 560 ? 13 : 15;
    const [knob, footer] = [content.long && !isStill(stage) ? 1.4 * size : 0, 2 * size];
    const room = (width < 560 ? 0.37 : 0.33) * width - knob - 0.6 * size;
    const { band, height, leading } = placePlan(columns, size, room, slide ? 2 : width < 560 || isStill(stage) ? 4 : 2, slide && slide.height - footer - 2);
    const margins = columns.map((nodes) => Math.ceil(Math.max(...nodes.flatMap(({ lines }) => lines.map((line) => line.width))) + knob + 0.7 * size));
    const thickness = 0.8 * size;

    const nodes = columns.flat();
    for (const ribbon of ribbons) Object.assign(ribbon, describeRibbon(ribbon, content));
    // Plotly draws in this order: the wide ribbons lie on top of the threads, and a change of meaning on all.
    ribbons.sort((x, y) => x.changes - y.changes || x.mass - y.mass);
    const isChosen = (ribbon) => ribbon.flows.some((flow) => flow.words.includes(content.chosen));
    const anyChosen = ribbons.some(isChosen);
    const shade = (ribbon) => {
      if (anyChosen && !isChosen(ribbon)) return "veil";
      if (ribbon.changes) return "change";
      if (ribbon.isBesideChange) return "change-soft";
      return ribbon.ends[0] === POOL ? "line" : `cost-${Math.round(100 * Math.max(0, Math.min(1, ribbon.cost / content.unrelated)))}`;
    };
    const endsOf = (side) => ribbons.map(({ ends }) => nodes.findIndex((node) => node.side === side && node.key === ends[side]));
    const diagram = {
      type: "sankey",
      arrangement: "fixed",
      node: {
        sort: "input",
        hoverinfo: "skip",
        pad: rows > 1 ? (height - band) / (rows - 1) : 0,
        thickness,
        line: { width: 0 },
        x: nodes.map(({ side }) => (side ? 0.999 : 0.001)),
        y: nodes.map(({ y }) => y / height),
        color: nodes.map(({ key, side }) => colour(key === POOL ? "link" : "ab"[side])),
      },
      link: {
        hoverinfo: "skip",
        source: endsOf(0),
        target: endsOf(1),
        value: ribbons.map(({ mass }) => mass),
        color: ribbons.map((ribbon) => colour(shade(ribbon))),
        line: { color: colour("page"), width: 0.6 },
      },
    };
    const margin = { l: margins[0] + thickness / 2, r: margins[1] + thickness / 2, t: 0, b: footer };
    const whole = { width, height: Math.floor(height + footer) };
    const frame = stage.querySelector(".sw-plan") ?? stage.appendChild(html("div", { class: "sw-plan" }, html("div", { "aria-hidden": true }), svg("svg")));
    frame.style.width = `${width}px`;
    const focused = stage.contains(document.activeElement) && document.activeElement.dataset.fold;
    await Plotly.newPlot(frame.firstChild, [diagram], { ...whole, margin, paper_bgcolor: colour("page") }, { displayModeBar: false });
    if (!anyChosen) edgeRibbons(frame, ribbons, colour);
    frame.querySelectorAll(".sankey-link").forEach((path, index) => {
      const { flows, tip } = ribbons[index];
      const ids = flows.flatMap(({ words }) => words).join(" ");
      fill(path, { "data-words": ids, "data-points": ids, "data-tip": tip }, []);
    });
    const sizes = { size, leading, knob };
    const labels = columns.flatMap((own, side) => {
      const edge = side ? width - margins[1] : margins[0];
      const brackets = content.long ? planBrackets(own, edge, sizes, content, view, colour, figure) : [];
      return [...own.map((node) => planLabel(node, edge, sizes, content, view, colour, figure)), ...brackets];
    });
    const legend = costLegend(width / 2, height + 1.1 * size, slide ? 14 * slide.zoom : 12, content.unrelated, colour);
    frame.lastChild.replaceWith(svg("svg", { ...whole, "font-family": FONT, role: "group", "aria-label": chart.description }, ...labels, ...legend));
    if (focused) frame.querySelector(`[data-fold="${focused}"]`)?.focus({ preventScroll: true });
    stage.ribbons = anyChosen ? null : ribbons;

    const change = (changes) => () => {
      Object.assign(view, changes);
      figure.redraw();
    };
    const levels = [
      ["Phrases", change({ open: new Set(), pools: true }), view.open.size === 0],
      ["Words", change({ open: new Set(view.all) }), view.open.size === view.all.length],
    ];
    const orders = [
      ["Fewest crossings", change({ asRead: false }), !view.asRead],
      ["Reading order", change({ asRead: true }), view.asRead],
    ];
    figure.controls(content.long ? [levels, orders] : [orders]);
  },

  async svg(stage) {
    const picture = await plotAsSvg(stage);
    if (stage.ribbons) edgeRibbons(picture, stage.ribbons, palette(stage));
    picture.documentElement.append(svg("g", { "font-family": FONT }, ...stage.querySelector(".sw-plan > svg").cloneNode(true).children));
    return markup(picture);
  },

  release: kinds.plotly.release,
};
