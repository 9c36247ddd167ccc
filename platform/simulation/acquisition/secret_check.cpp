#include "platform/simulation/acquisition/secret_check.h"

#include <fmt/core.h>

#include "models/verilog/apb_peripheral.h"
#include "platform/chip/chip.h"
#include "platform/simulation/run/call_site.h"

namespace ringvp::platform {

SecretCheck::SecretCheck(Simulation& simulation, std::string region)
    : simulation_(simulation), region_(std::move(region)), is_open_(region_.empty()) {
  simulation.chip().follow_secrets();
  simulation.add(*this);
}

void SecretCheck::region_began(const std::string& name) { is_open_ |= name == region_; }

void SecretCheck::region_ended(const std::string& name, const traces::Activity& /*spent*/) {
  if (name == region_) had_a_secret_ = !origins_.empty();
  region_dropped(name);
}

void SecretCheck::region_dropped(const std::string& name) { is_open_ &= name != region_; }

std::uint32_t SecretCheck::origin_here() {
  const CallSite site(simulation_.chip());
  const auto [found, fresh] =
      origin_at_.try_emplace({site.pc(), site.return_address()}, origins_.size());
  if (!fresh) return found->second;
  Backtrace& backtrace = origins_.emplace_back(site.backtrace(simulation_.debug_info()));
  if (backtrace.size() > 1 && backtrace[0].function == "ringvp_secret")
    backtrace.erase(backtrace.begin());
  return found->second;
}

void SecretCheck::marks(bool as_secret, models::AddressRange bytes) {
  using models::ApbPeripheral;
  if (bytes.size == 0) return;
  Chip& chip = simulation_.chip();
  const std::size_t in_memory = chip.memory_from(bytes.first).size();
  std::uint8_t first_byte = 0;
  const bool is_there = in_memory != 0 ? bytes.size <= in_memory
                                       : bytes.size <= ApbPeripheral::kSlotBytes &&
                                             simulation_.peek(bytes.first, bytes_of(first_byte));
  if (!is_there) {
    missed_a_secret_ |= as_secret;
    return simulation_.warn(
        "bad mark", fmt::format("a mark is ignored: there are no {} bytes at {:#010x} to make {}",
                                bytes.size, bytes.first, as_secret ? "secret" : "public"));
  }
  const models::Secrecy secrecy =
      as_secret ? models::Secrecy{~0U, origin_here()} : models::Secrecy{};
  chip.secrets().fill(bytes.first, bytes.size, secrecy);
  if (chip.secrets().kept(bytes.first) ||
      bytes.first - ApbPeripheral::kBase < ApbPeripheral::kSlots * ApbPeripheral::kSlotBytes)
    chip.secrets().keep(bytes.first, bytes.size, secrecy);
}

void SecretCheck::used_secret(models::SecretUse use, const std::string& part,
                              const CallSite& site) {
  if (!is_open_) return;
  auto found = by_address_.find({site.pc(), part});
  if (found == by_address_.end()) {
    if (leaks_.size() == kMostLeaks) return;
    DebugInfo& debug_info = simulation_.debug_info();
    const SourcePlace place = debug_info.place_of(site.pc());
    const std::string source = fmt::format("{} {} {} {}", static_cast<int>(use.kind), part,
                                           place.text(), place.line == 0 ? site.pc() : 0);
    const auto [entry, fresh] = by_source_.try_emplace(source, leaks_.size());
    if (fresh) leaks_.push_back({use.kind, part, site.backtrace(debug_info), origins_[use.origin]});
    found = by_address_.insert({{site.pc(), part}, entry->second}).first;
  }
  ++leaks_[found->second].count;
}

}  // namespace ringvp::platform
