#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/simulation/host/program.h"

namespace ringvp::platform {

class DwarfTables;

// A place in the firmware. What the ELF does not tell is empty.
struct SourcePlace {
  std::uint32_t pc = 0;
  std::string function;
  std::string file;
  unsigned line = 0;

  // "main at main.c:12", or as much of it as is known.
  [[nodiscard]] std::string text() const;
};

// What a program's DWARF says. It is read when first needed.
class DebugInfo {
 public:
  using Registers = std::array<std::uint32_t, 32>;
  using ReadWord = std::function<std::optional<std::uint32_t>(std::uint32_t address)>;

  explicit DebugInfo(const Program& program);
  DebugInfo(const DebugInfo&) = delete;
  DebugInfo& operator=(const DebugInfo&) = delete;
  ~DebugInfo();

  [[nodiscard]] const Program& program() const { return program_; }
  // The file and line at which the source begins the function around `pc`.
  SourcePlace definition_of(std::uint32_t pc);
  // The innermost function, even if it was inlined.
  SourcePlace place_of(std::uint32_t pc) { return places_of(pc).front(); }
  // That, then each call through which it was inlined.
  std::vector<SourcePlace> places_of(std::uint32_t pc);
  // The innermost call comes first.
  std::vector<SourcePlace> backtrace(std::uint32_t pc, Registers registers, const ReadWord& read);

 private:
  DwarfTables& tables();
  std::optional<std::uint32_t> unwind(std::uint32_t pc, Registers& registers, const ReadWord& read);

  const Program& program_;
  std::unique_ptr<DwarfTables> tables_;
};

}  // namespace ringvp::platform
