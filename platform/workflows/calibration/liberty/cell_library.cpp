#include "platform/workflows/calibration/liberty/cell_library.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <regex>

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/text_file.h"
#include "platform/workflows/calibration/liberty/cell_reader.h"
#include "platform/workflows/calibration/liberty/macro_reader.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kLargestMib = 256;

template <typename Wanted>
const LibraryCell* smallest(const CellLibrary& library, Wanted wanted) {
  const LibraryCell* best = nullptr;
  for (const auto& [name, cell] : library.cells) {
    // A latch is only counted, so one without an area will do.
    if (!cell.usable || (cell.area <= 0 && !cell.is_latch) || cell.outputs.empty()) continue;
    if (wanted(cell) && (best == nullptr || cell.area < best->area)) best = &cell;
  }
  return best;
}

const LibraryCell* smallest_gate(const CellLibrary& library, std::size_t inputs,
                                 TruthTable function) {
  return smallest(library,
                  [=](const LibraryCell& cell) { return cell.computes(inputs, function); });
}

void choose_reference_cells(CellLibrary& library, const std::string& path) {
  const LibraryCell* nand = smallest_gate(library, 2, ~(kInputTables[0] & kInputTables[1]));
  const LibraryCell* buffer = smallest_gate(library, 1, kInputTables[0]);
  const LibraryCell* flip_flop =
      smallest(library, [](const LibraryCell& cell) { return cell.flip_flop; });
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
  const double load_pf = 4 * nand->inputs[0].capacitance_pf + library.wire_loads.for_area(0).pf(4);
  for (int round = 0; round < 8; ++round) {
    library.typical_slew_ns = output.arcs[0].slew[kRise].at(library.typical_slew_ns, load_pf);
  }
  if (library.typical_slew_ns <= 0) {
    throw InputError("{}: the transition times of {} are not positive", path, nand->name);
  }
}

std::optional<LibraryCell> clock_gate_of(const CellLibrary& library) {
  if (const auto* own = smallest(library, [](const auto& cell) { return cell.clock_gate; }))
    return *own;
  const LibraryCell* latch = smallest(library, [](const auto& cell) { return cell.is_latch; });
  const LibraryCell* conjunction = smallest_gate(library, 2, kInputTables[0] & kInputTables[1]);
  if (latch == nullptr || conjunction == nullptr) return {};
  LibraryCell gate = *conjunction;
  gate.name = "clock_gate";
  gate.area += latch->area;
  gate.leakage_nw += latch->leakage_nw;
  gate.clock_gate = {0, 1};
  for (const std::size_t pin : {0, 1}) {
    gate.inputs[pin].capacitance_pf += latch->inputs[pin].capacitance_pf;
    std::ranges::copy(latch->inputs[pin].energies, std::back_inserter(gate.inputs[pin].energies));
  }
  std::ranges::copy(latch->outputs[0].energies, std::back_inserter(gate.inputs[1].energies));
  return gate;
}

// No attribute marks a cell that is slow on purpose, so its name must. The start that all names
// share is the library's, and says nothing.
void leave_out_delay_cells(CellLibrary& library) {
  if (library.cells.empty()) return;
  const std::string& first = library.cells.begin()->first;
  const auto shared =
      std::ranges::mismatch(first, library.cells.rbegin()->first).in1 - first.begin();
  const std::regex slow("dly|delay|hold|iso|(^|_)del", std::regex::icase);
  for (auto& [name, cell] : library.cells) {
    if (std::regex_search(name.substr(shared), slow)) cell.usable = false;
  }
}

class LibraryReader {
 public:
  void add(const std::string& path) {
    const LibertyGroup root = parse_liberty(read_gzipped_text(path, kLargestMib), path);
    const LibertyTables tables(root, path);
    add_corner(root, tables, path);
    if (library_.wire_loads.empty()) library_.wire_loads = WireLoads(root, tables);
    for (const LibertyGroup* group : root.all("cell")) {
      if (!libraries_by_cell_.emplace(group->name(), root.name()).second) {
        throw InputError("{}:{}: the cell {} is there twice", path, group->line, group->name());
      }
      if (group->first("memory") == nullptr) {
        if (auto cell = read_cell(*group, tables)) library_.cells[cell->name] = std::move(*cell);
      } else if (auto macro = read_macro(*group, tables, library_.volts)) {
        library_.macros.push_back(std::move(*macro));
      } else if (group->first("memory")->text("type") != "rom") {
        unreadable_[group->name()] = fmt::format("{}:{}", path, group->line);
      }
    }
  }

  void leave_out(const std::string& glob) {
    const auto matches = [&](const std::string& name) {
      return fnmatch(glob.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
    };
    if (std::ranges::none_of(libraries_by_cell_, matches, [](auto& cell) { return cell.first; })) {
      throw InputError("--dont-use {} matches no cell of the library", printable(glob));
    }
    for (auto& [name, cell] : library_.cells) cell.usable &= !matches(name);
    std::erase_if(library_.macros, [&](const Macro& macro) { return matches(macro.name); });
    std::erase_if(unreadable_, [&](const auto& macro) { return matches(macro.first); });
  }

  CellLibrary finish(const std::string& paths) && {
    for (const auto& [name, place] : unreadable_) {
      throw InputError(
          "{}: the memory {} needs a shape, a memory_write group, and internal_power on its "
          "clock; --dont-use leaves it out",
          place, printable(name));
    }
    leave_out_delay_cells(library_);
    choose_reference_cells(library_, paths);
    library_.name = libraries_by_cell_.at(library_.nand);
    library_.clock_gate = clock_gate_of(library_);
    for (Macro& macro : library_.macros) macro.area_ge /= library_.cells.at(library_.nand).area;
    return std::move(library_);
  }

 private:
  void add_corner(const LibertyGroup& root, const LibertyTables& tables, const std::string& path) {
    const auto nominal = [&](const std::string& quantity) {
      std::optional<double> value = tables.number(root, "nom_" + quantity);
      for (const LibertyGroup* conditions : root.all("operating_conditions")) {
        if (!value) value = tables.number(*conditions, quantity);
      }
      return value;
    };
    const double volts = nominal("voltage").value_or(0) * tables.volts;
    const std::optional<double> celsius = nominal("temperature");
    if (volts <= 0) throw InputError("{}: the library has no nom_voltage", path);
    if (library_.volts == 0) library_.volts = volts;
    if (!library_.celsius) library_.celsius = celsius;
    if (std::abs(volts / library_.volts - 1) < 0.001 && (!celsius || celsius == library_.celsius))
      return;
    throw InputError("{} is for {}, but the files before it are for {}; give those of one corner",
                     path, Corner{volts, celsius}.text(),
                     Corner{library_.volts, library_.celsius}.text());
  }

  CellLibrary library_;
  std::map<std::string, std::string> libraries_by_cell_;
  std::map<std::string, std::string> unreadable_;  // memories, each with its place
};

}  // namespace

CellLibrary read_cell_library(const std::vector<std::string>& paths,
                              const std::vector<std::string>& unwanted) {
  LibraryReader reader;
  for (const std::string& path : paths) reader.add(path);
  for (const std::string& glob : unwanted) reader.leave_out(glob);
  return std::move(reader).finish(paths.size() == 1 ? paths[0] : paths[0] + " and the others");
}

}  // namespace ringvp::platform
