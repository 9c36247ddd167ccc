#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "platform/simulation/host/image.h"

namespace ringvp::platform {

// Where an image has its code and its data, by its sections and symbols.
class MemoryLayout {
 public:
  struct Symbol {
    std::string_view name;  // It points into the image.
    std::uint32_t address;
    std::uint32_t size;  // 0 if it does not say
  };

  explicit MemoryLayout(const Image& image);

  // Constants count as code, as does all of an image that is no ELF file.
  [[nodiscard]] std::uint64_t code_bytes() const { return code_bytes_; }
  // Room that is set aside for the stack or the heap does not count.
  [[nodiscard]] std::uint64_t data_bytes() const { return data_bytes_; }

  // Variables and labels, by address.
  [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
  [[nodiscard]] const Symbol* variable_at(std::uint32_t address) const;
  // The lowest address that a stack which starts at `top` may use.
  [[nodiscard]] std::optional<std::uint32_t> floor_below(std::uint32_t top) const;

 private:
  void read_symbols(Elf* elf, std::size_t section);

  std::uint64_t code_bytes_ = 0;
  std::uint64_t data_bytes_ = 0;
  std::vector<Symbol> symbols_;
  std::vector<std::uint32_t> fences_;  // No stack goes through one of these addresses.
};

}  // namespace ringvp::platform
