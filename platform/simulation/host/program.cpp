#include "platform/simulation/host/program.h"

#include <cxxabi.h>
#include <gelf.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/text_file.h"

namespace ringvp::platform {
namespace {

constexpr const char* kBuildHint = "build with -march=rv32imc -mabi=ilp32";
constexpr std::size_t kMostSegments = 256;
constexpr std::size_t kLongestSymbol = 1024;
constexpr std::size_t kMostFunctions = 500'000;
constexpr std::size_t kMostNameBytes = 16 << 20;

std::string machine_name(unsigned machine) {
  if (machine == EM_X86_64) return "x86-64";
  if (machine == EM_386) return "x86";
  if (machine == EM_ARM || machine == EM_AARCH64) return "Arm";
  return fmt::format("machine {}", machine);
}

}  // namespace

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::string stem = symbol.substr(0, symbol.find('.'));
  char* text = abi::__cxa_demangle(stem.c_str(), nullptr, nullptr, nullptr);
  const std::string name = text == nullptr ? stem : text;
  std::free(text);
  return name.substr(0, kLongestSymbol) + symbol.substr(stem.size());
}

void Program::EndElf::operator()(Elf* elf) const { elf_end(elf); }

Program::Program(std::string path) : path_(std::move(path)), bytes_(read_file(path_, 256)) {
  check_header();
  elf_version(EV_CURRENT);
  elf_.reset(elf_memory(bytes_.data(), bytes_.size()));
  if (!elf_) throw InputError("{} is a damaged ELF file: {}", path_, elf_errmsg(-1));
  read_segments();
  read_symbols();
}

void Program::check_header() const {
  if (!bytes_.starts_with(ELFMAG)) {
    throw InputError("{} is not an ELF file{}", path_, bytes_.empty() ? ": it is empty" : "");
  }
  Elf32_Ehdr header;
  if (bytes_.size() < sizeof header) throw InputError("{} is truncated in its ELF header", path_);
  std::memcpy(&header, bytes_.data(), sizeof header);
  if (header.e_ident[EI_DATA] != ELFDATA2LSB) {
    throw InputError("{} is a big-endian ELF file, not one for RISC-V: {}", path_, kBuildHint);
  }
  if (header.e_machine != EM_RISCV) {
    throw InputError("{} is a{} ELF file for {}, not for 32-bit RISC-V", path_,
                     header.e_ident[EI_CLASS] == ELFCLASS64 ? " 64-bit" : "n",
                     machine_name(header.e_machine));
  }
  if (header.e_ident[EI_CLASS] != ELFCLASS32) {
    throw InputError("{} is a 64-bit ELF file, and the chip is 32-bit: {}", path_, kBuildHint);
  }
  if (header.e_type != ET_EXEC) {
    throw InputError("{} is an object file or a library, not a linked executable", path_);
  }
  if ((header.e_flags & EF_RISCV_FLOAT_ABI) != 0) {
    throw InputError("{} needs floating-point hardware, which the chip lacks: {}", path_,
                     kBuildHint);
  }
  const std::uint64_t end =
      std::max(header.e_phoff + std::uint64_t{header.e_phnum} * sizeof(Elf32_Phdr),
               header.e_shoff + std::uint64_t{header.e_shnum} * sizeof(Elf32_Shdr));
  if (end > bytes_.size()) {
    throw InputError("{} is truncated: it has {} bytes of {}", path_, bytes_.size(), end);
  }
}

void Program::read_segments() {
  GElf_Ehdr header;
  if (gelf_getehdr(elf(), &header) == nullptr || header.e_phnum > kMostSegments) {
    throw InputError("{} is damaged, or has more than {} segments", path_, kMostSegments);
  }
  entry_ = header.e_entry;
  std::uint64_t loaded = 0;
  for (int i = 0; i < header.e_phnum; ++i) {
    GElf_Phdr segment;
    if (gelf_getphdr(elf(), i, &segment) == nullptr) {
      throw InputError("{} is a damaged ELF file: {}", path_, elf_errmsg(-1));
    }
    if (segment.p_type != PT_LOAD || segment.p_memsz == 0) continue;
    if (segment.p_filesz > segment.p_memsz) {
      throw InputError("{} is damaged: segment {} is larger in the file than in memory", path_, i);
    }
    if (segment.p_filesz != 0 && segment.p_offset + segment.p_filesz > bytes_.size()) {
      throw InputError("{} is truncated in segment {}", path_, i);
    }
    loaded += segment.p_filesz;
    if (loaded > 2 * bytes_.size()) throw InputError("{} is damaged: its segments overlap", path_);
    auto* bytes = reinterpret_cast<std::uint8_t*>(bytes_.data());
    segments_.push_back({static_cast<std::uint32_t>(segment.p_paddr),
                         static_cast<std::uint32_t>(segment.p_memsz),
                         {bytes + (segment.p_filesz == 0 ? 0 : segment.p_offset), segment.p_filesz},
                         static_cast<std::uint32_t>(segment.p_vaddr)});
  }
  if (segments_.empty()) throw InputError("{} has no segment to load", path_);
}

void Program::read_symbols() {
  Elf_Scn* section = nullptr;
  GElf_Shdr header{};
  do {
    section = elf_nextscn(elf(), section);
    if (section == nullptr || gelf_getshdr(section, &header) == nullptr) return;
  } while (header.sh_type != SHT_SYMTAB);
  Elf_Data* table = elf_getdata(section, nullptr);
  GElf_Sym symbol;
  std::size_t name_bytes = 0;
  for (int i = 0; gelf_getsym(table, i, &symbol) != nullptr; ++i) {
    const char* text = elf_strptr(elf(), header.sh_link, symbol.st_name);
    if (text == nullptr || *text == 0 || symbol.st_shndx == SHN_UNDEF) continue;
    const std::string_view name(text, strnlen(text, kLongestSymbol));
    const auto address = static_cast<std::uint32_t>(symbol.st_value);
    const Variable variable{address, static_cast<std::uint32_t>(symbol.st_size)};
    if (name == "tohost") tohost_ = variable;
    if (name == "fromhost") fromhost_ = variable;
    // A file's symbol comes before those that are local to it.
    if (GELF_ST_TYPE(symbol.st_info) == STT_FILE && name_bytes <= kMostNameBytes) {
      name_bytes += units_.emplace_back(printable(name.substr(name.rfind('/') + 1))).size();
    }
    // Assembly often leaves its labels without a type or a size.
    GElf_Shdr home;
    const bool label =
        GELF_ST_TYPE(symbol.st_info) == STT_NOTYPE && name[0] != '$' && !name.starts_with(".L") &&
        gelf_getshdr(elf_getscn(elf(), symbol.st_shndx), &home) != nullptr &&
        (home.sh_flags & SHF_EXECINSTR) != 0 && symbol.st_value - home.sh_addr < home.sh_size;
    if (!label && GELF_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
    name_bytes += name.size();
    if (functions_.size() == kMostFunctions || name_bytes > kMostNameBytes) {
      throw InputError("{} has more than {} functions, or {} MiB of their names; strip it", path_,
                       kMostFunctions, kMostNameBytes >> 20);
    }
    const auto size = label ? home.sh_addr + home.sh_size - symbol.st_value : symbol.st_size;
    const bool local = GELF_ST_BIND(symbol.st_info) == STB_LOCAL;
    const std::string shown = printable(name);
    functions_.push_back({demangled(shown), address, static_cast<std::uint32_t>(size), shown,
                          local ? static_cast<unsigned>(units_.size() - 1) : 0});
  }
  // Of several names for one address, the one with the least size comes last and is found.
  std::ranges::stable_sort(functions_, [](const Function& a, const Function& b) {
    return a.address != b.address ? a.address < b.address : a.size > b.size;
  });
}

const Program::Function* Program::function_at(std::uint32_t pc) const {
  const auto after = std::ranges::upper_bound(functions_, pc, {}, &Function::address);
  if (after == functions_.begin()) return nullptr;
  const Function& function = after[-1];
  return function.size == 0 || pc - function.address < function.size ? &function : nullptr;
}

bool Program::holds_text(const std::string& text) const {
  return std::ranges::any_of(segments_, [&](const Segment& segment) {
    return memmem(segment.bytes.data(), segment.bytes.size(), text.c_str(), text.size() + 1) !=
           nullptr;
  });
}

}  // namespace ringvp::platform
