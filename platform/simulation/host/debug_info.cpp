#include "platform/simulation/host/debug_info.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/core.h>

#include "models/cpu/instruction.h"
#include "platform/base/quoting.h"
#include "platform/simulation/host/dwarf_tables.h"

namespace ringvp::platform {
namespace {

constexpr unsigned kReturnAddress = 1;
using models::kStackPointer;
constexpr std::size_t kDeepestBacktrace = 32;

Dwarf_Word number_attribute(Dwarf_Die* entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(entry, name, &attribute), &value);
  return value;
}

std::string text_of(const char* text) { return text == nullptr ? "" : printable(text); }

// Where the code of an inlined function was called from.
SourcePlace call_site(Dwarf_Die* unit, Dwarf_Die* inlined, std::uint32_t pc) {
  SourcePlace place{.pc = pc};
  Dwarf_Files* files = nullptr;
  if (dwarf_getsrcfiles(unit, &files, nullptr) == 0) {
    place.file =
        text_of(dwarf_filesrc(files, number_attribute(inlined, DW_AT_call_file), nullptr, nullptr));
  }
  place.line = number_attribute(inlined, DW_AT_call_line);
  return place;
}

// Appends the inlined calls around `pc` within `parent`, the outermost first.
void find_inlined(Dwarf_Die* parent, std::uint32_t pc, std::vector<Dwarf_Die>& calls) {
  Dwarf_Die entry = *parent;
  for (std::size_t depth = 0; depth < 256 && dwarf_child(&entry, &entry) == 0; ++depth) {
    while (dwarf_haspc(&entry, pc) != 1) {
      if (dwarf_siblingof(&entry, &entry) != 0) return;
    }
    if (dwarf_tag(&entry) == DW_TAG_inlined_subroutine) calls.push_back(entry);
  }
}

std::string name_of_inlined(Dwarf_Die* call) {
  Dwarf_Attribute attribute;
  const char* symbol = dwarf_formstring(dwarf_attr_integrate(call, DW_AT_linkage_name, &attribute));
  return symbol != nullptr ? demangled(text_of(symbol)) : text_of(dwarf_diename(call));
}

}  // namespace

std::string SourcePlace::text() const {
  if (function.empty() && file.empty()) return fmt::format("pc {:#010x}", pc);
  const std::string name = function.empty() ? "?" : function;
  if (file.empty()) return fmt::format("{} (pc {:#010x})", name, pc);
  return fmt::format("{} at {}:{}", name, file.substr(file.rfind('/') + 1), line);
}

DebugInfo::DebugInfo(const Program& program) : program_(program) {}

DebugInfo::~DebugInfo() = default;

DwarfTables& DebugInfo::tables() {
  if (!tables_) tables_ = std::make_unique<DwarfTables>(program_);
  return *tables_;
}

SourcePlace DebugInfo::definition_of(std::uint32_t pc) {
  Dwarf_Die* function = tables().function_at(pc);
  int line = 0;
  if (function == nullptr || dwarf_decl_line(function, &line) != 0) return places_of(pc).back();
  return {
      .pc = pc, .file = text_of(dwarf_decl_file(function)), .line = static_cast<unsigned>(line)};
}

std::vector<SourcePlace> DebugInfo::places_of(std::uint32_t pc) {
  std::vector<SourcePlace> places = {{.pc = pc}};
  if (Dwarf_Die* unit = tables().unit_at(pc)) {
    int number = 0;
    Dwarf_Line* line = dwarf_getsrc_die(unit, pc);
    if (dwarf_lineno(line, &number) == 0) {
      places[0].file = text_of(dwarf_linesrc(line, nullptr, nullptr));
      places[0].line = number;
    }
    std::vector<Dwarf_Die> calls;
    if (Dwarf_Die* function = tables().function_at(pc)) find_inlined(function, pc, calls);
    for (; !calls.empty(); calls.pop_back()) {
      places.back().function = name_of_inlined(&calls.back());
      places.push_back(call_site(unit, &calls.back(), pc));
    }
  }
  if (const Program::Function* function = program_.function_at(pc)) {
    places.back().function = function->name;
  }
  return places;
}

// Turns the registers into the caller's, by the call frame information, and gives a place in the
// instruction that made the call or was interrupted.
std::optional<std::uint32_t> DebugInfo::unwind(std::uint32_t pc, Registers& registers,
                                               const ReadWord& read) {
  const DwarfTables::Frame frame = tables().frame_at(pc);
  if (!frame) return std::nullopt;
  Dwarf_Op* rule = nullptr;
  std::size_t length = 0;
  if (dwarf_frame_cfa(frame.get(), &rule, &length) != 0 || length != 1 ||
      rule->atom != DW_OP_bregx || rule->number >= registers.size()) {
    return std::nullopt;
  }
  const std::uint32_t frame_address = registers[rule->number] + rule->number2;
  const auto saved = [&](int column) -> std::optional<std::uint32_t> {
    std::array<Dwarf_Op, 3> storage{};
    if (dwarf_frame_register(frame.get(), column, storage.data(), &rule, &length) != 0 ||
        length != 2 || rule[0].atom != DW_OP_call_frame_cfa || rule[1].atom != DW_OP_plus_uconst) {
      return std::nullopt;
    }
    return read(frame_address + rule[1].number).value_or(0);
  };
  for (int index = 1; index < std::ssize(registers); ++index) {
    registers[index] = saved(index).value_or(registers[index]);
  }
  registers[kStackPointer] = frame_address;
  bool trapped = false;
  const int return_column = dwarf_frame_info(frame.get(), nullptr, nullptr, &trapped);
  return trapped ? saved(return_column) : registers[kReturnAddress] - 2;
}

std::vector<SourcePlace> DebugInfo::backtrace(std::uint32_t pc, Registers registers,
                                              const ReadWord& read) {
  std::vector<SourcePlace> trace;
  for (bool innermost = true; trace.size() < kDeepestBacktrace; innermost = false) {
    for (SourcePlace& place : places_of(pc)) trace.push_back(std::move(place));
    if (trace.back().function == "main") break;
    const std::uint32_t stack = registers[kStackPointer];
    std::optional<std::uint32_t> caller = unwind(pc, registers, read);
    // Without frame information, as after a wild jump, only the first return address is known.
    if (!caller && innermost) caller = registers[kReturnAddress] - 2;
    const Program::Function* function = caller ? program_.function_at(*caller) : nullptr;
    if (function == nullptr) break;
    if (function == program_.function_at(pc) && registers[kStackPointer] == stack) break;
    pc = *caller;
  }
  return trace;
}

}  // namespace ringvp::platform
