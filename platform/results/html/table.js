// The table. Selecting a row rebuilds nothing, so that the keyboard's focus stays where it is.
const PAGE_ROWS = 100;
// Columns that are made from a row, and are not among its cells.
const DERIVED = {
  standing: { text: (row) => row.standing, key: (row) => STANDINGS.indexOf(row.standing),
              title: (row) => cell(row, "reason") ?? "" },
  unmet: { text: (row) => textsAt(row.unmet).join("; "), key: (row) => textsAt(row.unmet).join() || null },
  warnings: { text: (row) => (row.warnings.length ? `⚠ ${row.warnings.length}` : ""),
              key: (row) => row.warnings.length, title: (row) => textsAt(row.warnings).join("\n") },
};
const sortKey = (row, name) => (Object.hasOwn(DERIVED, name) ? DERIVED[name].key(row) : comparable(row, name));
const classOf = (name) => (Object.hasOwn(DERIVED, name) ? name : columnsByName.get(name).text ? "" : "number");
const tableLines = () => [...byId("rows").tBodies[0].rows];

function headerCell(name) {
  // A long name may break after a dot or an underscore.
  const label = name.split(/(?<=.{6}[._])/).flatMap((part) => [part, element("wbr")]);
  const header = element("th", { className: classOf(name) }, element("button", { name, onclick: () => {
    sortBy(name);
    [...byId("rows").tHead.querySelectorAll("button")].find((button) => button.name === name).focus();
  } }, ...label));
  if (state.sort === name) header.setAttribute("aria-sort", state.order > 0 ? "ascending" : "descending");
  return header;
}

function onTableKey(event, row, line) {
  const lines = tableLines();
  const action = {
    Enter: () => select(row),
    " ": () => line.querySelector("input").click(),
    ArrowDown: () => line.nextSibling?.focus(),
    ArrowUp: () => line.previousSibling?.focus(),
    Home: () => lines[0].focus(),
    End: () => lines.at(-1).focus(),
    ArrowRight: () => { select(row); byId("detail").focus(); },
  }[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}

function tableLine(row, names) {
  const tick = element("input", { type: "checkbox", checked: row.ticked, tabIndex: -1, ariaLabel: `Tick ${labelOf(row)}` });
  tick.onchange = () => { row.ticked = tick.checked; remember(); };
  const line = element("tr", { row, className: row.standing, tabIndex: 0, onclick: () => select(row) },
    ...names.map((name) => {
      const derived = Object.hasOwn(DERIVED, name) ? DERIVED[name] : { text: () => shown(row, name) };
      return element("td", { className: classOf(name), title: derived.title?.(row) ?? "" }, derived.text(row));
    }));
  line.cells[0].prepend(tick);
  line.onkeydown = (event) => onTableKey(event, row, line);
  return line;
}

function markSelected() {
  for (const line of tableLines()) {
    line.classList.toggle("selected", line.row === state.selected);
    line.setAttribute("aria-current", line.row === state.selected);
  }
}

function drawTable() {
  const ifAny = (list) => (rows.some((row) => row[list].length) ? [list] : []);
  const figures = known([...report.swept, ...headline, byId("x").value, byId("y").value,
                         lastRegion("estimated_share"), "basis", ...["corner.volts", "corner.celsius"].filter(varies)]);
  const names = ["standing", "name", ...ifAny("warnings"), ...figures, ...ifAny("unmet")];
  const first = state.page * PAGE_ROWS;
  const page = state.visible.slice(first, first + PAGE_ROWS);
  byId("rows").tHead.replaceChildren(element("tr", {}, ...names.map(headerCell)));
  byId("rows").tBodies[0].replaceChildren(...page.map((row) => tableLine(row, names)));
  byId("rows-scroll").scrollTop = 0;
  markSelected();
  byId("count").textContent = page.length === 0 ? "no rows"
    : `${formatted(first + 1)}–${formatted(first + page.length)} of ${formatted(state.visible.length)}`;

  // A button that is disabled would drop the focus.
  const focused = document.activeElement;
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE_ROWS >= state.visible.length;
  if (focused.disabled) byId(focused.id === "next" ? "previous" : "next").focus();
}
