#include "platform/workflows/calibration/liberty/mapping_library.h"

#include <fmt/format.h>

#include <algorithm>

namespace ringvp::platform {
namespace {

// Every table is sampled at these multiples of the typical slew, and of a NAND's input.
constexpr std::array kSlews = {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};
constexpr std::array kLoads = {0.5, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0};
// Synthesis takes the wires of a circuit of this many gate equivalents.
constexpr double kTypicalGe = 10'000;

// Yosys knows a flip-flop's pins only in the form `A` or `!A`. All else is a sum of products.
std::string expression_of(TruthTable function, const LibraryCell& cell) {
  const std::size_t inputs = cell.inputs.size();
  const auto literal = [&](std::size_t i, bool high) {
    return (high ? "" : "!") + cell.inputs[i].name;
  };
  for (std::size_t i = 0; i < inputs; ++i) {
    if (function == kInputTables[i] || function == ~kInputTables[i])
      return literal(i, function == kInputTables[i]);
  }
  std::vector<std::string> products;
  for (unsigned row = 0; row < 1U << inputs; ++row) {
    if ((function >> row & 1) == 0) continue;
    std::vector<std::string> factors(inputs);
    for (std::size_t i = 0; i < inputs; ++i) factors[i] = literal(i, (row >> i & 1) != 0);
    products.push_back(fmt::format("({})", fmt::join(factors, "*")));
  }
  return fmt::format("{}", fmt::join(products, "+"));
}

class Writer {
 public:
  explicit Writer(const CellLibrary& library) {
    const LibraryCell& nand = library.cells.at(library.nand);
    for (const double slew : kSlews) slews_.push_back(slew * library.typical_slew_ns);
    for (const double load : kLoads) loads_.push_back(load * nand.inputs[0].capacitance_pf);
    add("library (mapping) {{\ntime_unit : \"1ns\";\ncapacitive_load_unit (1, pf);\n");
    add_wire_load(library.wire_loads.for_area(kTypicalGe * nand.area));
    add("lu_table_template (grid) {{\nvariable_1 : input_net_transition;\n"
        "variable_2 : total_output_net_capacitance;\n{}}}\n",
        axes());
    for (const auto& [name, cell] : library.cells) {
      const bool is_gate = cell.is_logic() && cell.outputs.size() == 1 && !cell.inputs.empty();
      if (cell.usable && (is_gate || cell.flip_flop)) add_cell(cell);
    }
    add("}}\n");
  }

  std::string text;

 private:
  template <typename... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    text += fmt::format(format, std::forward<Values>(values)...);
  }

  [[nodiscard]] std::string axes() const {
    return fmt::format("index_1 (\"{:g}\");\nindex_2 (\"{:g}\");\n", fmt::join(slews_, ", "),
                       fmt::join(loads_, ", "));
  }

  // A unit of length is a femtofarad.
  void add_wire_load(const WireLoad& model) {
    if (model.pf_by_fanout.empty()) return;
    add("default_wire_load : wires;\nwire_load (wires) {{\ncapacitance : 0.001;\nslope : {:g};\n",
        1000 * model.pf_per_further_pin);
    for (const auto& [fanout, pf] : model.pf_by_fanout) {
      add("fanout_length ({:g}, {:g});\n", fanout, 1000 * pf);
    }
    add("}}\n");
  }

  void add_cell(const LibraryCell& cell) {
    add("cell (\"{}\") {{\narea : {:g};\n", cell.name, cell.area);
    if (cell.flip_flop) add_state(cell, *cell.flip_flop);
    for (const InputPin& pin : cell.inputs) {
      add("pin (\"{}\") {{ direction : input; capacitance : {:g}; }}\n", pin.name,
          pin.capacitance_pf);
    }
    for (const OutputPin& pin : cell.outputs) {
      add("pin (\"{}\") {{\ndirection : output;\n", pin.name);
      if (const auto& flop = cell.flip_flop) {
        const TruthTable holds_one = kInputTables[kState] & ~flop->clear;
        add("function : \"{}\";\n", (pin.function & holds_one) != 0 ? "IQ" : "IQN");
      } else {
        add("function : \"{}\";\n", expression_of(pin.function, cell));
        for (std::size_t i = 0; i < cell.inputs.size(); ++i) add_timing(cell, pin, i);
      }
      add("}}\n");
    }
    add("}}\n");
  }

  void add_state(const LibraryCell& cell, const LibraryCell::FlipFlop& flop) {
    add("ff (IQ, IQN) {{\n");
    for (const auto& [name, function] : {std::pair{"clocked_on", kInputTables[flop.clock]},
                                         {"next_state", flop.next},
                                         {"clear", flop.clear},
                                         {"preset", flop.preset}}) {
      if (function != 0) add("{} : \"{}\";\n", name, expression_of(function, cell));
    }
    add("}}\n");
  }

  // The arcs from one input become one, with the worst of each.
  void add_timing(const LibraryCell& cell, const OutputPin& pin, std::size_t input) {
    std::vector<TimingArc> arcs = pin.arcs;
    std::erase_if(arcs, [&](const TimingArc& arc) { return arc.input != input; });
    if (arcs.empty()) return;
    const bool follows = std::ranges::any_of(arcs, &TimingArc::follows);
    const bool inverts = std::ranges::any_of(arcs, &TimingArc::inverts);
    add("timing () {{\nrelated_pin : \"{}\";\ntiming_sense : {}_unate;\n", cell.inputs[input].name,
        follows == inverts ? "non"
        : follows          ? "positive"
                           : "negative");
    add_table("cell_rise", arcs, &TimingArc::delay, kRise);
    add_table("cell_fall", arcs, &TimingArc::delay, kFall);
    add_table("rise_transition", arcs, &TimingArc::slew, kRise);
    add_table("fall_transition", arcs, &TimingArc::slew, kFall);
    add("}}\n");
  }

  void add_table(const char* name, const std::vector<TimingArc>& arcs,
                 ByEdge<LookupTable> TimingArc::* tables, Edge edge) {
    std::vector<std::string> rows;
    for (const double slew : slews_) {
      std::vector<double> row(loads_.size());
      for (std::size_t i = 0; i < row.size(); ++i) {
        for (const TimingArc& arc : arcs)
          row[i] = std::max(row[i], (arc.*tables)[edge].at(slew, loads_[i]));
      }
      rows.push_back(fmt::format("\"{:g}\"", fmt::join(row, ", ")));
    }
    add("{} (grid) {{\n{}values ({});\n}}\n", name, axes(), fmt::join(rows, ", "));
  }

  std::vector<double> slews_, loads_;
};

}  // namespace

std::string mapping_library(const CellLibrary& library) { return Writer(library).text; }

}  // namespace ringvp::platform
