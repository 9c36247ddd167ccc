#include "platform/workflows/calibration/cell_library.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "platform/base/input_error.h"
#include "platform/base/text_file.h"
#include "platform/workflows/calibration/liberty_tables.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kLargestMib = 256;

class CellReader {
 public:
  CellReader(const LibertyGroup& library, const LibertyTables& tables)
      : library_(library), tables_(tables) {}

  [[nodiscard]] std::optional<LibraryCell> read(const LibertyGroup& group) const {
    LibraryCell cell{.name = group.name(),
                     .area = tables_.number(group, "area").value_or(0),
                     .leakage_nw = leakage(group) * tables_.nw,
                     .usable = group.text("dont_use") != "true"};
    Variables variables;
    for (const auto& [name, pin] : pins(group, "input")) {
      if (cell.inputs.size() == kInputTables.size()) return {};
      variables[name] = kInputTables[cell.inputs.size()];
      cell.inputs.push_back(input(name, *pin));
    }
    if (const LibertyGroup* state = group.first("ff")) {
      if (!read_flip_flop(*state, cell, variables)) return {};
    }
    for (const auto& [name, pin] : pins(group, "output")) {
      const auto function = truth_table_of(pin->text("function"), variables);
      if (!function || !pin->text("three_state").empty()) return {};
      cell.outputs.push_back({name, *function, energies(*pin), arcs(*pin, cell)});
    }
    return cell;
  }

 private:
  static std::map<std::string, const LibertyGroup*> pins(const LibertyGroup& cell,
                                                         std::string_view direction) {
    std::map<std::string, const LibertyGroup*> found;
    for (const LibertyGroup* pin : cell.all("pin")) {
      if (pin->text("direction") != direction) continue;
      for (const std::string& name : pin->arguments) found[name] = pin;
    }
    return found;
  }

  // Leaves the state's two names as the only variables.
  static bool read_flip_flop(const LibertyGroup& state, LibraryCell& cell, Variables& variables) {
    const auto pin_of = [](std::optional<TruthTable> table) -> std::size_t {
      return std::ranges::find(kInputTables, table.value_or(0)) - kInputTables.begin();
    };
    const auto next = truth_table_of(state.text("next_state"), variables);
    const bool inverts = pin_of(next) == kInputTables.size();
    const std::size_t clock = pin_of(truth_table_of(state.text("clocked_on"), variables));
    const std::size_t data = pin_of(inverts ? ~next.value_or(0) : next);
    if (std::max(clock, data) >= cell.inputs.size() || state.arguments.size() != 2) return false;
    cell.flip_flop = {clock, data};
    const TruthTable held = inverts ? ~kInputTables[0] : kInputTables[0];
    variables = {{state.arguments[0], held}, {state.arguments[1], ~held}};
    return true;
  }

  [[nodiscard]] double leakage(const LibertyGroup& cell) const {
    if (const auto whole = tables_.number(cell, "cell_leakage_power")) return *whole;
    std::map<std::string, double> by_state;
    for (const LibertyGroup* state : cell.all("leakage_power")) {
      by_state[state->text("when")] += tables_.number(*state, "value").value_or(0);
    }
    if (by_state.empty()) return tables_.number(library_, "default_cell_leakage_power").value_or(0);
    double sum = 0;
    for (const auto& [state, value] : by_state) sum += value;
    return sum / static_cast<double>(by_state.size());
  }

  [[nodiscard]] InputPin input(const std::string& name, const LibertyGroup& pin) const {
    const double otherwise = tables_.number(library_, "default_input_pin_cap").value_or(0);
    InputPin result{name, tables_.number(pin, "capacitance").value_or(otherwise) * tables_.pf,
                    energies(pin)};
    for (const LibertyGroup* timing : pin.all("timing")) {
      if (timing->text("timing_type") != "setup_rising") continue;
      result.setup = edges(*timing, "rise_constraint", "fall_constraint", tables_.ns);
    }
    return result;
  }

  [[nodiscard]] ByEdge<LookupTable> edges(const LibertyGroup& group, std::string_view rise,
                                          std::string_view fall, double unit) const {
    return {tables_.table(group, rise, unit), tables_.table(group, fall, unit)};
  }

  // Supplies add up; causes and conditions are equally likely. Only the clock moves a flip-flop.
  [[nodiscard]] std::vector<InternalEnergy> energies(const LibertyGroup& pin) const {
    std::set<std::string> asynchronous;
    for (const LibertyGroup* timing : pin.all("timing")) {
      const std::string type = timing->text("timing_type");
      if (type == "clear" || type == "preset") asynchronous.insert(timing->text("related_pin"));
    }
    std::vector<const LibertyGroup*> groups = pin.all("internal_power");
    std::erase_if(groups, [&](const LibertyGroup* group) {
      return asynchronous.contains(group->text("related_pin"));
    });
    std::map<std::string, std::set<std::string>> conditions;
    for (const LibertyGroup* group : groups) {
      conditions[group->text("related_pin")].insert(group->text("when"));
    }
    std::vector<InternalEnergy> result;
    for (const LibertyGroup* group : groups) {
      const std::size_t cases = conditions.size() * conditions[group->text("related_pin")].size();
      result.push_back({group->first("power") != nullptr
                            ? edges(*group, "power", "power", tables_.pj)
                            : edges(*group, "rise_power", "fall_power", tables_.pj),
                        1 / static_cast<double>(cases)});
    }
    return result;
  }

  [[nodiscard]] std::vector<TimingArc> arcs(const LibertyGroup& pin,
                                            const LibraryCell& cell) const {
    std::vector<TimingArc> result;
    for (const LibertyGroup* timing : pin.all("timing")) {
      const std::string sense = timing->text("timing_sense");
      std::istringstream related(timing->text("related_pin"));
      for (std::string name; related >> name;) {
        const std::size_t input =
            std::ranges::find(cell.inputs, name, &InputPin::name) - cell.inputs.begin();
        if (cell.flip_flop ? input != cell.flip_flop->clock : input == cell.inputs.size()) continue;
        result.push_back({input, sense != "negative_unate", sense != "positive_unate",
                          edges(*timing, "cell_rise", "cell_fall", tables_.ns),
                          edges(*timing, "rise_transition", "fall_transition", tables_.ns)});
      }
    }
    return result;
  }

  const LibertyGroup& library_;
  const LibertyTables& tables_;
};

template <typename Wanted>
const LibraryCell* smallest(const CellLibrary& library, Wanted wanted) {
  const LibraryCell* best = nullptr;
  for (const auto& [name, cell] : library.cells) {
    if (!cell.usable || cell.area <= 0 || cell.outputs.empty() || !wanted(cell)) continue;
    if (best == nullptr || cell.area < best->area) best = &cell;
  }
  return best;
}

double supply_of(const LibertyGroup& library, const LibertyTables& tables) {
  std::optional<double> volts = tables.number(library, "nom_voltage");
  for (const LibertyGroup* conditions : library.all("operating_conditions")) {
    if (!volts) volts = tables.number(*conditions, "voltage");
  }
  return volts.value_or(0) * tables.volts;
}

void choose_reference_cells(CellLibrary& library, const std::string& path) {
  const LibraryCell* nand = smallest(library, [](const LibraryCell& cell) {
    return cell.inputs.size() == 2 &&
           cell.outputs[0].function == ~(kInputTables[0] & kInputTables[1]);
  });
  const LibraryCell* flip_flop =
      smallest(library, [](const LibraryCell& cell) { return cell.flip_flop; });
  const LibraryCell* buffer = smallest(library, [](const LibraryCell& cell) {
    return cell.inputs.size() == 1 && cell.outputs[0].function == kInputTables[0];
  });
  for (const auto& [cell, what] : {std::pair{nand, "a two-input NAND gate"},
                                   {buffer, "a buffer"},
                                   {flip_flop, "a rising-edge D flip-flop"}}) {
    if (cell != nullptr) continue;
    throw InputError("{}: calibration needs {} with an area, and the library has none", path, what);
  }
  const OutputPin& output = nand->outputs[0];
  if (output.energies.empty()) {
    throw InputError(
        "{}: the library has no power tables (internal_power), so it cannot give "
        "energies; use one that is characterised for power",
        path);
  }
  if (output.arcs.empty() || output.arcs[0].slew[kRise].values.empty()) {
    throw InputError(
        "{}: the library has no delay tables (cell_rise, rise_transition); use one "
        "with delay_model : table_lookup",
        path);
  }
  library.nand = nand->name;
  library.buffer = buffer->name;
  library.flip_flop = flip_flop->name;
  library.typical_slew_ns = 0;
  for (int round = 0; round < 8; ++round) {
    library.typical_slew_ns =
        output.arcs[0].slew[kRise].at(library.typical_slew_ns, 4 * nand->inputs[0].capacitance_pf);
  }
  if (library.typical_slew_ns <= 0) {
    throw InputError("{}: the transition times of {} are not positive", path, nand->name);
  }
}

}  // namespace

double internal_pj(const std::vector<InternalEnergy>& energies, Edge edge, double slew,
                   double load) {
  double sum = 0;
  for (const InternalEnergy& energy : energies)
    sum += energy.weight * energy.pj[edge].at(slew, load);
  return sum;
}

CellLibrary read_cell_library(const std::string& path) {
  CellLibrary library{.text = read_text(path, kLargestMib)};
  const LibertyGroup root = parse_liberty(library.text, path);
  const LibertyTables tables(root, path);
  library.name = root.name();
  library.volts = supply_of(root, tables);
  if (library.volts <= 0) throw InputError("{}: the library has no nom_voltage", path);
  const CellReader reader(root, tables);
  std::set<std::string> names;
  for (const LibertyGroup* group : root.all("cell")) {
    if (!names.insert(group->name()).second) {
      throw InputError("{}:{}: the cell {} is there twice", path, group->line, group->name());
    }
    if (auto cell = reader.read(*group)) library.cells[group->name()] = std::move(*cell);
  }
  choose_reference_cells(library, path);
  return library;
}

}  // namespace ringvp::platform
