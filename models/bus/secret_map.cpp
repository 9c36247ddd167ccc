#include "models/bus/secret_map.h"

#include <algorithm>

namespace ringvp::models {
namespace {

// Calls `visit(offset, size)` for each part of a range that lies in one word.
template <typename Visit>
void in_words(std::uint32_t address, std::uint32_t size, Visit visit) {
  for (std::uint32_t done = 0; done < size;) {
    const unsigned part = std::min(size - done, 4 - (address + done) % 4);
    visit(done, part);
    done += part;
  }
}

}  // namespace

Secrecy* SecretMap::add_page(std::uint32_t address) {
  pages_.resize(1 << (32 - kPageBits));
  pages_[address >> kPageBits] = std::make_unique<Page>();
  return find(address);
}

Secrecy SecretMap::load_across_words(std::uint32_t address, unsigned size) const {
  const unsigned first = 4 - address % 4;
  const Secrecy rest = load(address + first, size - first);
  return load(address, first) | Secrecy{rest.bits << 8 * first, rest.origin};
}

void SecretMap::store_across_words(std::uint32_t address, unsigned size, Secrecy secrecy) {
  const unsigned first = 4 - address % 4;
  store(address, first, secrecy);
  store(address + first, size - first, {secrecy.bits >> 8 * first, secrecy.origin});
}

Secrecy SecretMap::any_of(std::uint32_t address, std::uint32_t size) const {
  Secrecy any;
  if (is_unused()) return any;
  in_words(address, size,
           [&](std::uint32_t offset, unsigned part) { any = any | load(address + offset, part); });
  return any.spread();
}

void SecretMap::fill(std::uint32_t address, std::uint32_t size, Secrecy secrecy) {
  if (is_unused() && !secrecy) return;
  in_words(address, size, [&](std::uint32_t offset, unsigned part) {
    store(address + offset, part, secrecy.spread());
  });
}

void SecretMap::copy(std::uint32_t to, std::uint32_t from, std::uint32_t size) {
  if (is_unused()) return;
  in_words(to, size, [&](std::uint32_t offset, unsigned part) {
    store(to + offset, part, load(from + offset, part));
  });
}

void SecretMap::keep(std::uint32_t address, std::uint32_t size, Secrecy secrecy) {
  in_words(address, size, [&](std::uint32_t offset, unsigned /*part*/) {
    kept_[(address + offset) / 4] = secrecy;
  });
}

}  // namespace ringvp::models
