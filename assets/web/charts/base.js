// What all chart kinds share. The files of this folder are joined into one script; see figures/scripts.py.

const FONT = '"Source Sans", system-ui, sans-serif';
const SVG = "http://www.w3.org/2000/svg";

// Each kind is {draw(stage, chart, figure), svg(stage, chart)}. A draw may return a remark for the chart's note.
// Users' text only ever enters as textContent.
const kinds = {};

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== null) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

// The page's own copy of the style sheet may arrive after the first chart, which would then read no colours.
if (ORIGIN) document.head.append(html("style", {}, THEME));

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, size, weight = 400) {
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

function fitted(text, size, room, weight = 400) {
  if (textWidth(text, size, weight) <= room) return text;
  const letters = [...text];
  while (letters.length > 1 && textWidth(`${letters.join("")}…`, size, weight) > room) letters.pop();
  return `${letters.join("")}…`;
}

// Canvases and saved files know nothing of CSS variables, so the current theme's values are looked up.
const palettes = new Map();

function palette(stage) {
  const scheme = getComputedStyle(stage).color;
  if (!palettes.has(scheme)) palettes.set(scheme, new Map());
  const known = palettes.get(scheme);
  const colour = (name) => {
    if (!known.has(name)) known.set(name, /^cost-\d+$/.test(name) ? costColour(name.slice(5) / 100) : lookUp(name));
    return known.get(name);
  };
  const lookUp = (name) => {
    const probe = stage.appendChild(html("span"));
    probe.style.color = `var(--sw-${name})`;
    const value = getComputedStyle(probe).color;
    probe.remove();
    return value;
  };
  const costColour = (level) => {
    const stops = level < 0.5 ? ["cheap", "middling"] : ["middling", "costly"];
    const [from, to] = stops.map((name) => colour(name).match(/[\d.]+/g).map(Number));
    const part = level < 0.5 ? level * 2 : level * 2 - 1;
    return `rgb(${[0, 1, 2].map((i) => Math.round(from[i] + (to[i] - from[i]) * part)).join(", ")})`;
  };
  return colour;
}

// A copy with "var(--sw-NAME)" replaced, only under keys that name a colour: a label may read the same.
function withColours(value, colour, isColour = false) {
  if (Array.isArray(value)) return value.map((item) => withColours(item, colour, isColour));
  if (value && typeof value === "object") {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        key,
        withColours(item, colour, /color$|colorscale|^background$|^border$/i.test(key)),
      ]),
    );
  }
  const variable = isColour && typeof value === "string" && value.match(/^var\(--sw-([\w-]+)\)$/);
  return variable ? colour(variable[1]) : value;
}

const scripts = new Map();

function library(global, file) {
  if (window[global]) return Promise.resolve(window[global]);
  if (!scripts.has(file)) {
    const loading = new Promise((resolve, reject) => {
      const script = html("script", { src: new URL(file, ORIGIN) });
      script.onload = () => resolve(window[global]);
      script.onerror = () => {
        scripts.delete(file);
        reject(new Error(`${file} did not load`));
      };
      document.head.append(script);
    });
    scripts.set(file, loading);
  }
  return scripts.get(file);
}

let tip;

function showTip(stage, text, event) {
  tip ??= html("div", { class: "sw-tip", role: "tooltip" });
  tip.hidden = !text;
  if (!text) return;
  document.body.append(tip);
  tip.style.colorScheme = getComputedStyle(stage).colorScheme;
  tip.textContent = text;
  tip.style.left = `${Math.max(4, Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 8)}px`;
}

function drawing(width, height, colour, ...children) {
  const size = { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT };
  return svg("svg", size, svg("rect", { width, height, fill: colour("page") }), ...children);
}

const markup = (element) => new XMLSerializer().serializeToString(element);

// On a slide, the style sheet sets the height that a chart fills and the size of its type. Elsewhere: null.
function slideOf(stage) {
  const style = getComputedStyle(stage);
  return style.getPropertyValue("--sw-slide") ? { zoom: parseFloat(style.fontSize) / 16, height: stage.clientHeight } : null;
}

// A chart for a file cannot be opened or unfolded later.
const isStill = (stage) => Boolean(getComputedStyle(stage).getPropertyValue("--sw-still"));
