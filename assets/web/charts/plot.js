// Plotly figures.

kinds.plotly = {
  async draw(stage, chart, pick) {
    const Plotly = await library("Plotly", "plotly.js");
    const colour = palette(stage);
    const zoom = zoomOf(stage);
    const { data, layout } = withColours(chart.content, colour);
    const axis = { gridcolor: colour("grid"), zerolinecolor: colour("line"), automargin: true, fixedrange: true };
    const width = Math.max(stage.clientWidth, chart.min_width);
    Object.assign(layout, {
      width: Math.min(width, chart.max_width * zoom || width),
      height: layout.height * Math.min(zoom, 1.15),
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
    plot.removeAllListeners("plotly_click");
    plot.removeAllListeners("plotly_clickannotation");
    plot.on("plotly_click", ({ points: [{ customdata }] }) => pick(Array.isArray(customdata) ? customdata[0] : customdata));
    plot.on("plotly_clickannotation", ({ annotation }) => pick(annotation.name));
  },

  async svg(stage) {
    const plot = stage.querySelector(".js-plotly-plot");
    const { width, height } = plot.layout;
    const source = await window.Plotly.toImage(plot, { format: "svg", width, height, imageDataOnly: true });
    // Plotly cannot dot a band's edge itself; theme.css does the same on the page.
    return source.replaceAll('<path class="sankey-link"', '<path class="sankey-link" stroke-dasharray="2 3"');
  },

  release(stage) {
    const plot = stage.querySelector(".js-plotly-plot");
    if (plot) window.Plotly.purge(plot);
  },
};
