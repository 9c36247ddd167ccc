#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct Elf;

namespace ringvp::platform {

// A 32-bit RISC-V executable.
class Program {
 public:
  struct Segment {
    std::uint32_t address;  // physical
    std::uint32_t size;     // zeros follow the bytes
    std::span<std::uint8_t> bytes;
    std::uint32_t run_address;  // where start-up code copies it to
  };
  struct Function {
    std::string name;  // as in the source, with the parameters of a C++ function
    std::uint32_t address;
    std::uint32_t size;
    std::string symbol;
    unsigned unit = 0;  // the source file of a static function, counted from 1
  };
  struct Variable {
    std::uint32_t address;
    std::uint32_t size;  // 0 if the symbol does not say
  };

  // Throws InputError, which says what the file is instead.
  explicit Program(std::string path);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::uint32_t entry() const { return entry_; }
  [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }
  [[nodiscard]] std::optional<Variable> tohost() const { return tohost_; }
  [[nodiscard]] std::optional<Variable> fromhost() const { return fromhost_; }
  // By address. A stripped file has none.
  [[nodiscard]] const std::vector<Function>& functions() const { return functions_; }
  [[nodiscard]] const Function* function_at(std::uint32_t pc) const;
  // Without its folder. Empty for a function that is not static.
  [[nodiscard]] const std::string& file_of(const Function& function) const {
    return units_[function.unit];
  }
  // Whether it loads this C string, as it does the name of a marker.
  [[nodiscard]] bool holds_text(const std::string& text) const;
  [[nodiscard]] Elf* elf() const { return elf_.get(); }

 private:
  struct EndElf {
    void operator()(Elf* elf) const;
  };

  void check_header() const;
  void read_segments();
  void read_symbols();

  std::string path_;
  std::string bytes_;
  std::unique_ptr<Elf, EndElf> elf_;
  std::uint32_t entry_ = 0;
  std::vector<Segment> segments_;
  std::vector<Function> functions_;
  std::vector<std::string> units_ = {""};
  std::optional<Variable> tohost_;
  std::optional<Variable> fromhost_;
};

// A C++ symbol as the source has it, followed by any ending such as ".isra.0". Others stay as they
// are.
std::string demangled(const std::string& symbol);

}  // namespace ringvp::platform
