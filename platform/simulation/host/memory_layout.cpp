#include "platform/simulation/host/memory_layout.h"

#include <gelf.h>

#include <algorithm>
#include <array>

#include "platform/base/strings.h"

namespace ringvp::platform {
namespace {

// Linker scripts give the stack's lower end these names.
constexpr std::array<std::string_view, 5> kStackLimits = {
    "__stack_bottom", "_stack_bottom", "__stack_limit", "__StackLimit", "_sstack"};

std::string_view text_at(Elf* elf, std::size_t table, std::size_t offset) {
  const char* text = elf_strptr(elf, table, offset);
  return text == nullptr ? "" : text;
}

}  // namespace

MemoryLayout::MemoryLayout(const Image& image) {
  Elf* const elf = image.elf();
  std::size_t names = 0;
  if (elf == nullptr || elf_getshdrstrndx(elf, &names) != 0 ||
      elf_nextscn(elf, nullptr) == nullptr) {
    for (const Image::Segment& segment : image.segments()) code_bytes_ += segment.bytes.size();
    return;
  }
  GElf_Shdr header;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    if (gelf_getshdr(section, &header) == nullptr) continue;
    if (header.sh_type == SHT_SYMTAB && symbols_.empty()) read_symbols(elf, elf_ndxscn(section));
    const std::string name = lower_case(shortened(text_at(elf, names, header.sh_name)));
    const auto reserves = [&](const char* what) {
      return header.sh_type == SHT_NOBITS && name.find(what) != std::string::npos;
    };
    if ((header.sh_flags & SHF_ALLOC) == 0 || header.sh_size == 0) continue;
    // Such a section need not be where the stack is: it may only check that there is room.
    if (reserves("stack") || reserves("heap")) continue;
    fences_.push_back(header.sh_addr + header.sh_size);
    const bool is_data = (header.sh_flags & (SHF_WRITE | SHF_EXECINSTR)) == SHF_WRITE;
    (is_data ? data_bytes_ : code_bytes_) += header.sh_size;
  }
  std::ranges::stable_sort(symbols_, [](const Symbol& a, const Symbol& b) {
    return std::pair(a.address, a.size) < std::pair(b.address, b.size);
  });
  // picolibc's and the SDK's give its top and its size.
  const auto top = std::ranges::find(symbols_, "__stack", &Symbol::name);
  const auto size = std::ranges::find(symbols_, "__stack_size", &Symbol::name);
  if (top != symbols_.end() && size != symbols_.end())
    fences_.push_back(top->address - size->address);
  std::ranges::sort(fences_);
}

void MemoryLayout::read_symbols(Elf* elf, std::size_t section) {
  GElf_Shdr header;
  gelf_getshdr(elf_getscn(elf, section), &header);
  Elf_Data* table = elf_getdata(elf_getscn(elf, section), nullptr);
  GElf_Sym entry;
  for (int i = 0; gelf_getsym(table, i, &entry) != nullptr; ++i) {
    const unsigned type = GELF_ST_TYPE(entry.st_info);
    if (entry.st_shndx == SHN_UNDEF || (type != STT_OBJECT && type != STT_NOTYPE)) continue;
    const Symbol symbol{text_at(elf, header.sh_link, entry.st_name),
                        static_cast<std::uint32_t>(entry.st_value),
                        static_cast<std::uint32_t>(entry.st_size)};
    if (symbol.name.empty() || symbol.name[0] == '$') continue;
    symbols_.push_back(symbol);
    if (symbol.size != 0) fences_.push_back(symbol.address + symbol.size);
    if (symbol.size != 0 || std::ranges::count(kStackLimits, symbol.name) != 0)
      fences_.push_back(symbol.address);
  }
}

const MemoryLayout::Symbol* MemoryLayout::variable_at(std::uint32_t address) const {
  auto found = std::ranges::upper_bound(symbols_, address, {}, &Symbol::address);
  while (found != symbols_.begin()) {
    if ((--found)->size != 0) return address - found->address < found->size ? &*found : nullptr;
  }
  return nullptr;
}

std::optional<std::uint32_t> MemoryLayout::floor_below(std::uint32_t top) const {
  const auto above = std::ranges::lower_bound(fences_, top);
  return above == fences_.begin() ? std::nullopt : std::optional(above[-1]);
}

}  // namespace ringvp::platform
