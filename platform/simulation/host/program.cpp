#include "platform/simulation/host/program.h"

#include <cxxabi.h>
#include <gelf.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kLongestSymbol = 1024;
constexpr std::size_t kMostFunctions = 500'000;
constexpr std::size_t kMostNameBytes = 16 << 20;

}  // namespace

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::string stem = symbol.substr(0, symbol.find('.'));
  char* text = abi::__cxa_demangle(stem.c_str(), nullptr, nullptr, nullptr);
  const std::string name = text == nullptr ? stem : text;
  std::free(text);
  return name.substr(0, kLongestSymbol) + symbol.substr(stem.size());
}

Program::Program(const std::string& first, const std::vector<std::string>& further) {
  images_.emplace_back(first);
  for (const std::string& name : further) images_.emplace_back(name);
  for (const Image& image : images_) {
    segments_.insert(segments_.end(), image.segments().begin(), image.segments().end());
    if (image.elf() != nullptr) read_symbols(image);
    layouts_.emplace_back(image);
  }
  // Of several names for one address, the one with the least size comes last and is found. A label
  // yields to a function of its size.
  std::ranges::stable_sort(functions_, [](const Function& a, const Function& b) {
    return std::tie(a.address, b.size, b.is_label) < std::tie(b.address, a.size, a.is_label);
  });
}

void Program::read_symbols(const Image& image) {
  Elf* const elf = image.elf();
  Elf_Scn* section = nullptr;
  GElf_Shdr header{};
  do {
    section = elf_nextscn(elf, section);
    if (section == nullptr || gelf_getshdr(section, &header) == nullptr) return;
  } while (header.sh_type != SHT_SYMTAB);
  Elf_Data* table = elf_getdata(section, nullptr);
  GElf_Sym symbol;
  std::size_t name_bytes = 0;
  for (int i = 0; gelf_getsym(table, i, &symbol) != nullptr; ++i) {
    const char* text = elf_strptr(elf, header.sh_link, symbol.st_name);
    if (text == nullptr || *text == 0 || symbol.st_shndx == SHN_UNDEF) continue;
    const std::string_view name(text, strnlen(text, kLongestSymbol));
    const auto address = static_cast<std::uint32_t>(symbol.st_value);
    // A file's symbol comes before those that are local to it.
    if (GELF_ST_TYPE(symbol.st_info) == STT_FILE && name_bytes <= kMostNameBytes) {
      name_bytes += units_.emplace_back(printable(name.substr(name.rfind('/') + 1))).size();
    }
    // Assembly often leaves its labels without a type or a size.
    GElf_Shdr home;
    const bool label =
        GELF_ST_TYPE(symbol.st_info) == STT_NOTYPE && name[0] != '$' && !name.starts_with(".L") &&
        gelf_getshdr(elf_getscn(elf, symbol.st_shndx), &home) != nullptr &&
        (home.sh_flags & SHF_EXECINSTR) != 0 && symbol.st_value - home.sh_addr < home.sh_size;
    if (!label && GELF_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
    name_bytes += name.size();
    if (functions_.size() == kMostFunctions || name_bytes > kMostNameBytes) {
      throw InputError("{} has more than {} functions, or {} MiB of their names; strip it",
                       image.path(), kMostFunctions, kMostNameBytes >> 20);
    }
    const auto size = label ? home.sh_addr + home.sh_size - symbol.st_value : symbol.st_size;
    const bool local = GELF_ST_BIND(symbol.st_info) == STB_LOCAL;
    const std::string shown = printable(name);
    functions_.push_back({demangled(shown), address, static_cast<std::uint32_t>(size), shown,
                          local ? static_cast<unsigned>(units_.size() - 1) : 0, label});
  }
}

const Program::Function* Program::function_at(std::uint32_t pc) const {
  const auto after = std::ranges::upper_bound(functions_, pc, {}, &Function::address);
  if (after == functions_.begin()) return nullptr;
  const Function& function = after[-1];
  return function.size == 0 || pc - function.address < function.size ? &function : nullptr;
}

const MemoryLayout* Program::layout_around(std::uint32_t pc) const {
  for (std::size_t i = 0; i < images_.size(); ++i) {
    for (const Image::Segment& segment : images_[i].segments()) {
      if (pc - segment.run_address < segment.bytes.size()) return &layouts_[i];
    }
  }
  return nullptr;
}

std::vector<MemoryLayout::Symbol> Program::symbols_named(std::string_view name) const {
  std::vector<MemoryLayout::Symbol> found;
  for (const MemoryLayout& layout : layouts_) {
    for (const MemoryLayout::Symbol& symbol : layout.symbols()) {
      if (symbol.name == name) found.push_back(symbol);
    }
  }
  return found;
}

bool Program::holds_text(const std::string& text) const {
  return std::ranges::any_of(segments_, [&](const Image::Segment& segment) {
    return memmem(segment.bytes.data(), segment.bytes.size(), text.c_str(), text.size() + 1) !=
           nullptr;
  });
}

bool Program::holds_whole_text(const std::string& text) const {
  const std::string_view terminated(text.c_str(), text.size() + 1);
  for (const Image::Segment& segment : segments_) {
    const std::string_view bytes(reinterpret_cast<const char*>(segment.bytes.data()),
                                 segment.bytes.size());
    for (std::size_t at = 0; (at = bytes.find(terminated, at)) != std::string_view::npos; ++at) {
      if (at == 0 || bytes[at - 1] < ' ' || bytes[at - 1] > '~') return true;
    }
  }
  return false;
}

}  // namespace ringvp::platform
