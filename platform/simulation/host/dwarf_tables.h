#pragma once

#include <elfutils/libdw.h>

#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "platform/simulation/host/program.h"

namespace ringvp::platform {

// Finds an address in the DWARF of a program's ELF files. Each look-up gives null if there is
// nothing.
class DwarfTables {
 public:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };
  using Frame = std::unique_ptr<Dwarf_Frame, Free>;

  explicit DwarfTables(const Program& program);
  DwarfTables(const DwarfTables&) = delete;
  DwarfTables& operator=(const DwarfTables&) = delete;
  ~DwarfTables();

  Dwarf_Die* unit_at(std::uint32_t pc) { return units_.find(pc); }
  Dwarf_Die* function_at(std::uint32_t pc);
  Frame frame_at(std::uint32_t pc);
  // With those that the linker has left no code of.
  [[nodiscard]] const std::vector<Dwarf_Die>& all_units() const { return all_units_; }

 private:
  // Entries by the addresses of their code.
  class Index {
   public:
    void add(Dwarf_Die* entry);
    Dwarf_Die* find(std::uint32_t pc);

   private:
    std::map<Dwarf_Addr, std::pair<Dwarf_Addr, Dwarf_Die>> ranges_;  // the end, by the start
  };

  static Index functions_in(const Dwarf_Die& unit);

  struct File {
    Dwarf* dwarf;
    Dwarf_CFI* eh_frame;
  };

  std::vector<File> files_;
  std::vector<Dwarf_Die> all_units_;
  Index units_;
  std::map<const void*, Index> functions_;  // of each unit that has been asked about
};

}  // namespace ringvp::platform
