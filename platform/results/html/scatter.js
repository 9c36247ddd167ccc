const PALETTE = ["#0b63b6", "#e07b00", "#1a9560", "#c93a56", "#8357c5", "#00a0b5", "#8c6239",
                 "#d45bb6", "#7d8c00", "#4d5b6b"];

// The points that no other beats on both axes, from the best x on.
function tradeOff(points, x, y) {
  const [right, up] = [direction(x), direction(y)];
  const best = [];
  for (const point of [...points].sort((a, b) => right * (b.x - a.x) || up * (b.y - a.y))) {
    if (best.length === 0 || up * (point.y - best.at(-1).y) > 0) best.push(point);
  }
  return best;
}

// A ramp for numbers, whose order means something, and distinct hues for words.
function colours(name) {
  const values = [...new Set(rows.map((row) => cell(row, name)))];
  const ordered = !columnsByName.get(name)?.text && values.length > 4;
  if (ordered) values.sort((a, b) => a - b);
  return new Map(values.map((value, i) => {
    const share = i / (values.length - 1);
    return [value, ordered ? `hsl(${270 - 245 * share}, 70%, ${38 + 8 * share}%)`
                           : PALETTE[i % PALETTE.length]];
  }));
}

function pointSets(points, colourBy) {
  const size = points.length > 2000 ? 2 : 3.5;
  const sets = new Map([...colours(colourBy)].map(([value, colour]) => [value, {
    label: value === null ? "none" : String(value), data: [], order: 2,
    backgroundColor: colour, borderColor: colour, pointBorderWidth: 0, pointRadius: size,
  }]));
  const infeasible = { label: "infeasible", data: [], order: 4, backgroundColor: "#c9cfd7",
                       pointBorderWidth: 0, pointRadius: size - 0.5 };
  const front = { label: "Pareto front", data: [], order: 1, backgroundColor: "transparent",
                  borderColor: "#1c2430", pointBorderWidth: 1.5, pointRadius: size + 3 };
  for (const point of points) {
    (point.row.standing === "infeasible" ? infeasible : sets.get(cell(point.row, colourBy))).data.push(point);
    if (point.row.standing === "front") front.data.push(point);
  }
  return [...sets.values(), infeasible, front].filter((set) => set.data.length !== 0);
}

// Names each point of a small plot, where there is room.
const pointNames = {
  id: "pointNames",
  afterDatasetsDraw({ ctx, data, scales, chartArea }) {
    if (report.swept.length !== 0 || rows.length > 40) return;
    const points = data.datasets.flatMap((set) => set.data);
    const pixels = (point) => [scales.x.getPixelForValue(point.x), scales.y.getPixelForValue(point.y)];
    const taken = points.map(pixels).map(([x, y]) => ({ left: x - 4, right: x + 4, y }));
    Object.assign(ctx, { font: `11px ${Chart.defaults.font.family}`, fillStyle: "#5f6b7a", textAlign: "left" });
    for (const point of points) {
      const text = cell(point.row, "name");
      const { width } = ctx.measureText(text);
      const [x, y] = pixels(point);
      const isFree = (left) => left + width < chartArea.right &&
        taken.every((box) => Math.abs(box.y - y) > 11 || left > box.right || left + width < box.left);
      const left = [x + 13, x - 13 - width].find(isFree);
      if (left === undefined || taken.some((box) => box.row === point.row)) continue;
      taken.push({ row: point.row, left, right: left + width, y });
      ctx.fillText(text, left, y + 4);
    }
  },
};

// A logarithmic axis cannot reach the smallest rates, so their exponents go on a linear one.
function axisFor(id) {
  const [name, logarithmic] = [byId(id).value, byId(`${id}-log`).checked];
  const byExponent = logarithmic && isRate(name);
  const position = (row) => {
    const value = cell(row, name);
    if (value === null || (logarithmic && !Number.isFinite(log10Of(row, name)))) return null;
    return byExponent ? log10Of(row, name) : value;
  };
  return { name, logarithmic: logarithmic && !byExponent, byExponent, position };
}

const MARGIN = 0.04;

function scaleFor({ name, logarithmic, byExponent }, values) {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  // The margin must not cross 0, since no size is below it and no rate's exponent above it.
  const margin = MARGIN * (most - least);
  const linear = { grace: `${100 * MARGIN}%`, ...(least >= 0 && least <= margin && !byExponent ? { min: 0 } : {}),
                   ...(byExponent && most >= -margin ? { max: 0 } : {}) };
  const isRound = (value) => /^[125]e/.test(Number(value.toPrecision(9)).toExponential());
  return {
    type: logarithmic ? "logarithmic" : "linear",
    ...(logarithmic && most > 0 ? { min: least / 1.5, max: most * 1.5 } : linear),
    title: { display: true, text: name },
    grid: { color: "#edf0f3" },
    afterBuildTicks: (scale) => {
      if (logarithmic && scale.max > 20 * scale.min) scale.ticks = scale.ticks.filter(({ value }) => isRound(value));
    },
    ticks: { callback: byExponent ? powerOfTen : formatted, maxRotation: 0, autoSkipPadding: 16 },
  };
}

function createScatter(onSelect) {
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const describe = ({ raw: { row } }) => ["x", "y"].map((id) => `${byId(id).value}: ${shown(row, byId(id).value)}`);
  return new Chart(byId("scatter"), {
    type: "scatter",
    data: { datasets: [] },
    plugins: [pointNames],
    options: {
      animation: false,
      maintainAspectRatio: false,
      layout: { padding: 10 },
      // Without this, a large ring would take the clicks that are meant for a point inside it.
      interaction: { mode: "nearest", intersect: false, axis: "xy" },
      onClick: (_, [hit], chart) => hit && onSelect(chart.data.datasets[hit.datasetIndex].data[hit.index].row),
      plugins: {
        legend: {
          position: "right",
          labels: { usePointStyle: true, boxWidth: 8, boxHeight: 8, filter: ({ text }) => text },
        },
        tooltip: {
          displayColors: false,
          filter: (_, index) => index === 0,
          callbacks: { title: ([item]) => item && labelOf(item.raw.row), label: describe },
        },
      },
    },
  });
}

function drawScatter(chart, visible, selected) {
  const [x, y] = [axisFor("x"), axisFor("y")];
  const simulated = visible.filter((row) => cell(row, "status") === "ok");
  const points = simulated.map((row) => ({ x: x.position(row), y: y.position(row), row }))
    .filter((point) => point.x !== null && point.y !== null);
  const line = tradeOff(points.filter(({ row }) => row.standing !== "infeasible"), x.name, y.name);

  chart.data.datasets = [
    ...pointSets(points, byId("colour").value),
    { label: "", data: line, order: 3, showLine: true, stepped: "before", pointRadius: 0,
      borderColor: "#1c2430", borderWidth: 1, borderDash: [4, 3] },
    { label: "", data: points.filter(({ row }) => row === selected), order: 0, pointRadius: 11,
      pointHoverRadius: 11, backgroundColor: "transparent", borderColor: "#c93a56", pointBorderWidth: 2 },
  ].map((set) => ({ clip: false, ...set }));
  chart.options.scales = { x: scaleFor(x, points.map((point) => point.x)),
                           y: scaleFor(y, points.map((point) => point.y)) };
  chart.update();

  const hidden = simulated.length - points.length;
  byId("plot-note").textContent =
    (line.length > 1 ? "The dashed line joins the best trade-offs between these two axes. " : "") +
    "Click a point or a row for its details." +
    (hidden ? ` ${formatted(hidden)} with no value on these scales are not drawn.` : "");
}
