// A confusion matrix. It is a table, and each count is a button that opens its pairs.
export default function ({ data, parentElement, setTriggerValue }) {
  const { raters, rows, columns, counts, opened } = JSON.parse(data.matrix);
  const most = Math.max(...counts.flat());
  const cell = (count, row, column) =>
    html("td", { class: rows[row] === columns[column] ? "sw-alike" : null, style: `--sw-share: ${Math.round((40 * count) / most)}%` },
      count ? html("button", {
        type: "button", "data-cell": `${row},${column}`, "aria-pressed": String(opened) === `${row},${column}`,
        "aria-label": `${raters[0]}: ${rows[row]}. ${raters[1]}: ${columns[column]}. Open ${count} ${count === 1 ? "pair" : "pairs"}`,
        onclick: () => setTriggerValue("picked", [row, column]),
      }, count.toLocaleString("en")) : "0");
  const head = (text, attributes) => html("th", { class: "sw-typed", ...attributes }, text);
  const table = html("table", {},
    html("thead", {},
      html("tr", {}, html("td"), head(raters[1], { colspan: columns.length, scope: "colgroup", class: "sw-typed sw-rater" })),
      html("tr", {}, head(raters[0], { scope: "col", class: "sw-typed sw-rater" }), columns.map((title) => head(title, { scope: "col" })))),
    html("tbody", {}, counts.map((line, row) => html("tr", {}, head(rows[row], { scope: "row" }), line.map((count, column) => cell(count, row, column))))));
  const focused = parentElement.querySelector(":focus")?.dataset.cell;
  parentElement.querySelector(".sw-matrix")?.remove();
  parentElement.append(html("div", { class: "sw-matrix sw-scroll", role: "group", tabindex: 0, "aria-label": "Confusion matrix" }, table));
  parentElement.querySelector(`[data-cell="${focused}"]`)?.focus();
}
