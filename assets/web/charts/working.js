// The meaning check's working: the two directions of inference, the steps to the chance, and a bar for each difference.

const FIRST_DIFFERENCES = 3;
const MOST_AT_FIRST = 4;

const leftAligned = (text, attributes) => centred(text, { "text-anchor": "start", ...attributes });

function meter(x, y, width, height, share, shade, colour) {
  const bar = { x, y: y - height / 2, height, rx: height / 2 };
  return [svg("rect", { ...bar, width, fill: colour("grid") }), svg("rect", { ...bar, width: Math.max(height, share * width), fill: colour(shade) })];
}

// An arrow from the sentence that is given to the one that may follow, filled as far as it does.
function inferenceArrow({ text, sides, chance, figure, answer }, x, y, width, size, colour) {
  const [radius, middle] = [0.8 * size, y + 2.25 * size];
  const ends = sides.flatMap((side, place) => {
    const cx = x + (place ? width - radius : radius);
    return [svg("circle", { cx, cy: middle, r: radius, fill: colour(side) }), centred(side.toUpperCase(), { x: cx, y: middle, "font-weight": 700, fill: colour("page") })];
  });
  const [from, to] = [x + 2.4 * radius, x + width - 2.4 * radius];
  const head = svg("path", { d: `M${to} ${middle}l${-0.8 * size} ${-0.55 * size}v${1.1 * size}z`, fill: colour(answer === "Yes" ? "accent" : "line") });
  const title = { y: y + 0.6 * size, fill: colour("ink") };
  const verdict = centred(`${answer}, ${figure}`, { ...title, x: x + width, "text-anchor": "end", "font-weight": 650 });
  return svg("g", {}, leftAligned(text, { ...title, x }), verdict, ...meter(from, middle, to - from - size, 0.5 * size, chance, "accent", colour), head, ...ends);
}

function differenceRow(difference, x, y, width, { size, small, mostLines }, colour) {
  const { edit, words, weight, figure, material, decider, reason, answer, note } = difference;
  const isNarrow = width < 34 * size;
  const chip = textWidth("Model", small) + small;
  const [numbers, barWidth] = [textWidth("under 1%", size, 600) + 0.9 * size, isNarrow ? 0 : 0.27 * width];
  const barLeft = isNarrow ? x : x + width - chip - numbers - barWidth;
  const names = inLines(wordsOf(edit, { bold: material }), size, isNarrow ? width : barLeft - x - size, 2);
  const marks = names.map((line, row) =>
    leftAligned(lineText(line), { x, y: y + (0.7 + 1.25 * row) * size, "font-weight": material ? 650 : null, fill: colour(material ? "change" : "ink") }));
  const level = y + (0.7 + (isNarrow ? 1.25 * names.length : 0)) * size;
  const barRight = x + width - chip - numbers;
  marks.push(...meter(barLeft, level, barRight - barLeft, 0.62 * size, weight, material ? "change" : "link", colour));
  marks.push(leftAligned(figure, { x: barRight + 0.45 * size, y: level, "font-weight": material ? 650 : null, fill: colour("ink") }));
  if (decider) {
    const isRule = decider === "Rule";
    const box = { x: x + width - chip, y: level - 0.7 * small, width: chip - 1, height: 1.4 * small, rx: 0.7 * small };
    marks.push(svg("rect", { ...box, fill: colour(isRule ? "accent" : "page"), stroke: colour(isRule ? "accent" : "line") }));
    marks.push(centred(decider, { x: box.x + chip / 2, y: level, "font-size": small, fill: colour(isRule ? "page" : "muted") }));
  }
  let top = y + (0.15 + 1.25 * (names.length + isNarrow)) * size;
  for (const line of note ? inLines(wordsOf(note), small, width, material ? mostLines : 1) : []) {
    marks.push(leftAligned(lineText(line), { x, y: top + 0.65 * small, "font-size": small, fill: colour("muted") }));
    top += 1.3 * small;
  }
  const tip = `${answer}. ${reason}.`;
  const area = svg("rect", { x, y: y - 0.1 * size, width, height: top - y + 0.3 * size, rx: 6, fill: "none", "pointer-events": "all" });
  return { height: top - y + 0.55 * size, mark: svg("g", { class: "sw-difference", "data-words": words, "data-points": words, "data-tip": tip }, area, ...marks) };
}

// The questions stand beside the differences, or else above them: in a row where there is room.
function workingPicture({ heading: title, questions, steps, differences }, count, width, sizes, colour) {
  const { size, small, mayBeBeside } = sizes;
  const hasWorking = questions.length + steps.length > 0;
  const isBeside = mayBeBeside && width > 52 * size && differences.length > 0 && hasWorking;
  const isRow = !isBeside && width > 44 * size;
  const widestStep = Math.max(0, ...steps.map(({ text, figure }) => textWidth(`${text}  ${figure}`, size, 650)));
  const column = isBeside ? Math.max(20.5 * size, widestStep) : isRow ? (width - 3 * size) / 2 : width;
  const heading = (text, x, y) => leftAligned(text, { x, y: y + 0.7 * small, "font-size": small, "font-weight": 600, fill: colour("muted") });
  const marks = [];
  let y = 0;
  if (hasWorking) {
    marks.push(heading(lineText(inLines(wordsOf(title), small, isBeside ? column : width, 1)[0]), 0, 0));
    y = 1.9 * small;
    questions.forEach((question, place) => {
      marks.push(inferenceArrow(question, isRow ? place * (width - column) : 0, y, column, size, colour));
      if (!isRow || place === questions.length - 1) y += 3.7 * size;
    });
    for (const step of steps) {
      const line = { y: y + 0.6 * size, fill: colour("ink"), "font-weight": step === steps.at(-1) ? 650 : null };
      marks.push(leftAligned(step.text, { ...line, x: 0 }), centred(step.figure, { ...line, x: column, "text-anchor": "end" }));
      y += 1.5 * size;
    }
    y += 0.7 * size;
  }
  const [left, below] = [isBeside ? column + 3 * size : 0, y];
  if (isBeside) y = 0;
  if (differences.length) {
    marks.push(heading("How surely each difference changes the meaning", left, y));
    y += 1.8 * small;
  }
  for (const difference of differences.slice(0, count)) {
    const row = differenceRow(difference, left, y, width - left - 1, sizes, colour);
    marks.push(row.mark);
    y += row.height;
  }
  const rest = differences.slice(count);
  if (rest.length) {
    const material = rest.filter((difference) => difference.material).length;
    const more = material ? `, of which ${material} change${material > 1 ? "" : "s"} the meaning` : `, ${rest.length > 1 ? "none above" : "at"} ${rest[0].figure.replace("under ", "")}`;
    marks.push(leftAligned(`And ${rest.length} more${more}.`, { x: left, y: y + 0.6 * small, "font-size": small, fill: colour("muted") }));
    y += 1.4 * small;
  }
  const height = Math.ceil(Math.max(y, below));
  return { height, picture: fill(drawing(width, height, colour, ...marks), { "font-size": size }, []) };
}

// The largest type that fits, and only then fewer differences.
function workingSlide(content, count, width, { zoom, height }, colour) {
  for (let size = 26; ; size > 17 ? size-- : count--) {
    const drawn = workingPicture(content, count, width, { size: size * zoom, small: Math.max(14, 0.75 * size) * zoom, mostLines: 2 }, colour);
    if (drawn.height + size * zoom <= height || (size === 17 && count <= 1)) {
      drawn.picture.style.marginTop = `${Math.max(0, Math.floor((height - drawn.height) / 3))}px`;
      return drawn;
    }
  }
}

kinds.working = {
  draw(stage, chart, figure) {
    const [colour, slide, width] = [palette(stage), slideOf(stage), stage.clientWidth];
    const { differences } = chart.content;
    const first = Math.max(FIRST_DIFFERENCES, Math.min(MOST_AT_FIRST, differences.filter(({ material }) => material).length));
    const count = stage.showsAll || isStill(stage) || differences.length <= first + 1 ? differences.length : first;
    const sizes = { size: 15, small: 13, mostLines: width < 560 ? 3 : 2, mayBeBeside: true };
    const drawn = slide ? workingSlide(chart.content, count, width, slide, colour) : workingPicture(chart.content, count, width, sizes, colour);
    stage.replaceChildren(fill(drawn.picture, { role: "img", "aria-label": chart.description }, []));
    const toggle = () => {
      stage.showsAll = !stage.showsAll;
      figure.redraw();
    };
    figure.controls(differences.length > first + 1 ? [[[`All ${differences.length} differences`, toggle, Boolean(stage.showsAll)]]] : []);
  },

  svg: kinds.ribbon.svg,
};
