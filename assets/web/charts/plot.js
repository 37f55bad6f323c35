// Plotly figures.

// Plotly gives all bands of a Sankey diagram one outline, so the forced ones get theirs here.
function dotEdges(root, trace) {
  root.querySelectorAll(".sankey-link").forEach((band, index) => {
    const stroke = trace.meta.edgecolor[index];
    if (stroke) Object.assign(band.style, { stroke, strokeOpacity: 1, strokeWidth: 1, strokeDasharray: "2 3" });
  });
}

function enlargeFonts(value, zoom) {
  if (zoom === 1 || !value || typeof value !== "object") return;
  for (const [key, item] of Object.entries(value)) {
    if (key.endsWith("font") && item.size) item.size *= zoom;
    else enlargeFonts(item, zoom);
  }
}

kinds.plotly = {
  async draw(stage, chart, pick) {
    const Plotly = await library("Plotly", "plotly.js");
    if (!stage.isConnected) return;
    const colour = palette(stage);
    const zoom = zoomOf(stage);
    const { data, layout } = withColours(chart.content, colour);
    enlargeFonts([data, layout], zoom);
    for (const side of ["l", "r"]) if (layout.margin?.[side]) layout.margin[side] *= zoom;
    const axis = { gridcolor: colour("grid"), zerolinecolor: colour("line"), automargin: true, fixedrange: true };
    axis.title = { font: { size: 14 * zoom, color: colour("muted") } };
    const width = Math.max(stage.clientWidth, chart.min_width);
    Object.assign(layout, {
      width: Math.min(width, chart.max_width * zoom || width),
      // On a slide, a small chart grows towards the foot of the screen.
      height: zoom > 1 ? Math.max(layout.height, Math.min(1.8 * layout.height, innerHeight - 350)) : layout.height,
      font: { family: FONT, size: 14 * zoom, color: colour("ink") },
      paper_bgcolor: colour("page"),
      plot_bgcolor: colour("page"),
      hoverlabel: { bgcolor: colour("panel"), bordercolor: colour("line"), font: { color: colour("ink"), size: 14 } },
      dragmode: false,
      template: { layout: { xaxis: axis, yaxis: axis } },
    });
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
