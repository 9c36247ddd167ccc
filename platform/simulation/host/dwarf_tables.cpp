#include "platform/simulation/host/dwarf_tables.h"

#include <dwarf.h>

#include <vector>

namespace ringvp::platform {

void DwarfTables::Index::add(Dwarf_Die* entry) {
  Dwarf_Addr base = 0;
  Dwarf_Addr first = 0;
  Dwarf_Addr end = 0;
  for (std::ptrdiff_t next = 0; (next = dwarf_ranges(entry, next, &base, &first, &end)) > 0;) {
    if (first < end) ranges_.try_emplace(first, end, *entry);
  }
}

Dwarf_Die* DwarfTables::Index::find(std::uint32_t pc) {
  auto after = ranges_.upper_bound(pc);
  if (after == ranges_.begin()) return nullptr;
  auto& [end, entry] = (--after)->second;
  return pc < end ? &entry : nullptr;
}

// The linker leaves stale entries in the address table, so each unit is asked.
DwarfTables::DwarfTables(const Program& program) {
  for (const Image& image : program.images()) {
    if (image.elf() == nullptr) continue;
    Dwarf* dwarf = dwarf_begin_elf(image.elf(), DWARF_C_READ, nullptr);
    files_.push_back({dwarf, dwarf_getcfi_elf(image.elf())});
    Dwarf_Die unit;
    for (Dwarf_CU* cursor = nullptr;
         dwarf != nullptr &&
         dwarf_get_units(dwarf, cursor, &cursor, nullptr, nullptr, &unit, nullptr) == 0;) {
      units_.add(&all_units_.emplace_back(unit));
    }
  }
}

DwarfTables::~DwarfTables() {
  for (const auto& [dwarf, eh_frame] : files_) {
    dwarf_cfi_end(eh_frame);
    dwarf_end(dwarf);
  }
}

// Functions may stand inside namespaces, classes and other functions.
DwarfTables::Index DwarfTables::functions_in(const Dwarf_Die& unit) {
  Index functions;
  for (std::vector<Dwarf_Die> parents = {unit}; !parents.empty();) {
    Dwarf_Die entry = parents.back();
    parents.pop_back();
    for (int end = dwarf_child(&entry, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
      if (dwarf_tag(&entry) == DW_TAG_subprogram) functions.add(&entry);
      if (dwarf_haschildren(&entry) > 0) parents.push_back(entry);
    }
  }
  return functions;
}

Dwarf_Die* DwarfTables::function_at(std::uint32_t pc) {
  const Dwarf_Die* unit = unit_at(pc);
  if (unit == nullptr) return nullptr;
  const auto [functions, fresh] = functions_.try_emplace(unit->addr);
  if (fresh) functions->second = functions_in(*unit);
  return functions->second.find(pc);
}

// A file's frames are in .eh_frame if it was built with unwind tables, and else in .debug_frame.
DwarfTables::Frame DwarfTables::frame_at(std::uint32_t pc) {
  Dwarf_Frame* frame = nullptr;
  for (const auto& [dwarf, eh_frame] : files_) {
    for (Dwarf_CFI* table : {dwarf_getcfi(dwarf), eh_frame}) {
      if (dwarf_cfi_addrframe(table, pc, &frame) == 0) return Frame(frame);
    }
  }
  return nullptr;
}

}  // namespace ringvp::platform
