const REGION_FIGURES = ["count", "cycles", "core_cycles", "latency_us", "kbit_per_s", "energy_nj",
                        "estimated_share", "wake_nj", "average_uw", "average_estimated_share",
                        "battery_days"];
const ROW_FIGURES = ["area_ge", "fmax_mhz", "cpu_fmax_mhz", "clock_limit_mhz", "corner.volts",
                     "corner.celsius", "idle_uw", "sleep_uw", "failure_per_message",
                     "security_bits", "attacks.primal", "attacks.decoding", "attacks.dual",
                     "attacks.dual_hybrid", "quantum_security_bits", "security_notion",
                     "security_category", "public_key_bytes", "ciphertext_bytes", "signature_bytes"];
const regionsOf = (row) => regions.filter((region) => cell(row, `${region}.count`) !== null);
// Where the rows have different operations, the page opens on one that they share.
const isShared = (region) => rows.every((row) => cell(row, "status") !== "ok" || regionsOf(row).includes(region));
let energyRegion = columnsByName.get(report.objectives[0]?.field)?.region ?? regions.findLast(isShared) ?? regions.at(-1);

// The first column is text, and the others are numbers.
function figureTable(head, body) {
  const line = (tag) => (texts) =>
    element("tr", {}, ...texts.map((text, i) => element(tag, { className: i ? "number" : "" }, text)));
  return element("table", {}, ...(head ? [line("th")(head)] : []), ...body.map(line("td")));
}

function regionTable(row) {
  const own = regionsOf(row);
  const has = (field) => own.some((region) => cell(row, `${region}.${field}`) !== null);
  return element("div", { className: "scroll" }, figureTable(["", ...own], REGION_FIGURES.filter(has)
    .map((field) => [field, ...own.map((region) => shown(row, `${region}.${field}`))])));
}

function componentTable(row, region) {
  const figure = (component, field) => cell(row, `${region}.components.${component}.${field}`);
  const components = report.components.filter((component) => figure(component, "energy_nj"));
  const most = Math.max(...components.map((component) => figure(component, "energy_nj")));
  const table = figureTable(["", "", "nJ", "GE", "basis", "within"], components.map((component) => {
    const energy = figure(component, "energy_nj");
    const bar = element("div", { className: "bar" });
    bar.style.width = `${100 * energy / most}%`;
    return [component, bar, ...[energy, figure(component, "area_ge"), figure(component, "basis")].map(formatted),
            percentage(figure(component, "error_bound"))];
  }));
  return Object.assign(table, { id: "components" });
}

function designFile(row) {
  const tables = new Map();
  for (const { name } of columns.filter((column) => column.key && cell(row, column.name) !== null)) {
    const [, table, key] = name.match(/^(block\.\w+|\w+)\.(.*)/);
    tables.set(table, `${tables.get(table) ?? `[${table}]\n`}${key} = ${JSON.stringify(cell(row, name))}\n`);
  }
  return [...tables.values()].join("\n");
}

function figureSections(row) {
  const own = regionsOf(row);
  const choice = element("select", { id: "region", ariaLabel: "Region" }, ...own.map((name) => option(name)));
  choice.value = own.includes(energyRegion) ? energyRegion : own.at(-1);
  choice.onchange = () => {
    energyRegion = choice.value;
    byId("components").replaceWith(componentTable(row, choice.value));
  };
  return [
    element("h3", {}, "Each execution"), regionTable(row),
    element("h3", {}, "Energy by component", choice), componentTable(row, choice.value),
    element("h3", {}, "The design"), figureTable(null, ROW_FIGURES.map((name) => [name, shown(row, name)])),
  ];
}

// Where the browser gives no clipboard, the text is left selected.
function copyable(title, id, text) {
  const block = element("pre", { id }, text);
  const button = element("button", { id: `copy-${id}`, ariaLive: "polite", title: `Copy the ${title.toLowerCase()}` }, "Copy");
  button.onclick = async () => {
    getSelection().selectAllChildren(block);
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Press Ctrl-C";
    }
  };
  button.onblur = () => { button.textContent = "Copy"; };
  return [element("h3", {}, title, button), block];
}

function listed(title, id, indices) {
  if (indices.length === 0) return [];
  return [element("h3", {}, title), element("ul", { id }, ...textsAt(indices).map((text) => element("li", {}, text)))];
}

function drawDetail(row) {
  const reason = cell(row, "reason");
  // An invalid row has only its settings, which alone would be another design.
  const file = cell(row, "status") === "invalid" ? "" : designFile(row);
  byId("detail").replaceChildren(
    element("h2", {}, cell(row, "name")),
    element("p", {}, `${settingsOf(row)} ${periodOf(row)}`.trim()),
    element("p", { className: "note", id: "standing" }, [
      row.standing === "front" ? "on the Pareto front" : row.standing, reason].filter((text) => text).join(": ")),
    ...listed("Requirements that it misses", "unmet", row.unmet),
    ...(cell(row, "status") === "ok" ? figureSections(row) : []),
    ...listed("Warnings", "warnings", row.warnings),
    ...copyable("Command", "command", row.command),
    ...(file ? copyable("Design file", "design-file", file) : []),
  );
  byId("detail").scrollTop = 0;
}
