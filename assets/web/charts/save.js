// Saving a chart for slides.

const PNG_SCALE = 3;
const MAX_CANVAS_SIDE = 16000;

function offer(blob, name) {
  const link = html("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}

async function save(stage, chart, format) {
  const source = await kinds[chart.kind].svg(stage, chart);
  if (format === "svg") return offer(new Blob([source], { type: "image/svg+xml" }), `${chart.name}.svg`);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_CANVAS_SIDE / Math.max(image.width, image.height));
  const canvas = html("canvas", { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => offer(blob, `${chart.name}.png`));
}
