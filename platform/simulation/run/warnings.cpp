#include "platform/simulation/run/warnings.h"

#include <fmt/core.h>

namespace ringvp::platform {

void Warnings::add(const Warning& warning) {
  warnings_.push_back(warning);
  for (RunObserver* observer : observers_) observer->warned(warning);
}

void Warnings::misuse(Cycles at, std::string_view kind, const std::string& message,
                      const CallSite& site) {
  // The return address tells apart the callers of one driver function.
  const auto address = std::tuple(std::string(kind), site.pc(), site.return_address());
  if (const auto found = by_address_.find(address); found != by_address_.end()) {
    ++warnings_[found->second].count;
    return;
  }
  if (warnings_.size() >= kMostWarnings || by_address_.size() >= kMostSites) {
    ++left_out_;
    return;
  }
  const std::vector<SourcePlace> backtrace = site.backtrace(debug_info_);
  std::string source(kind);
  for (const SourcePlace& place : backtrace) source += '\n' + place.text();
  const auto [entry, fresh] = by_source_.try_emplace(source, warnings_.size());
  by_address_[address] = entry->second;
  if (fresh) return add({message, at, backtrace});
  ++warnings_[entry->second].count;
}

std::vector<Warning> Warnings::finish() {
  if (left_out_ != 0) add({fmt::format("{} more warnings are left out", left_out_)});
  return warnings_;
}

}  // namespace ringvp::platform
