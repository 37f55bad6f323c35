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
