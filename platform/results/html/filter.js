// The filter's language. Every term must hold, and | parts a term's alternatives.
const VIEWS = {
  all: () => true,
  feasible: (row) => ["front", "feasible", "ok"].includes(row.standing),
  front: (row) => row.standing === "front",
  infeasible: (row) => row.standing === "infeasible",
  "invalid or failed": (row) => cell(row, "status") !== "ok",
  ticked: (row) => row.ticked,
};
const STANDINGS = ["front", "feasible", "ok", "infeasible", "failed", "invalid"];
// The results of `compare` that satisfy each operator.
const OPERATORS = { "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1], "=": [0], "==": [0], "!=": [-1, 1] };
const SUFFIXES = { "": 0, k: 3, K: 3, M: 6, G: 9 };

class NotUnderstood extends Error {}

// As the table prints it, or with k, M or G. A rate gives its logarithm, as `comparable` does.
function numberIn(text, name) {
  const [, digits, exponent = 0, suffix] =
    text.match(/^([-+]?(?:[1-9]\d{0,2}(?:[,_]\d{3})+(?:\.\d*)?|\d+\.?\d*|\.\d+))(?:[eE]([-+]?\d+))?([kKMG]?)$/) ?? [];
  if (digits === undefined) return NaN;
  const [mantissa, power] = [digits.replace(/[,_]/g, ""), Number(exponent) + SUFFIXES[suffix]];
  return isRate(name) ? Math.log10(Number(mantissa)) + power : Number(`${mantissa}e${power}`);
}

function wordTest(word, notes) {
  if (word === "feasible") return VIEWS.feasible;
  if (STANDINGS.includes(word)) return (row) => row.standing === word;
  // The word may be part of a name, a setting or a reason.
  const test = (row) => `${labelOf(row)} ${cell(row, "reason") ?? ""}`.toLowerCase().includes(word);
  if (!rows.some(test)) notes.push(`No row has the word “${word}”.`);
  return test;
}

// A test of whether a row's value is below (-1), at (0) or above (1) the operand, or missing (null).
function positionTest(name, operand, notes) {
  const column = columnsByName.get(name);
  if (name === "standing") {
    if (!STANDINGS.includes(operand.toLowerCase())) throw new NotUnderstood(`a standing is one of ${STANDINGS.join(", ")}`);
    const test = wordTest(operand.toLowerCase(), notes);
    return (row) => (test(row) ? 0 : 1);
  }
  const present = (test) => (row) => (cell(row, name) === null ? null : test(row));
  if (column.text || column.flag) {
    const test = present((row) => (String(cell(row, name)).toLowerCase() === operand.toLowerCase() ? 0 : 1));
    if (!rows.some((row) => test(row) === 0)) notes.push(`No row has “${operand}” as its ${name}.`);
    return test;
  }
  const number = numberIn(operand, name);
  if (Number.isNaN(number)) throw new NotUnderstood(`“${operand}” is not a number such as 60,000, 60k or 1e-9`);
  // What is printed as the operand equals it, whatever its further digits.
  return present((row) => (numberIn(shown(row, name), name) === number ? 0 : compare(comparable(row, name), number)));
}

function columnCalled(typed) {
  const names = ["standing", ...columnsByName.keys()];
  const name = names.find((known) => known === typed) ?? names.find((known) => known.toLowerCase() === typed.toLowerCase());
  if (name) return name;
  const similar = names.filter((known) => !columnsByName.get(known)?.component && known.toLowerCase().includes(typed.toLowerCase()));
  throw new NotUnderstood(`there is no column “${typed}”${similar.length ? `; try ${similar.slice(0, 4).join(", ")}` : ""}`);
}

function comparisonTest(term, notes) {
  const [, typed, operator, operands] = term.match(/^(.*[^<>=!])(<=|>=|!=|==|<|>|=)([^<>=]+)$/) ?? [];
  if (!typed) throw new NotUnderstood("a comparison looks like area_ge<30k");
  const name = columnCalled(typed);
  const { text = true, flag } = columnsByName.get(name) ?? {};
  if ((text || flag) && /[<>]/.test(operator)) throw new NotUnderstood(`${name} is no number, so it takes = or !=`);
  const positions = alternativesIn(operands, text).map((operand) => positionTest(name, operand, notes));
  const holds = (row) => (position) => OPERATORS[operator].includes(position(row));
  return (row) => (operator === "!=" ? positions.every(holds(row)) : positions.some(holds(row)));
}

// In a number, a comma parts thousands.
const alternativesIn = (text, ofWords) => text.split(ofWords ? /[|,]/ : "|").filter((part) => part);

function termTest(term, notes) {
  // An alternative with an operator of its own is a comparison of its own.
  const tests = term.split(/\|(?=[^|]*[<>=])/).flatMap((part) => (/[<>=]/.test(part)
    ? [comparisonTest(part, notes)]
    : alternativesIn(part.toLowerCase(), true).map((word) => wordTest(word, notes))));
  return (row) => tests.some((test) => test(row));
}

// Gives a test of a row, and a sentence on each term that is left out or can match nothing.
function parseFilter(text) {
  const terms = text.replace(/\s+or\s+/gi, "|").replace(/\s*([<>!=]?=|[<>|,])\s*/g, "$1").split(/\s+/);
  const notes = [];
  const tests = terms.filter((term) => term).flatMap((term) => {
    try {
      return [termTest(term, notes)];
    } catch (error) {
      if (!(error instanceof NotUnderstood)) throw error;
      notes.push(`“${term}” is not understood, and is left out: ${error.message}.`);
      return [];
    }
  });
  return { test: (row) => tests.every((test) => test(row)), notes };
}
