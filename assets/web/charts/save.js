// Saving a chart for slides.

const PNG_SCALE = 3;
const MAX_CANVAS_SIDE = 16000;

function offer(blob, name) {
  const link = html("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}

// Whoever opens the file may lack our font, and a wider one would be cut off. So each text keeps its present length.
function withFixedLengths(source) {
  const picture = document.importNode(new DOMParser().parseFromString(source, "image/svg+xml").documentElement, true);
  const holder = document.body.appendChild(html("div", { style: "position: fixed; top: 0; visibility: hidden" }, picture));
  const lines = [...picture.querySelectorAll("text:not(:has(tspan.line)), tspan.line")];
  const lengths = lines.map((line) => line.getComputedTextLength());
  lines.forEach((line, index) => lengths[index] && fill(line, { textLength: lengths[index].toFixed(1), lengthAdjust: "spacingAndGlyphs" }, []));
  holder.remove();
  return markup(picture);
}

async function save(stage, chart, format) {
  const source = withFixedLengths(await kinds[chart.kind].svg(stage, chart));
  if (format === "svg") return offer(new Blob([source], { type: "image/svg+xml" }), `${chart.name}.svg`);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_CANVAS_SIDE / Math.max(image.width, image.height));
  const canvas = html("canvas", { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => offer(blob, `${chart.name}.png`));
}

const STANDALONE_WIDTH = 900;
const HALF_WIDTH = 620;

// A chart drawn whole, between its title and its legend: {source, width, height} of an SVG file.
async function standalone(chart, title, legend) {
  const host = document.body.appendChild(html("div", { style: `--sw-still: 1; width: ${chart.half ? HALF_WIDTH : STANDALONE_WIDTH}px` }));
  await show(host, [{ ...chart, folded: "", tab: "" }], null);
  const stage = host.querySelector("[data-drawn] .sw-stage");
  const colour = palette(stage);
  const inner = new DOMParser().parseFromString(await kinds[chart.kind].svg(stage, chart), "image/svg+xml").documentElement;
  remove(host);
  host.remove();
  const [innerWidth, innerHeight] = ["width", "height"].map((side) => Math.ceil(parseFloat(inner.getAttribute(side))));
  const [margin, room] = [16, Math.max(innerWidth, 480)];
  let y = margin;
  const paragraph = (text, size, bold, ink) =>
    inLines(wordsOf(text, { bold }), size, room).map((line) => {
      y += 1.35 * size;
      return leftAligned(lineText(line), { x: margin, y: y - 0.7 * size, "font-size": size, "font-weight": bold ? 600 : null, fill: colour(ink) });
    });
  const heading = paragraph(title, 18, true, "ink");
  const placed = fill(document.importNode(inner, true), { x: margin + (room - innerWidth) / 2, y: y + 10 }, []);
  y += innerHeight + 20;
  const key = paragraph(legend, 13, false, "muted");
  const [width, height] = [room + 2 * margin, Math.ceil(y + margin)];
  const picture = drawing(width, height, colour, svg("title", {}, title), ...heading, placed, ...key);
  return { source: withFixedLengths(markup(picture)), width, height };
}
