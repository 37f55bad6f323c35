// Plotly figures.

// Plotly gives all bands of a Sankey diagram one outline, so the forced ones get theirs here.
function dotEdges(root, trace) {
  root.querySelectorAll(".sankey-link").forEach((band, index) => {
    const stroke = trace.meta.edgecolor[index];
    if (stroke) Object.assign(band.style, { stroke, strokeOpacity: 1, strokeWidth: 1, strokeDasharray: "2 3" });
  });
}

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

kinds.plotly = {
  async draw(stage, chart, pick) {
    const Plotly = await library("Plotly", "plotly.js");
    if (!stage.isConnected) return;
    const colour = palette(stage);
    const { data, layout, columns, wraps_labels } = withColours(chart.content, colour);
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
    if (wraps_labels) wrapLabels(layout);
    const plot = stage.querySelector(".js-plotly-plot") ?? stage.appendChild(html("div", { role: "img" }));
    plot.setAttribute("aria-label", chart.description);
    plot.style.width = `${layout.width}px`;
    // An updated Sankey diagram glides for half a second, behind its labels; a new one is there at once.
    const plotter = data.some((trace) => trace.type === "sankey") ? Plotly.newPlot : Plotly.react;
    await plotter(plot, data, layout, { displayModeBar: false });
    dotEdges(plot, data[0]);
    plot.removeAllListeners("plotly_click");
    plot.removeAllListeners("plotly_clickannotation");
    plot.on("plotly_click", ({ points: [{ customdata }] }) => pick(Array.isArray(customdata) ? customdata[0] : customdata));
    plot.on("plotly_clickannotation", ({ annotation }) => pick(annotation.name));
  },

  async svg(stage) {
    const plot = stage.querySelector(".js-plotly-plot");
    const { width, height } = plot.layout;
    const source = await window.Plotly.toImage(plot, { format: "svg", width, height, imageDataOnly: true });
    const picture = new DOMParser().parseFromString(source, "image/svg+xml");
    dotEdges(picture, plot.data[0]);
    return markup(picture);
  },

  release(stage) {
    const plot = stage.querySelector(".js-plotly-plot");
    if (plot) window.Plotly.purge(plot);
  },
};
