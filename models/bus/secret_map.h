#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "models/bus/secrecy.h"

namespace ringvp::models {

// The secrecy of all that has an address on the bus: memories, slots and registers. Whoever moves
// or computes data says so here. Until something is secret, that costs next to nothing.
class SecretMap {
 public:
  [[nodiscard]] bool is_unused() const { return pages_.empty(); }

  // These take 1 to 4 bytes, which are the low ones of the secrecy.
  [[nodiscard]] Secrecy load(std::uint32_t address, unsigned size) const {
    if (address % 4 + size > 4) return load_across_words(address, size);
    const Secrecy* word = find(address);
    if (word == nullptr) return {};
    return {word->bits >> 8 * (address % 4) & bits_in(size), word->origin};
  }
  void store(std::uint32_t address, unsigned size, Secrecy secrecy) {
    if (address % 4 + size > 4) return store_across_words(address, size, secrecy);
    Secrecy* word = find(address);
    if (word == nullptr && !secrecy) return;
    if (word == nullptr) word = add_page(address);
    const unsigned shift = 8 * (address % 4);
    *word = Secrecy{(secrecy.bits & bits_in(size)) << shift, secrecy.origin} |
            Secrecy{word->bits & ~(bits_in(size) << shift), word->origin};
  }

  // Gives the secrecy of anything that is computed from these bytes.
  [[nodiscard]] Secrecy any_of(std::uint32_t address, std::uint32_t size) const;
  // Every bit becomes secret, if any bit of `secrecy` is, and else public.
  void fill(std::uint32_t address, std::uint32_t size, Secrecy secrecy);
  void copy(std::uint32_t to, std::uint32_t from, std::uint32_t size);

  // What is read from these registers has this secrecy, whatever was written there.
  void keep(std::uint32_t address, std::uint32_t size, Secrecy secrecy);
  [[nodiscard]] std::optional<Secrecy> kept(std::uint32_t address) const {
    const auto found = kept_.find(address / 4);
    return found == kept_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  static constexpr unsigned kPageBits = 16;
  using Page = std::array<Secrecy, (1 << kPageBits) / 4>;

  static constexpr std::uint32_t bits_in(unsigned bytes) { return ~0U >> (32 - 8 * bytes); }
  [[nodiscard]] Secrecy* find(std::uint32_t address) const {
    Page* page = is_unused() ? nullptr : pages_[address >> kPageBits].get();
    return page == nullptr ? nullptr : &(*page)[address % (1 << kPageBits) / 4];
  }
  Secrecy* add_page(std::uint32_t address);
  [[nodiscard]] Secrecy load_across_words(std::uint32_t address, unsigned size) const;
  void store_across_words(std::uint32_t address, unsigned size, Secrecy secrecy);

  std::vector<std::unique_ptr<Page>> pages_;  // One that is absent is public.
  std::map<std::uint32_t, Secrecy> kept_;     // by the word's number
};

}  // namespace ringvp::models
