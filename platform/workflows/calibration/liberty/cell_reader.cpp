#include "platform/workflows/calibration/liberty/cell_reader.h"

#include <algorithm>
#include <set>
#include <sstream>

namespace ringvp::platform {
namespace {

// Cells with one of these have a purpose other than logic, whatever their function is.
constexpr std::array kSpecialPurposes = {
    "dont_use",       "is_isolation_cell", "is_level_shifter", "always_on",
    "retention_cell", "pad_cell",          "switch_cell_type", "is_macro_cell"};

bool is_set(const LibertyGroup& group, std::string_view attribute) {
  return !group.text(attribute).empty() && group.text(attribute) != "false";
}

// Gives an index past the inputs if the function is not one input as it is.
std::size_t input_that_is(std::optional<TruthTable> function) {
  return std::ranges::find(kInputTables, function.value_or(0)) - kInputTables.begin();
}

class CellReader {
 public:
  CellReader(const LibertyGroup& group, const LibertyTables& tables)
      : group_(group), tables_(tables) {}

  std::optional<LibraryCell> read() && {
    cell_ = {.name = group_.name(),
             .area = tables_.number(group_, "area").value_or(0),
             .leakage_nw = tables_.leakage_nw(group_),
             .usable = std::ranges::none_of(kSpecialPurposes,
                                            [&](const char* is) { return is_set(group_, is); })};
    for (const auto& [name, pin] : pins("input")) {
      if (cell_.inputs.size() == kInputTables.size()) return {};
      variables_[name] = kInputTables[cell_.inputs.size()];
      cell_.inputs.push_back(input(name, *pin));
    }
    if (!read_state()) return {};
    for (const auto& [name, pin] : pins("output")) {
      const auto function =
          cell_.clock_gate ? kInputTables[cell_.clock_gate->clock] : function_of(*pin, "function");
      if (!function || !pin->text("three_state").empty()) return {};
      cell_.outputs.push_back({name, *function, energies(*pin), arcs(*pin)});
    }
    return std::move(cell_);
  }

 private:
  [[nodiscard]] std::map<std::string, const LibertyGroup*> pins(std::string_view direction) const {
    std::map<std::string, const LibertyGroup*> found;
    for (const LibertyGroup* pin : group_.all("pin")) {
      if (pin->text("direction") != direction) continue;
      for (const std::string& name : pin->arguments) found[name] = pin;
    }
    return found;
  }

  [[nodiscard]] std::optional<TruthTable> function_of(const LibertyGroup& group,
                                                      std::string_view attribute) const {
    return truth_table_of(group.text(attribute), variables_);
  }

  bool read_state() {
    if (group_.text("clock_gating_integrated_cell").starts_with("latch_posedge")) {
      return read_clock_gate();
    }
    if (const LibertyGroup* state = group_.first("ff")) return read_flip_flop(*state);
    if (const LibertyGroup* state = group_.first("latch")) return read_latch(*state);
    return true;
  }

  bool read_flip_flop(const LibertyGroup& state) {
    const TruthTable next = function_of(state, "next_state").value_or(0);
    const std::size_t clock = input_that_is(function_of(state, "clocked_on"));
    const std::size_t data = std::min(input_that_is(next), input_that_is(~next));
    if (std::max(clock, data) >= cell_.inputs.size() || cell_.inputs.size() > kState ||
        state.arguments.size() != 2) {
      return false;
    }
    const TruthTable clear = function_of(state, "clear").value_or(0);
    const TruthTable preset = function_of(state, "preset").value_or(0);
    cell_.flip_flop = {clock, data, next, clear, preset};
    const TruthTable held = (kInputTables[kState] | preset) & ~clear;
    variables_ = {{state.arguments[0], held}, {state.arguments[1], ~held}};
    return true;
  }

  // Libraries mark their clock gates `dont_use` to keep them out of logic.
  bool read_clock_gate() {
    const auto marked = [&](std::string_view role) -> std::size_t {
      const auto inputs = pins("input");
      return std::distance(inputs.begin(), std::ranges::find_if(inputs, [&](const auto& pin) {
                             return is_set(*pin.second, role);
                           }));
    };
    cell_.clock_gate = {marked("clock_gate_clock_pin"), marked("clock_gate_enable_pin")};
    cell_.usable = true;
    return std::max(cell_.clock_gate->clock, cell_.clock_gate->enable) < cell_.inputs.size();
  }

  bool read_latch(const LibertyGroup& state) {
    if (cell_.inputs.size() != 2 || state.arguments.size() != 2) return false;
    if (input_that_is(function_of(state, "data_in")) == 0) std::ranges::reverse(cell_.inputs);
    cell_.is_latch = true;
    variables_ = {{state.arguments[0], kInputTables[1]}, {state.arguments[1], ~kInputTables[1]}};
    return true;
  }

  [[nodiscard]] InputPin input(const std::string& name, const LibertyGroup& pin) const {
    InputPin result{name, tables_.capacitance_pf(pin), energies(pin)};
    for (const LibertyGroup* timing : pin.all("timing")) {
      if (timing->text("timing_type") != "setup_rising") continue;
      result.setup = times(*timing, "rise_constraint", "fall_constraint");
    }
    return result;
  }

  [[nodiscard]] ByEdge<LookupTable> times(const LibertyGroup& group, std::string_view rise,
                                          std::string_view fall) const {
    return {tables_.table(group, rise, tables_.ns), tables_.table(group, fall, tables_.ns)};
  }

  // Supplies add up, and causes are equally likely. So are conditions, unless a table without one
  // stands for them all. Only the clock moves a flip-flop.
  [[nodiscard]] std::vector<InternalEnergy> energies(const LibertyGroup& pin) const {
    std::vector<const LibertyGroup*> groups = pin.all("internal_power");
    for (const LibertyGroup* timing : pin.all("timing")) {
      const std::string type = timing->text("timing_type");
      if (type != "clear" && type != "preset") continue;
      std::erase_if(groups, [&](const LibertyGroup* group) {
        return group->text("related_pin") == timing->text("related_pin");
      });
    }
    std::map<std::string, std::set<std::string>> conditions;
    for (const LibertyGroup* group : groups) {
      conditions[group->text("related_pin")].insert(group->text("when"));
    }
    for (auto& [cause, cases] : conditions) {
      if (cases.contains("")) cases = {""};
    }
    std::vector<InternalEnergy> result;
    for (const LibertyGroup* group : groups) {
      const std::set<std::string>& cases = conditions[group->text("related_pin")];
      if (!cases.contains(group->text("when"))) continue;
      result.push_back({{tables_.energy(*group, kRise), tables_.energy(*group, kFall)},
                        1 / static_cast<double>(conditions.size() * cases.size())});
    }
    return result;
  }

  [[nodiscard]] std::vector<TimingArc> arcs(const LibertyGroup& pin) const {
    std::vector<TimingArc> result;
    for (const LibertyGroup* timing : pin.all("timing")) {
      const std::string sense = timing->text("timing_sense");
      std::istringstream related(timing->text("related_pin"));
      for (std::string name; related >> name;) {
        const std::size_t input =
            std::ranges::find(cell_.inputs, name, &InputPin::name) - cell_.inputs.begin();
        if (cell_.flip_flop ? input != cell_.flip_flop->clock : input == cell_.inputs.size())
          continue;
        result.push_back({input, sense != "negative_unate", sense != "positive_unate",
                          times(*timing, "cell_rise", "cell_fall"),
                          times(*timing, "rise_transition", "fall_transition")});
      }
    }
    return result;
  }

  const LibertyGroup& group_;
  const LibertyTables& tables_;
  LibraryCell cell_;
  Variables variables_;
};

}  // namespace

std::optional<LibraryCell> read_cell(const LibertyGroup& group, const LibertyTables& tables) {
  return CellReader(group, tables).read();
}

}  // namespace ringvp::platform
