// Two sentences joined by lines.

const centred = (text, attributes) => svg("text", { dy: "0.33em", "text-anchor": "middle", ...attributes }, text);

function wordChip(word, box, side, { size, isProse }, colour) {
  const isPlain = word.faint || isProse;
  const look = word.marked
    ? { fill: colour(side), stroke: colour("ink"), "stroke-width": 2 }
    : isPlain
      ? { fill: colour("page"), "fill-opacity": 0.6 }
      : word.alone
        ? { fill: colour("page"), stroke: colour(side), "stroke-dasharray": "4 3" }
        : { fill: colour(`${side}-soft`) };
  const ink = colour(word.marked ? "page" : isPlain ? "muted" : "ink");
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return [
    svg("rect", { ...box, rx: 0.3 * size, ...look }),
    centred(fitted(word.text, size, box.width), { x, y, "font-size": size, "font-weight": word.marked ? 600 : 400, fill: ink }),
  ];
}

// One tab stop for the whole chart; the arrow keys move between words.
function walkWithArrows(chips, pick) {
  chips.forEach((chip, index) => {
    chip.setAttribute("tabindex", index ? -1 : 0);
    chip.onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (step) chips.at((index + step) % chips.length).focus();
      else if (event.key === "Enter" || event.key === " ") pick(chip.dataset.word);
      else return;
      event.preventDefault();
    };
  });
}

kinds.ribbon = {
  draw(stage, chart, pick, pickable) {
    const { a, b, links } = chart.content;
    const colour = palette(stage);
    const zoom = slideOf(stage)?.zoom ?? 1;
    const layout = ribbonLayout(chart.content, stage);
    const lines = [];
    const chips = [];
    // Pointing at a word or a line lifts its links, with the words at both ends, out of the rest.
    const lift = (own) => {
      for (const element of [...lines, ...chips]) element.classList.toggle("sw-lifted", element.links.some((link) => own.includes(link)));
      stage.firstChild.classList.toggle("sw-lifting", own.length > 0);
    };
    const pointable = (element, own, text) => {
      element.onmousemove = (event) => showTip(stage, text, event);
      element.onmouseenter = () => lift(own);
      element.onmouseleave = () => {
        showTip(stage, "");
        lift([]);
      };
      return Object.assign(element, { links: own });
    };
    const anyMarked = links.some((link) => link.marked);
    for (const { d, links: own } of layout.lines) {
      const marked = own.some((link) => link.marked);
      const line = svg("path", {
        d,
        stroke: colour(marked ? "ink" : "link"),
        "stroke-width": (1 + 2.2 * Math.max(...own.map((link) => link.strength))) * zoom,
        "stroke-dasharray": own.every((link) => link.dashed) ? `${5 * zoom} ${5 * zoom}` : null,
        opacity: anyMarked && !marked ? 0.35 : 1,
      });
      // A rim in the page's colour shows which of two crossing lines is which.
      const rim = svg("path", { d, stroke: colour("page"), "stroke-width": 6 * zoom, "stroke-opacity": anyMarked && !marked ? 0 : 0.85 });
      const reach = svg("path", { d, stroke: "#000", "stroke-opacity": 0, "stroke-width": 12 });
      const group = svg("g", { fill: "none", class: "sw-line" }, rim, line, reach);
      lines[marked ? "push" : "unshift"](pointable(group, own, own.map((link) => link.hover).join("\n")));
    }
    const small = { "font-size": 13, fill: colour("muted") };
    const labels = (layout.noteTitles ?? []).map(({ text, ...place }) => centred(text, { ...small, ...place }));
    [a, b].forEach((words, index) => {
      const side = "ab"[index];
      labels.push(centred(side.toUpperCase(), { ...layout.letters[index], "font-weight": 700, "font-size": 16 * zoom, fill: colour(side) }));
      words.forEach((word, position) => {
        const box = layout.boxes[index][position];
        const button = pickable ? { role: "button", "aria-label": `${word.text}, sentence ${side.toUpperCase()}`, "aria-pressed": !!word.marked } : {};
        const chip = svg("g", { "data-word": word.id, ...button }, ...wordChip(word, box, side, layout, colour));
        chip.onclick = () => pick(word.id);
        chips.push(pointable(chip, links.filter((link) => link[side] === position), word.hover));
        word.notes?.forEach((note, row) => {
          const place = layout.noteAt(box, row);
          if (place) labels.push(centred(note, { ...small, fill: colour("ink"), ...place }));
        });
      });
    });
    if (pickable) walkWithArrows(chips, pick);
    const focused = stage.contains(document.activeElement) && document.activeElement.dataset.word;
    const picture = drawing(layout.width, layout.height, colour, ...lines, ...labels, ...chips);
    stage.replaceChildren(fill(picture, { role: pickable ? "group" : "img", "aria-label": chart.description }, []));
    chips.find((chip) => chip.dataset.word === focused)?.focus({ preventScroll: true });
  },

  svg: (stage) => markup(stage.querySelector("svg")),
};
