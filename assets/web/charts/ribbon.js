// Two sentences joined by lines or bands.

function wordChip(word, box, side, size, colour) {
  const look = word.marked
    ? { fill: colour(side), stroke: colour("ink"), "stroke-width": 2 }
    : word.changed
      ? { fill: colour("change-soft"), stroke: colour("change"), "stroke-width": 2, "stroke-dasharray": word.alone ? "4 3" : null }
      : word.faint
        ? { fill: colour("page") }
        : word.alone
          ? { fill: colour("page"), stroke: colour(side), "stroke-dasharray": "4 3" }
          : { fill: colour(word.quiet ? "panel" : `${side}-soft`) };
  const ink = colour(word.marked ? "page" : word.faint ? "muted" : "ink");
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return svg(
    "g",
    {},
    svg("rect", { ...box, rx: 0.3 * size, ...look }),
    centred(fitted(word.text, size, box.width), { x, y, "font-size": size, "font-weight": word.marked ? 600 : 400, fill: ink }),
  );
}

function wordInProse({ word, left, y, isLoud }, side, size, colour) {
  const look = word.marked ? { ink: colour("page"), fill: colour(side) } : word.changed ? changedLook(colour) : { ink: colour(isLoud ? "ink" : "muted") };
  const dashes = svg("path", { d: `M${left + word.x} ${y + 0.55 * size}h${word.width}`, stroke: colour(side), "stroke-dasharray": "3 2" });
  return fill(wordMark(word, left, y, size, look), {}, word.alone ? [dashes] : []);
}

// One tab stop for the whole chart; the arrow keys move between words.
function walkWithArrows(chips, pick) {
  chips.forEach((chip, index) => {
    chip.setAttribute("tabindex", index ? -1 : 0);
    chip.onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (step) chips.at((index + step) % chips.length).focus();
      else if (event.key === "Enter" || event.key === " ") pick(chip.dataset.points);
      else return;
      event.preventDefault();
    };
  });
}

function linkLines({ a, b }, { lines, isProse }, zoom, colour) {
  const isMarked = (link) => a[link.a].marked || b[link.b].marked;
  const anyMarked = lines.some(({ links }) => links.some(isMarked));
  const weight = ({ links: [link] }) => 2 * isMarked(link) + !link.quiet;
  return lines.toSorted((x, y) => weight(x) - weight(y)).map(({ d, links: [link] }) => {
    const isPale = !isMarked(link) && (link.quiet || anyMarked);
    const line = svg("path", {
      d,
      stroke: colour(isMarked(link) ? "ink" : isPale ? "line" : "link"),
      "stroke-width": (isProse ? 1 : 1 + (isPale ? 0.8 : 2.2) * link.strength) * zoom,
      "stroke-dasharray": link.dashed ? `${4 * zoom} ${4 * zoom}` : link.poor ? `${1.5 * zoom} ${3 * zoom}` : null,
    });
    // A rim in the page's colour shows which of two crossing lines is which.
    const rim = svg("path", { d, stroke: colour("page"), "stroke-width": 6 * zoom, "stroke-opacity": isPale ? 0 : 0.85 });
    const ids = `${a[link.a].id} ${b[link.b].id}`;
    return svg("g", { fill: "none", class: "sw-line", "data-words": ids, "data-points": ids, "data-tip": link.hover }, rim, line);
  });
}

function linkBands({ a, b }, { bands, size }, colour) {
  const [ribbons, labels] = [[], []];
  for (const { d, spans, blocks, hover, label, labelAt } of bands) {
    const words = [a, b].flatMap((own, side) => own.slice(spans[side][0], spans[side][1] + 1));
    const ids = words.map((word) => word.id).join(" ");
    const look = !blocks ? { fill: colour("link"), "fill-opacity": 0.13 } : { fill: colour("band"), "fill-opacity": 0.8, stroke: colour("page") };
    if (words.some((word) => word.marked)) look.stroke = colour("ink");
    const pills = (blocks ?? []).map((box, side) => svg("rect", { ...box, rx: 0.25 * size, fill: colour(`${"ab"[side]}-soft`) }));
    const attributes = { class: blocks ? "sw-band sw-loud" : "sw-band", "data-words": ids, "data-points": ids, "data-tip": hover };
    ribbons.push(svg("g", attributes, svg("path", { d, ...look }), ...pills));
    const small = { "font-size": size > 20 ? size : 13, "font-weight": 600, "text-anchor": "start", "pointer-events": "none" };
    if (blocks && label) labels.push(centred(label, { ...labelAt, ...small, fill: colour("ink") }));
  }
  return [ribbons, labels];
}

kinds.ribbon = {
  draw(stage, chart, figure) {
    const { a, b, links } = chart.content;
    const colour = palette(stage);
    const zoom = slideOf(stage)?.zoom ?? 1;
    const layout = ribbonLayout(chart.content, stage);
    const [bands, labels] = linkBands(chart.content, layout, colour);
    const small = { "font-size": 13, fill: colour("muted") };
    labels.push(...(layout.noteTitles ?? layout.key ?? []).map(({ text, ...place }) => centred(text, { ...small, ...place })));
    const chips = [a, b].flatMap((words, index) => {
      const side = "ab"[index];
      labels.push(centred(side.toUpperCase(), { ...layout.letters[index], "font-weight": 700, "font-size": 16 * zoom, fill: colour(side) }));
      return words.map((word, position) => {
        const [box, own] = [layout.boxes[index][position], links.filter((link) => link[side] === position)];
        const quiet = own.length > 0 && own.every((link) => link.quiet);
        const chip = layout.isProse ? wordInProse(box, side, layout.size, colour) : wordChip({ ...word, quiet }, box, side, layout.size, colour);
        for (const [row, note] of (!layout.isProse && word.notes ? word.notes : []).entries()) {
          labels.push(centred(note, { ...small, fill: colour("ink"), ...layout.noteAt(box, row) }));
        }
        // A word is also lit with its partners.
        const ids = new Set([word.id, ...own.flatMap((link) => [a[link.a].id, b[link.b].id])]);
        const tip = [word.hover, ...own.slice(0, 2).map((link) => link.hover)].filter(Boolean).join("\n");
        const button = figure.isPickable ? { role: "button", "aria-label": `${word.text}, sentence ${side.toUpperCase()}`, "aria-pressed": !!word.marked } : {};
        chip.onclick = () => figure.pick(word.id);
        return fill(chip, { "data-words": [...ids].join(" "), "data-points": word.id, "data-tip": tip, ...button }, []);
      });
    });
    if (figure.isPickable) walkWithArrows(chips, figure.pick);
    const focused = stage.contains(document.activeElement) && document.activeElement.dataset.points;
    const picture = drawing(layout.width, layout.height, colour, ...linkLines(chart.content, layout, zoom, colour), ...bands, ...labels, ...chips);
    stage.replaceChildren(fill(picture, { role: figure.isPickable ? "group" : "img", "aria-label": chart.description }, []));
    chips.find((chip) => chip.dataset.points === focused)?.focus({ preventScroll: true });
  },

  svg: (stage) => markup(stage.querySelector("svg")),
};
