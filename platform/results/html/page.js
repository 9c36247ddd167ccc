const CONTROLS = ["x", "x-log", "y", "y-log", "colour", "show", "filter"];
const valueProperty = (id) => (byId(id).type === "checkbox" ? "checked" : "value");

const state = { visible: [], selected: null, page: 0, sort: "standing", order: 1 };
const chart = createScatter(select);
const lastRegion = (field) => `${energyRegion}.${field}`;
const known = (names) => [...new Set(names)].filter((name) => columnsByName.has(name));
const headline = known([
  ...report.objectives.map(({ field }) => field), ...report.requirements.map(({ field }) => field),
  lastRegion("energy_nj"), lastRegion("latency_us"), "area_ge", "failure_per_message",
  "security_bits"]);

function filterAndSort() {
  const { test, notes } = parseFilter(byId("filter").value);
  byId("filter-note").textContent = notes.join("\n");
  const first = report.objectives[0]?.field;
  state.visible = rows.filter((row) => VIEWS[byId("show").value](row) && test(row))
    .map((row) => ({ row, key: sortKey(row, state.sort), tie: first ? -direction(first) * comparable(row, first) : 0 }))
    .sort((a, b) => (a.key === null) - (b.key === null) || state.order * compare(a.key, b.key) || compare(a.tie, b.tie))
    .map(({ row }) => row);
  state.page = 0;
}

// The view is kept in the page's address, so that Back, a reload and a bookmark all return to it.
function remember() {
  const view = {
    ...Object.fromEntries(CONTROLS.map((id) => [id, byId(id)[valueProperty(id)]])),
    sort: state.sort, order: state.order, page: state.page, selected: state.selected.index,
    ticked: rows.filter((row) => row.ticked).map((row) => row.index).join("."),
  };
  history.replaceState(null, "", `#${new URLSearchParams(view)}`);
}

// The address may be that of an earlier report, so what does not fit this one is passed over.
function recall() {
  const view = new URLSearchParams(location.hash.slice(1));
  for (const id of CONTROLS.filter((name) => view.has(name))) {
    const [control, value] = [byId(id), view.get(id)];
    if (control.options && ![...control.options].some((choice) => choice.value === value)) continue;
    control[valueProperty(id)] = control.type === "checkbox" ? value === "true" : value;
  }
  const ticked = new Set(view.get("ticked")?.split("."));
  for (const row of rows) row.ticked = ticked.has(String(row.index));
  const sort = view.get("sort");
  state.sort = columnsByName.has(sort) || Object.hasOwn(DERIVED, sort) ? sort : "standing";
  state.order = view.get("order") === "-1" ? -1 : 1;
  filterAndSort();
  const page = Number.parseInt(view.get("page"), 10);
  if (page > 0 && page * PAGE_ROWS < state.visible.length) state.page = page;
  state.selected = rows[Number.parseInt(view.get("selected"), 10)] ?? state.visible[0] ?? rows[0];
  drawDetail(state.selected);
  drawScatter(chart, state.visible, state.selected);
  drawTable();
}

function draw() {
  drawScatter(chart, state.visible, state.selected);
  drawTable();
  remember();
}

function sortBy(name) {
  Object.assign(state, { sort: name, order: state.sort === name ? -state.order : 1 });
  filterAndSort();
  drawTable();
  remember();
}

function turnPage(step) {
  state.page += step;
  drawTable();
  remember();
}

function select(row) {
  state.selected = row;
  drawDetail(row);
  drawScatter(chart, state.visible, row);
  markSelected();
  remember();
}

// Figures that span decades are clearer on a logarithmic scale.
function chooseScale(id) {
  const name = byId(id).value;
  const logs = rows.filter((row) => cell(row, name) !== null).map((row) => log10Of(row, name));
  const finite = logs.filter(Number.isFinite).sort(compare);
  const allDrawn = finite.length === logs.length || isRate(name);
  byId(`${id}-log`).checked = allDrawn && finite.at(-1) - finite[0] > Math.log10(20);
}

function drawHeader() {
  const count = (...standings) => rows.filter((row) => standings.includes(row.standing)).length;
  const counts = [[count("front"), "on the Pareto front"], [count("front", "feasible"), "feasible"],
                  ...["infeasible", "invalid", "failed"].map((name) => [count(name), name])];
  const parts = counts.filter(([number]) => number).map(([number, name]) => `${formatted(number)} ${name}`);
  document.title = byId("title").textContent = report.title;
  const designs = `${formatted(rows.length)} ${hasPeriods ? "point" : "design"}${rows.length === 1 ? "" : "s"}`;
  byId("summary").textContent = `${designs}${parts.length ? ": " : ""}${parts.join(", ")}.`;
  byId("criteria").append(
    ...report.objectives.map(({ field, maximize }) => element("li", {}, `${maximize ? "maximize" : "minimize"} ${field}`)),
    ...report.front_per.map((field) => element("li", {}, `a front for each ${field}`)),
    ...report.requirements.map(({ text, removed }) => element("li", {}, `${text} removes ${formatted(removed)}`)));
  byId("version").textContent = `Made by ringvp ${report.version}.`;
}

function setUpControls() {
  const groups = new Map();
  for (const column of columns.filter(({ text, flag }) => !text && !flag)) {
    if (column.component && !headline.includes(column.name)) continue;
    const label = column.region ?? (column.key ? "Design keys" : "The design");
    if (!groups.has(label)) groups.set(label, []);
    groups.get(label).push(column.name);
  }
  // Figures of two schemes, such as decrypt's and sign's, have no point in common.
  const has = (row, name) => Number.isFinite(comparable(row, name));
  const sharesRows = (name) => rows.some((row) => has(row, headline[0]) && has(row, name));
  const axes = [headline[0], headline.slice(1).find(sharesRows) ?? headline[1]];
  ["y", "x"].forEach((id, i) => {
    byId(id).append(...[...groups].map(([label, names]) => element("optgroup", { label }, ...names.map((name) => option(name)))));
    byId(id).value = id === "x" && hasPeriods ? "period_s" : axes[i] ?? byId(id).value;
    chooseScale(id);
    byId(id).onchange = () => { chooseScale(id); draw(); };
    byId(`${id}-log`).onchange = draw;
  });

  const keys = columns.filter(({ key }) => key).map(({ name }) => name);
  const kinds = report.swept.length ? [] : ["multiplier.kind"];
  const groupings = known([...kinds, "name", ...report.swept, ...keys]).filter(varies);
  byId("colour").append(...(groupings.length ? groupings : ["name"]).map((name) => option(name)));
  byId("colour").onchange = draw;
  byId("show").append(...Object.keys(VIEWS).map((name) => option(name)));
  byId("show").onchange = byId("filter").oninput = () => { filterAndSort(); draw(); };
  byId("previous").onclick = () => turnPage(-1);
  byId("next").onclick = () => turnPage(1);
  byId("detail").onkeydown = ({ key }) => {
    if (key === "Escape") (tableLines().find((line) => line.row === state.selected) ?? byId("filter")).focus();
  };
}

drawHeader();
setUpControls();
recall();
window.onhashchange = recall;
