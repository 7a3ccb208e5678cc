/* global echarts */
// Turns the panels of Panel.java into ECharts options. Formatters are functions, as ECharts reads a string as a template.

/** @typedef {Record<string, any>} Json */

// Okabe and Ito's colours first, which colour-blind readers can tell apart.
const COLOURS = [
  ...["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"],
  ...["#332288", "#999933", "#882255", "#44aa99", "#661100", "#777777"],
];
const NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const EDGE = { axisLine: { onZero: false }, axisLabel: { hideOverlap: true } };

/** Java writes NaN and the infinities as strings. @param {unknown} value */
const finite = (value) => (typeof value === "number" ? value : null);

/** @param {string} tag @param {string} text */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {Json[]} items @returns {{name: string, color: string, members: Json[]}[]} */
function groups(items) {
  return [...new Set(items.map(({ group }) => group))].map((name, i) => ({
    name,
    color: COLOURS[i % COLOURS.length],
    members: items.filter(({ group }) => group === name),
  }));
}

/** @param {string} name @param {number} nameGap @param {Json} [more] */
const axis = (name, nameGap, more) => ({ type: "value", scale: true, name, nameGap, nameLocation: "middle", ...more });

/** @param {unknown} xAxis */
const rule = (xAxis) => ({
  type: "line",
  markLine: { silent: true, symbol: "none", label: { show: false }, lineStyle: { color: "#475263" }, data: [{ xAxis }] },
});

/** What the tooltip says of a point, row or dot. @param {Json} item */
function describe({ group, label, x, y, value, low, high }) {
  const place = [x, y, value].filter((part) => part !== undefined && part !== "NaN");
  const figures = place.map((part) => (typeof part === "number" ? NUMBER.format(part) : part)).join(", ");
  const interval = finite(low) === null ? "" : ` (${NUMBER.format(low)} to ${NUMBER.format(high)})`;
  return [group, label, figures + interval].filter(Boolean).join(" · ");
}

/** @param {Json} panel */
function lines({ points, xTitle, yTitle, mark }) {
  const series = groups(points).flatMap(({ name, color, members }) => {
    const line = { type: "line", name, color, symbol: "none" };
    // ECharts stacks values of one sign only, so a band is a polygon.
    const banded = members.filter(({ low, high }) => finite(low) !== null && finite(high) !== null);
    const outline = [...banded.map(({ x, low }) => [x, low]), ...banded.map(({ x, high }) => [x, high]).reverse()];
    const alone = (/** @type {number} */ i) => finite(members[i - 1]?.y) === null && finite(members[i + 1]?.y) === null;
    return [
      // Unseen: it makes the axes hold the band.
      { ...line, silent: true, lineStyle: { opacity: 0 }, data: outline },
      {
        type: "custom",
        name,
        color,
        silent: true,
        clip: true,
        data: outline.slice(0, 1),
        renderItem: (/** @type {Json} */ _, /** @type {Json} */ api) => ({
          type: "polygon",
          shape: { points: outline.map((corner) => api.coord(corner)) },
          style: { fill: color, opacity: 0.18 },
        }),
      },
      {
        ...line,
        lineStyle: { width: 1.5 },
        showAllSymbol: true,
        symbol: "circle",
        symbolSize: (/** @type {Json} */ _, /** @type {Json} */ { dataIndex }) => (alone(dataIndex) ? 4 : 0),
        data: members.map((item) => ({ value: [item.x, finite(item.y)], item })),
      },
    ];
  });
  return {
    xAxis: axis(xTitle, 28, { ...EDGE, type: typeof points[0]?.x === "string" ? "time" : "value" }),
    yAxis: axis(yTitle, 60, EDGE),
    series: mark === undefined ? series : [...series, rule(mark)],
    trigger: "axis",
    items: points,
    height: 320,
  };
}

/** The axes of a chart with a row for each label. @param {Json} panel @param {number} rowHeight @param {Json} range */
function rowChart({ rows, axisTitle }, rowHeight, range) {
  const labels = [...new Set(rows.map((/** @type {Json} */ { label }) => label))];
  const axisLabel = { interval: 0, width: 240, overflow: "truncate" };
  return {
    xAxis: axis(axisTitle, 28, range),
    yAxis: { type: "category", inverse: true, data: labels, axisLabel, axisLine: { onZero: false } },
    items: rows,
    height: 90 + rows.length * rowHeight,
    labels,
    sideBySide: labels.length < rows.length,
  };
}

/** @param {Json} panel */
function intervals(panel) {
  const chart = rowChart(panel, 22, {});
  const all = groups(panel.rows);
  const series = all.map(({ name, color, members }, index) => ({
    type: "custom",
    name,
    color,
    encode: { x: [1, 2, 3, 4], y: 0 },
    data: members
      .filter(({ value }) => finite(value) !== null)
      .map((item) => {
        const ends = [finite(item.low) ?? item.value, finite(item.high) ?? item.value];
        return { value: [chart.labels.indexOf(item.label), item.value, ...ends, panel.reference], item };
      }),
    renderItem: (/** @type {Json} */ _, /** @type {Json} */ api) => {
      const [[cx, middle], [x1], [x2]] = [1, 2, 3].map((i) => api.coord([api.value(i), api.value(0)]));
      const cy = middle + (chart.sideBySide ? (index - (all.length - 1) / 2) * 12 : 0);
      const children = [
        { type: "line", shape: { x1, x2, y1: cy, y2: cy }, style: { stroke: color, lineWidth: 2 } },
        { type: "circle", shape: { cx, cy, r: 4.5 }, style: { fill: color } },
      ];
      return { type: "group", children };
    },
  }));
  return { ...chart, series: [...series, rule(panel.reference)] };
}

/** @param {Json} panel */
function bars(panel) {
  const chart = rowChart(panel, 20, { scale: false });
  const series = groups(panel.rows).map(({ name, color, members }) => ({
    type: "bar",
    name,
    color,
    barGap: chart.sideBySide ? "10%" : "-100%",
    data: members.map((item) => ({ value: [finite(item.value), chart.labels.indexOf(item.label)], item })),
  }));
  return { ...chart, series };
}

/** @param {Json} panel */
function scatter({ dots, xTitle, yTitle }) {
  const series = groups(dots).map(({ name, color, members }) => ({
    type: "scatter",
    name,
    color,
    symbolSize: dots.length > 1000 ? 4 : 8,
    label: { position: "right", formatter: (/** @type {Json} */ { data }) => data.item.label },
    labelLayout: { hideOverlap: true },
    data: members.map((item) => ({ value: [finite(item.x), finite(item.y)], label: { show: !!item.label }, item })),
  }));
  return { xAxis: axis(xTitle, 28, EDGE), yAxis: axis(yTitle, 60, EDGE), series, items: dots, height: 560 };
}

/** @param {Json} panel */
function draw(panel) {
  /** @type {Record<string, (panel: Json) => Json>} */
  const kinds = { Lines: lines, Intervals: intervals, Bars: bars, Scatter: scatter };
  const { xAxis, yAxis, series, items, height, trigger = "item" } = kinds[panel.kind](panel);
  const box = element("div", "");
  box.style.height = `${height}px`;
  box.setAttribute("role", "img");
  box.setAttribute("aria-label", panel.title);
  document.body.append(element("h2", panel.title), box);

  const formatter = (/** @type {Json | Json[]} */ pointed) => {
    const list = element("div", "");
    const shown = [pointed].flat().filter(({ data }) => data?.item);
    list.append(...shown.map(({ data }) => element("div", describe(data.item))));
    return list;
  };
  const byRows = yAxis.type === "category";
  const zoom = byRows ? {} : { dataZoom: { filterMode: "none" } };
  const keyed = groups(items).filter(({ name }) => name);
  const chart = echarts.init(box);
  chart.setOption({
    animation: false,
    backgroundColor: "#fff",
    grid: { left: byRows ? 10 : 80, right: 50, top: 40, bottom: byRows ? 30 : 45, containLabel: byRows },
    legend: { type: "scroll", icon: "circle", top: 6, right: 110, data: keyed.map(({ name }) => name) },
    toolbox: { feature: { ...zoom, saveAsImage: { name: "plot", pixelRatio: 3 } } },
    tooltip: { trigger, formatter, confine: true },
    xAxis,
    yAxis,
    series,
  });
  addEventListener("resize", () => chart.resize());
}

const plot = JSON.parse(document.getElementById("plot")?.textContent ?? "");
document.title = plot.title;
document.body.append(element("h1", plot.title), ...plot.notes.map((/** @type {string} */ note) => element("p", note)));
plot.panels.forEach(draw);
