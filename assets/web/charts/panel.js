// A panel of charts: tabs, and for each chart its title, note, table and downloads.

function numbersTable({ columns, rows }) {
  const cell = (tag, value, attributes = {}) => {
    if (typeof value !== "number") return html(tag, attributes, value ?? "");
    return html(tag, { class: "sw-number" }, Number.isInteger(value) ? String(value) : value.toFixed(3));
  };
  const numeric = columns.map((_, column) => rows.some((row) => typeof row[column] === "number"));
  const fractional = columns.map((_, column) => rows.some((row) => typeof row[column] === "number" && row[column] % 1));
  const head = columns.map((title, column) => cell("th", title, { scope: "col", class: numeric[column] ? "sw-number" : null }));
  const body = rows.map((row) =>
    html("tr", {}, ...row.map((value, column) =>
      fractional[column] && typeof value === "number" ? cell("td", value.toFixed(3), { class: "sw-number" }) : cell("td", value))),
  );
  return html("table", { class: "sw-table" }, html("thead", {}, html("tr", {}, ...head)), html("tbody", {}, ...body));
}

function newFigure() {
  const button = (text, attributes) => html("button", { type: "button", ...attributes }, text);
  const parts = {
    title: html("figcaption"),
    stage: html("div", { class: "sw-stage" }),
    controls: html("span", { class: "sw-controls" }),
    note: html("span", { class: "sw-note" }),
    numbers: html("div", { class: "sw-numbers", tabindex: 0, role: "group", hidden: "" }),
    toggle: button("Numbers", { "aria-expanded": false }),
    svg: button("SVG"),
    png: button("PNG"),
  };
  const tools = html("span", { class: "sw-tools" }, parts.toggle, parts.svg, parts.png);
  const footer = html("div", { class: "sw-footer" }, parts.controls, parts.note, tools);
  return Object.assign(html("figure", { class: "sw-chart" }, parts.title, parts.stage, footer, parts.numbers), { parts });
}

// Groups of [text, action, whether it is on]. The buttons are kept, so that the keyboard's focus stays on them.
function setControls(holder, groups) {
  if (String(groups.map((group) => group.length)) !== String([...holder.children].map((group) => group.children.length))) {
    holder.replaceChildren(...groups.map((group) => html("span", {}, ...group.map(() => html("button", { type: "button" })))));
  }
  const buttons = holder.querySelectorAll("button");
  groups.flat().forEach(([textContent, onclick, isOn], place) => {
    fill(Object.assign(buttons[place], { textContent, onclick }), { "aria-pressed": isOn }, []);
  });
}

async function drawFigure(figure, chart, siblings, panel) {
  const { title, stage, controls, note, numbers, toggle } = figure.parts;
  const fillNumbers = () => numbers.replaceChildren(...(numbers.hidden ? [] : [numbersTable(chart.table)]));
  const state = JSON.stringify([chart.kind === "tree" ? siblings : chart, stage.clientWidth, slideOf(stage), getComputedStyle(stage).color]);
  if (figure.state === state) return;
  figure.state = state;
  delete figure.dataset.drawn;
  waitForPointer();
  title.textContent = chart.title;
  title.className = chart.side ? `sw-${chart.side}` : "";
  title.hidden = !chart.title;
  numbers.setAttribute("aria-label", `Numbers: ${chart.description}`);
  fillNumbers();
  toggle.onclick = () => {
    numbers.hidden = !numbers.hidden;
    toggle.setAttribute("aria-expanded", !numbers.hidden);
    fillNumbers();
  };
  for (const format of ["svg", "png"]) {
    figure.parts[format].onclick = () => save(stage, chart, format);
    figure.parts[format].title = `Download as ${format.toUpperCase()}`;
  }
  const remark = await kinds[chart.kind].draw(stage, chart, {
    siblings,
    isBeside: figure.clientWidth < panel.width,
    isPickable: Boolean(panel.onPick),
    pick: (id) => id !== undefined && id !== null && id !== "" && panel.onPick?.(id),
    controls: (groups) => setControls(controls, groups),
    redraw: () => {
      figure.state = null;
      showTip(stage, "");
      refresh(panel);
    },
  });
  showLit(figure);
  note.textContent = [chart.note, remark].filter(Boolean).join(" ");
  figure.dataset.drawn = "true";
}

function drawTabs(panel, tabs) {
  if (panel.tabs.dataset.names !== JSON.stringify(tabs)) {
    panel.tabs.dataset.names = JSON.stringify(tabs);
    panel.active = tabs[0];
    panel.tabs.replaceChildren(...tabs.map((name) => html("button", { type: "button" }, name)));
  }
  panel.tabs.hidden = tabs.length < 2;
  [...panel.tabs.children].forEach((button, index) => {
    button.setAttribute("aria-pressed", tabs[index] === panel.active);
    button.onclick = () => {
      panel.active = tabs[index];
      refresh(panel);
    };
  });
}

// A folded panel is not drawn until it is opened.
function drawFold(panel) {
  const label = panel.charts[0]?.folded;
  Object.assign(panel.fold, { hidden: !label, textContent: label ?? "" });
  panel.fold.setAttribute("aria-expanded", Boolean(panel.isOpened));
  panel.grid.hidden = Boolean(label) && !panel.isOpened;
  panel.tabs.hidden ||= panel.grid.hidden;
  panel.fold.onclick = () => {
    panel.isOpened = !panel.isOpened;
    refresh(panel);
  };
}

async function drawPanel(panel) {
  drawFold(panel);
  panel.width = panel.grid.clientWidth;
  if (!panel.width) return;
  drawTabs(panel, [...new Set(panel.charts.map((chart) => chart.tab))]);
  const shown = panel.charts.filter((chart) => chart.tab === panel.active);
  const identity = (chart) => `${chart.kind} ${chart.name}`;
  if (shown.map(identity).join() !== [...panel.grid.children].map((figure) => figure.identity).join()) {
    release(panel);
    panel.grid.replaceChildren(
      ...shown.map((chart) => {
        const figure = Object.assign(newFigure(), { identity: identity(chart), kind: kinds[chart.kind] });
        figure.dataset.chart = chart.name;
        return figure;
      }),
    );
  }
  const figures = [...panel.grid.children];
  const share = (isShared) => figures.forEach((figure, index) => figure.classList.toggle("sw-half", shown[index].half && isShared));
  share(true);
  share(!figures.some((figure) => figure.clientWidth < panel.width && figure.kind.needsRow?.(figure.parts.stage, shown)));
  await Promise.all(figures.map((figure, index) => drawFigure(figure, shown[index], shown, panel)));
}

function release(panel) {
  for (const figure of panel.grid.children) figure.kind.release?.(figure.parts.stage);
}

// Draws queue up, so that a slow one cannot finish after a newer one.
function refresh(panel) {
  const frame = panel.grid.parentElement;
  frame.setAttribute("aria-busy", "true");
  const drawn = panel.queue
    .then(() => drawPanel(panel))
    .catch((error) => reportError(error))
    .then(() => panel.queue === drawn && frame.removeAttribute("aria-busy"));
  panel.queue = drawn;
  return drawn;
}

function show(host, charts, onPick) {
  if (!host.panel) {
    const [tabs, grid] = [html("div", { class: "sw-tabs", hidden: "" }), html("div", { class: "sw-grid" })];
    const fold = html("button", { type: "button", class: "sw-fold", hidden: "" });
    const panel = { fold, tabs, grid, queue: document.fonts.ready };
    panel.watcher = new ResizeObserver(() => (grid.clientWidth !== panel.width || slideOf(grid)) && refresh(panel));
    panel.watcher.observe(grid);
    host.append(html("div", { class: "sw-panel" }, fold, tabs, grid));
    host.panel = panel;
  }
  return refresh(Object.assign(host.panel, { charts, onPick }));
}

function remove(host) {
  showTip(host, "");
  if (!host.panel) return;
  host.panel.watcher.disconnect();
  release(host.panel);
  host.panel.grid.parentElement.remove();
  host.panel = null;
}

// A link to a step scrolls there without touching the address, which describes the view.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.(".sw-jump a");
  const target = link && document.getElementById(link.hash.slice(1));
  if (!target) return;
  event.preventDefault();
  target.scrollIntoView({ block: "start" });
  target.focus({ preventScroll: true });
});

window.synwmdCharts = { show, remove, standalone };
