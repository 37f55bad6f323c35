// Plotly figures.

const MOST_ROWS = 16;
const CLOSE_ROW = 19;

// Plotly's labels are markup.
const plainText = (label) => new DOMParser().parseFromString(label, "text/html").body.textContent;
const asMarkup = (text) => html("span", {}, text).innerHTML;

function enlargeFonts(value, zoom) {
  if (!value || typeof value !== "object") return;
  for (const [key, item] of Object.entries(value)) {
    if (key.endsWith("font") && item.size) item.size = Math.max(14, item.size) * zoom;
    else enlargeFonts(item, zoom);
  }
}

function fillSlide(data, layout, height, zoom) {
  const plotHeight = () => layout.height - layout.margin.t - layout.margin.b;
  const before = plotHeight();
  enlargeFonts([data, layout], zoom);
  for (const side of Object.keys(layout.margin)) layout.margin[side] *= zoom;
  layout.height = height;
  for (const label of layout.annotations ?? []) label.xshift &&= label.xshift * zoom;
  for (const { node, marker } of data) {
    if (node) Object.assign(node, { pad: (node.pad * plotHeight()) / before, thickness: node.thickness * zoom });
    if (marker?.colorbar) for (const key of ["len", "thickness"]) marker.colorbar[key] *= zoom;
  }
}

// A table-like figure with more columns than its width holds goes on in further bands, each with the row labels.
function inBands(data, layout, { count, narrowest }) {
  const { margin, xaxis, yaxis, shapes } = layout;
  const bands = Math.ceil(count / Math.max(1, Math.floor((layout.width - margin.l - margin.r) / narrowest)));
  if (bands === 1) return;
  const [each, tall] = [Math.ceil(count / bands), layout.height - margin.t - margin.b];
  const whole = bands * (tall + margin.t) - margin.t;
  const traces = data.splice(0);
  Object.assign(layout, { height: whole + margin.t + margin.b, shapes: [] });
  for (let band = 0; band < bands; band++) {
    const [id, top] = [band ? band + 1 : "", 1 - (band * (tall + margin.t)) / whole];
    layout[`xaxis${id}`] = { ...xaxis, anchor: `y${id}`, range: [band * each - 0.5, (band + 1) * each - 0.5] };
    layout[`yaxis${id}`] = { ...yaxis, anchor: `x${id}`, domain: [Math.max(0, top - tall / whole), top] };
    data.push(...traces.map((trace) => ({ ...trace, xaxis: `x${id}`, yaxis: `y${id}`, showscale: !band, cliponaxis: true })));
    layout.shapes.push(...shapes.map((shape) => ({ ...shape, xref: `x${id}`, yref: `y${id}` })));
  }
}

// Breaks the label above each bar into lines that fit, and makes every row tall enough for the longest.
function wrapLabels(layout) {
  const room = layout.width - layout.margin.l - layout.margin.r - 8;
  let most = 1;
  for (const label of layout.annotations) {
    const lines = [];
    for (const word of label.text.split(" ")) {
      if (lines.length && textWidth(`${lines.at(-1)} ${word}`, 14) <= room) lines.push(`${lines.pop()} ${word}`);
      else lines.push(word);
    }
    label.text = lines.join("<br>");
    most = Math.max(most, lines.length);
  }
  layout.height += 24 * (most - 1) * layout.annotations.length;
}

// Breaks the labels of the rows into lines, so that they leave half of the width to the plot, and makes room for them.
function wrapTicks(layout) {
  const { margin, yaxis } = layout;
  const size = layout.width < 560 ? 12 : 14;
  const labels = yaxis.ticktext.map((label) => inLines(wordsOf(plainText(label)), size, 0.46 * layout.width, 3));
  const most = Math.max(...labels.map((lines) => lines.length));
  margin.l += Math.ceil(Math.max(...labels.flat().map((line) => line.width))) + 8;
  layout.height += Math.max(0, 1.3 * size * most - 22) * labels.length;
  const ticktext = labels.map((lines) => lines.map((line) => asMarkup(lineText(line))).join("<br>"));
  Object.assign(yaxis, { ticktext, tickfont: { size }, automargin: false });
}

// Many bars go on in further columns, with rows a little closer.
function inColumns(data, layout, rows) {
  if (rows <= MOST_ROWS) return;
  const { margin, xaxis, yaxis } = layout;
  const count = rows > 2 * MOST_ROWS && layout.width > 640 ? 3 : 2;
  const [each, column] = [Math.ceil(rows / count), layout.width / count];
  const labels = Math.min(0.5 * column, Math.max(...yaxis.ticktext.map((label) => textWidth(plainText(label), 13, 600))) + 12);
  const ticktext = yaxis.ticktext.map((label) => {
    const cut = fitted(plainText(label), 13, labels - 8);
    return cut === plainText(label) ? label : asMarkup(cut);
  });
  const traces = data.splice(0);
  // The numbers at the ends of the bars need the same pixels in less room.
  const numbers = (numbersWidth(traces) * (xaxis.range[0] < 0 ? 2 : 1)) / (column - labels - 6);
  const xs = traces.flatMap((trace) => (trace.mode === "text" ? [] : trace.x));
  const [low, high] = [Math.min(0, ...xs), Math.max(0, ...xs)];
  const spare = ((high - low || 1e-3) * Math.min(numbers, 0.8)) / (1 - Math.min(numbers, 0.8)) / (low < 0 ? 2 : 1);
  Object.assign(layout, { height: CLOSE_ROW * each + margin.t + margin.b, margin: { ...margin, l: 0, r: 0 } });
  for (let place = 0; place < count; place++) {
    const [id, first] = [place ? place + 1 : "", place * each];
    const domain = [(place * column + labels) / layout.width, ((place + 1) * column - 6) / layout.width];
    layout[`xaxis${id}`] = { ...xaxis, anchor: `y${id}`, domain, range: [low < 0 ? low - spare : 0, high + spare] };
    layout[`yaxis${id}`] = { ...yaxis, anchor: `x${id}`, ticktext, tickfont: { size: 13 }, automargin: false, range: [first + each - 0.5, first - 0.5] };
    for (const trace of traces) {
      const cut = (value) => (Array.isArray(value) && trace.mode !== "lines" ? value.slice(first, first + each) : value);
      const own = Object.fromEntries(Object.entries(trace).map(([key, value]) => [key, cut(value)]));
      if (trace.marker?.opacity) own.marker = { ...trace.marker, opacity: cut(trace.marker.opacity) };
      if (trace.mode === "text") Object.assign(own, { x: own.x.map(() => high + spare), textposition: "middle left" });
      data.push({ ...own, xaxis: `x${id}`, yaxis: `y${id}`, showlegend: !place && trace.showlegend !== false });
    }
  }
}

const numbersWidth = ([bars]) => Math.max(0, ...bars.text.map((text) => textWidth(text, 12))) + 10;

// Names the word of each bar and of each label on an axis, so that they can be lit.
function nameWords(plot, content) {
  const bars = content.rows && content.data[0];
  const words = content.words ?? (bars ? { y: bars.customdata } : {});
  for (const [axis, ids] of Object.entries(words)) {
    for (const tick of plot.querySelectorAll(`.${axis}axislayer-above > g[class$="tick"]`)) {
      fill(tick, { "data-words": ids[tick.__data__.x], "data-points": ids[tick.__data__.x] }, []);
    }
  }
  if (bars) for (const bar of plot.querySelectorAll(".barlayer .point")) bar.dataset.words = bar.__data__.data;
}

async function plotAsSvg(stage) {
  const plot = stage.querySelector(".js-plotly-plot");
  const { width, height } = plot.layout;
  const source = await window.Plotly.toImage(plot, { format: "svg", width, height, imageDataOnly: true });
  return new DOMParser().parseFromString(source, "image/svg+xml");
}

kinds.plotly = {
  async draw(stage, chart, { pick }) {
    const Plotly = await library("Plotly", "plotly.js");
    if (!stage.isConnected) return;
    const colour = palette(stage);
    const { data, layout, columns, rows, words, wraps_labels, wraps_ticks } = withColours(chart.content, colour);
    const slide = slideOf(stage);
    // A small chart gets larger type.
    const zoom = slide ? slide.zoom * Math.max(1, Math.min(1.5, slide.height / (1.2 * slide.zoom * layout.height))) : 1;
    if (slide) fillSlide(data, layout, slide.height, zoom);
    const axis = { gridcolor: colour("grid"), zerolinecolor: colour("line"), automargin: true, fixedrange: true };
    axis.title = { font: { size: 14 * zoom, color: colour("muted") } };
    const width = stage.clientWidth;
    Object.assign(layout, {
      width: Math.min(width, chart.max_width * zoom || width),
      font: { family: FONT, size: 14 * zoom, color: colour("ink") },
      paper_bgcolor: colour("page"),
      plot_bgcolor: colour("page"),
      hoverlabel: { bgcolor: colour("panel"), bordercolor: colour("line"), font: { color: colour("ink"), size: 14 * zoom } },
      dragmode: false,
      template: { layout: { xaxis: axis, yaxis: axis } },
    });
    if (columns) inBands(data, layout, columns);
    if (rows) inColumns(data, layout, rows);
    if (wraps_labels) wrapLabels(layout);
    if (wraps_ticks) wrapTicks(layout);
    const plot = stage.querySelector(".js-plotly-plot") ?? stage.appendChild(html("div", { role: "img" }));
    plot.setAttribute("aria-label", chart.description);
    plot.style.width = `${layout.width}px`;
    // An updated Sankey diagram glides for half a second, behind its labels; a new one is there at once.
    const plotter = data.some((trace) => trace.type === "sankey") ? Plotly.newPlot : Plotly.react;
    await plotter(plot, data, layout, { displayModeBar: false });
    nameWords(plot, chart.content);
    for (const event of ["click", "hover", "unhover"]) plot.removeAllListeners(`plotly_${event}`);
    plot.on("plotly_click", ({ points: [{ customdata }] }) => pick(Array.isArray(customdata) ? customdata[0] : customdata));
    plot.on("plotly_hover", ({ points: [{ x, y, customdata }] }) => point(words ? `${words.y[y]} ${words.x[x]}` : rows ? customdata : ""));
    plot.on("plotly_unhover", () => light(""));
  },

  svg: async (stage) => markup(await plotAsSvg(stage)),

  release(stage) {
    const plot = stage.querySelector(".js-plotly-plot");
    if (plot) window.Plotly.purge(plot);
  },
};
