#include "platform/simulation/host/image.h"

#include <gelf.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "platform/base/input_error.h"
#include "platform/base/strings.h"
#include "platform/base/text_file.h"
#include "platform/base/text_variants.h"
#include "platform/design/memory_map.h"
#include "platform/simulation/host/intel_hex.h"

namespace ringvp::platform {
namespace {

constexpr const char* kBuildHint = "build with -march=rv32imc -mabi=ilp32";
constexpr std::size_t kMostSegments = 256;

std::string machine_name(unsigned machine) {
  if (machine == EM_X86_64) return "x86-64";
  if (machine == EM_386) return "x86";
  if (machine == EM_ARM || machine == EM_AARCH64) return "Arm";
  return fmt::format("machine {}", machine);
}

std::uint32_t address_in(const std::string& name) {
  const std::string digits = lower_case(trimmed(name.substr(name.rfind('@') + 1)));
  char* end = nullptr;
  const unsigned long long address =
      std::strtoull(digits.c_str(), &end, digits.starts_with("0x") ? 16 : 10);
  if (!digits.empty() && *end == 0 && address <= UINT32_MAX) return address;
  throw InputError("{}: an address of 32 bits must follow the @, as in app.bin@0x20000000", name);
}

// A file may have an @ in its own name.
std::string path_of(const std::string& name) {
  std::error_code absent;
  const std::size_t at = name.rfind('@');
  const bool is_whole =
      at == std::string::npos || name.find_first_of("./", at) != std::string::npos;
  return is_whole || std::filesystem::exists(name, absent) ? name : name.substr(0, at);
}

}  // namespace

void Image::EndElf::operator()(Elf* elf) const { elf_end(elf); }

Image::Image(const std::string& name) : path_(path_of(name)), bytes_(read_file(path_, 256)) {
  if (bytes_.empty()) throw InputError("{} cannot be loaded: it is empty", path_);
  const bool has_address = path_ != name;
  const std::string extension = lower_case(std::filesystem::path(path_).extension().string());
  const bool is_elf = bytes_.starts_with(ELFMAG);
  const bool is_hex = extension == ".hex" || extension == ".ihex" || extension == ".ihx";
  if (has_address && (is_elf || is_hex)) {
    throw InputError("{}: {} file gives its own addresses, so leave out the @", name,
                     is_elf ? "an ELF" : "a .hex");
  }
  if (is_elf) {
    read_elf();
  } else if (is_hex) {
    read_hex();
  } else if (has_address || extension == ".bin") {
    entry_ = has_address ? address_in(name) : memory_map::kRam;
    add_bytes(entry_, 0, bytes_.size());
  } else {
    throw InputError("{} is not an ELF file, and is not named .bin or .hex", path_);
  }
}

void Image::add_bytes(std::uint32_t address, std::size_t offset, std::size_t size) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(bytes_.data());
  segments_.push_back({address, static_cast<std::uint32_t>(size), {bytes + offset, size}, address});
}

void Image::read_hex() {
  const IntelHex hex = parse_intel_hex(as_utf8(std::exchange(bytes_, {}), path_), path_);
  for (const auto& [address, bytes] : hex.runs) bytes_ += bytes;
  std::size_t offset = 0;
  for (const auto& [address, bytes] : hex.runs) {
    add_bytes(address, offset, bytes.size());
    offset += bytes.size();
  }
  entry_ = hex.entry.value_or(segments_.front().address);
}

void Image::read_elf() {
  check_header();
  elf_version(EV_CURRENT);
  elf_.reset(elf_memory(bytes_.data(), bytes_.size()));
  if (!elf_) throw InputError("{} is a damaged ELF file: {}", path_, elf_errmsg(-1));
  read_segments();
}

void Image::check_header() const {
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

void Image::read_segments() {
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

}  // namespace ringvp::platform
