// Words set as running text in a drawing. Each is an element of its own, so that it can be lit and clicked.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const centred = (text, attributes) => svg("text", { dy: "0.33em", "text-anchor": "middle", ...attributes }, text);
const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;

// Breaks words ({text, spaced, bold}) into lines: {width, words}, each word with its x and width. Past `most` lines, "…".
function inLines(words, size, room, most = Infinity) {
  const measured = words.map((word) => {
    const weight = word.bold ? 600 : 400;
    const text = fitted(word.text, size, room, weight);
    return { ...word, text, width: textWidth(text, size, weight) };
  });
  const lines = [];
  let x = Infinity;
  measured.forEach((word, place) => {
    // What touches the word, such as a comma, stays on its line.
    const next = measured[place + 1];
    const needed = word.width + (next && !word.spaced ? next.width : 0);
    if (x + (place && !measured[place - 1].spaced ? word.width : needed) > room && x > 0) {
      lines.push({ words: [] });
      x = 0;
    }
    lines.at(-1).words.push({ ...word, x });
    lines.at(-1).width = x + word.width;
    x += word.width + (word.spaced ? 0.3 * size : 0.04 * size);
  });
  if (lines.length <= most) return lines;
  const last = lines[most - 1];
  const dots = textWidth("…", size);
  while (last.words.length && last.width + dots + 2 > room) last.width = last.words.pop().x;
  last.words.push({ text: "…", x: last.width + 2, width: dots });
  last.width += dots + 2;
  return lines.slice(0, most);
}

const wordsOf = (text, more = {}) => text.split(/\s+/).filter(Boolean).map((word) => ({ text: word, spaced: true, ...more }));
const lineText = (line) => line.words.map((word) => word.text + (word.spaced ? " " : "")).join("").trim();

// A word of `inLines` whose line starts at `left`. Its box is clear unless `look` fills it.
function wordMark(word, left, y, size, { ink, ...look }) {
  const box = { x: left + word.x - 0.12 * size, y: y - 0.62 * size, width: word.width + 0.24 * size, height: 1.24 * size, rx: 0.22 * size };
  return svg(
    "g",
    { "data-words": word.id },
    svg("rect", { ...box, fill: "none", "pointer-events": "all", ...look }),
    centred(word.text, { x: left + word.x + word.width / 2, y, "font-size": size, "font-weight": word.bold ? 600 : null, fill: ink }),
  );
}

const changedLook = (colour) => ({ ink: colour("change"), fill: colour("change-soft") });

// Lets a drawn element act as a button.
function pressable(element, label, action) {
  element.onclick = action;
  element.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  };
  return fill(element, { role: "button", tabindex: 0, "aria-label": label }, []);
}
