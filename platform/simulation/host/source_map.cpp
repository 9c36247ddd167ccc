#include "platform/simulation/host/source_map.h"

#include <dwarf.h>

#include <algorithm>
#include <filesystem>

#include "platform/base/quoting.h"
#include "platform/simulation/host/dwarf_tables.h"

namespace ringvp::platform {
namespace {

class UnitReader {
 public:
  UnitReader(const Program& program, Dwarf_Die unit, std::map<std::string, SourceFileMap>& files)
      : program_(program), unit_(unit), files_(files) {}

  void read_lines() {
    Dwarf_Lines* rows = nullptr;
    std::size_t count = 0;
    if (dwarf_getsrclines(&unit_, &rows, &count) != 0) return;
    for (std::size_t i = 0; i < count; ++i) {
      Dwarf_Line* row = dwarf_onesrcline(rows, i);
      bool begins_statement = false, is_past_the_end = false;
      int line = 0;
      Dwarf_Addr address = 0;
      dwarf_linebeginstatement(row, &begins_statement);
      dwarf_lineendsequence(row, &is_past_the_end);
      dwarf_lineno(row, &line);
      dwarf_lineaddr(row, &address);
      if (!begins_statement || is_past_the_end || line <= 0) continue;
      auto& addresses = file_named(dwarf_linesrc(row, nullptr, nullptr)).lines[line];
      if (program_.layout_around(address) != nullptr) addresses.push_back(address);
    }
  }

  void read_functions() {
    const auto visit = [](Dwarf_Die* function, void* reader) {
      static_cast<UnitReader*>(reader)->read_function(function);
      return int{DWARF_CB_OK};
    };
    dwarf_getfuncs(&unit_, visit, this, 0);
  }

 private:
  void read_function(Dwarf_Die* entry) {
    Dwarf_Attribute attribute;
    const char* name =
        dwarf_formstring(dwarf_attr_integrate(entry, DW_AT_linkage_name, &attribute));
    if (name == nullptr) name = dwarf_diename(entry);
    int line = 0;
    Dwarf_Addr base = 0, first = 0, end = 0;
    if (name == nullptr || dwarf_decl_line(entry, &line) != 0 ||
        dwarf_ranges(entry, 0, &base, &first, &end) <= 0) {
      return;
    }
    // libdw takes file 0 for none, but in DWARF 5 it is the unit's own.
    const char* file = dwarf_decl_file(entry);
    auto& function =
        file_named(file != nullptr ? file : dwarf_diename(&unit_)).functions[printable(name)];
    function.line = line;
    if (program_.layout_around(first) != nullptr) function.entries.insert(first);
  }

  SourceFileMap& file_named(const char* name) {
    SourceFileMap*& file = by_name_[name];
    if (file != nullptr) return *file;
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(&unit_, DW_AT_comp_dir, &attribute));
    const std::filesystem::path path =
        std::filesystem::path(folder == nullptr ? "" : folder) / (name == nullptr ? "" : name);
    return *(file = &files_[printable(path.lexically_normal().string())]);
  }

  const Program& program_;
  Dwarf_Die unit_;
  std::map<std::string, SourceFileMap>& files_;
  std::map<const char*, SourceFileMap*> by_name_;
};

}  // namespace

std::map<std::string, SourceFileMap> source_map_of(const Program& program) {
  std::map<std::string, SourceFileMap> files;
  const DwarfTables tables(program);
  for (const Dwarf_Die& unit : tables.all_units()) {
    UnitReader reader(program, unit, files);
    reader.read_lines();
    reader.read_functions();
  }
  std::erase_if(files, [](const auto& file) {
    return std::ranges::all_of(file.second.lines,
                               [](const auto& line) { return line.second.empty(); });
  });
  return files;
}

}  // namespace ringvp::platform
