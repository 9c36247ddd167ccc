// The report's data, and how to read and show it. A row's cells are in the order of `columns`; a
// text cell is an index into `texts`, and trailing cells may be missing.
const report = JSON.parse(document.getElementById("data").textContent);
const columns = report.columns.map((column, index) => ({ ...column, index }));
const columnsByName = new Map(columns.map((column) => [column.name, column]));
const byId = (id) => document.getElementById(id);

function cell(row, name) {
  const column = columnsByName.get(name);
  const value = column ? row.cells[column.index] ?? null : null;
  return typeof value === "number" && column.text ? report.texts[value] : value;
}

function standing(row) {
  if (cell(row, "status") !== "ok") return cell(row, "status");
  if (cell(row, "pareto")) return "front";
  return { true: "feasible", false: "infeasible", null: "ok" }[cell(row, "feasible")];
}

const rows = report.rows.map((row, index) => ({ ...row, index, standing: standing(row) }));
const regions = [...new Set(columns.map((column) => column.region).filter((name) => name))];
const varies = (name) => rows.some((row) => cell(row, name) !== cell(rows[0], name));
const settingsOf = (row) => report.texts[row.settings];
const hasPeriods = report.swept.includes("period_s");
const periodOf = (row) => (hasPeriods ? `period_s=${cell(row, "period_s")}` : "");
const labelOf = (row) => [cell(row, "name"), settingsOf(row), periodOf(row)].filter(Boolean).join(" ");

const textsAt = (indices) => indices.map((index) => report.texts[index]);
const isRate = (name) => name.startsWith("failure_per_");

// A rate too small for a double is still known by its logarithm. A design that cannot fail has -∞.
function log10Rate(row, name) {
  const [rate, log2] = [cell(row, name), cell(row, `log2_${name}`)];
  if (rate === null) return null;
  return rate > 0 || log2 === null ? Math.log10(rate) : log2 * Math.log10(2);
}

// A value that orders the rows as the column does.
const comparable = (row, name) => (isRate(name) ? log10Rate(row, name) : cell(row, name));
const log10Of = (row, name) => (isRate(name) ? log10Rate(row, name) : Math.log10(cell(row, name)));
const compare = (a, b) => (a > b) - (a < b);

// 1 if more is better, -1 if less is.
function direction(name) {
  const objective = report.objectives.find(({ field }) => field === name);
  if (objective) return objective.maximize ? 1 : -1;
  return /_per_s$|_days$|security_bits$|^attacks\.|sieve_bits$|block_size$|category$|fmax_mhz$|^message_bits$/.test(name) ? 1 : -1;
}

const wholeFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
function formatted(value) {
  if (value === null) return "–";
  if (typeof value !== "number") return String(value);
  const size = Math.abs(value);
  if (size >= 1000) return wholeFormat.format(value);
  if (size !== 0 && size < 0.001) return value.toExponential(1);
  return String(Number(value.toPrecision(4)));
}

const percentage = (share) => (share === null ? formatted(share) : `${Math.round(100 * share)}%`);

function powerOfTen(log10) {
  if (log10 > -300) return formatted(10 ** log10);
  const exponent = Math.floor(log10 - Math.log10(0.995));
  return `${(10 ** (log10 - exponent)).toFixed(1)}e${exponent}`;
}

function shown(row, name) {
  const value = cell(row, name);
  if (value !== null && columnsByName.get(name).key) return String(value);
  if (name.endsWith("estimated_share")) return percentage(value);
  const underflows = value === 0 && isRate(name) && log10Rate(row, name) > -Infinity;
  return underflows ? powerOfTen(log10Rate(row, name)) : formatted(value);
}

// Children are nodes or plain text, never markup.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const option = (value, text = value) => element("option", { value }, text);
