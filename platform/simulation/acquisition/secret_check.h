#pragma once

#include <map>

#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// Has the chip follow what firmware marks as secret, and collects what that steers within a region,
// or in the whole run if its name is empty.
class SecretCheck : public RunObserver {
 public:
  static constexpr std::size_t kMostLeaks = 1000;

  using Backtrace = std::vector<SourcePlace>;
  struct Leak {
    models::SecretUse::Kind kind;
    std::string part;  // of a block; empty for the CPU
    Backtrace backtrace;
    Backtrace marked;
    std::uint64_t count = 0;
  };

  SecretCheck(Simulation& simulation, std::string region);

  // Whether a secret was marked before the region last ended.
  [[nodiscard]] bool had_a_secret() const { return is_open_ ? !origins_.empty() : had_a_secret_; }
  [[nodiscard]] bool missed_a_secret() const { return missed_a_secret_; }
  // Each place in the source is here once, in the order in which they were met.
  [[nodiscard]] const std::vector<Leak>& leaks() const { return leaks_; }

  void region_began(const std::string& name) override;
  void region_ended(const std::string& name, const traces::Activity& spent) override;
  void region_dropped(const std::string& name) override;
  void marks(bool as_secret, models::AddressRange bytes) override;
  void used_secret(models::SecretUse use, const std::string& part, const CallSite& site) override;

 private:
  std::uint32_t origin_here();

  Simulation& simulation_;
  std::string region_;
  bool is_open_;
  bool had_a_secret_ = false;
  bool missed_a_secret_ = false;  // Its mark was ignored.
  std::vector<Backtrace> origins_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> origin_at_;  // by pc and caller
  std::vector<Leak> leaks_;
  // Both give an index. The second joins the copies of a line in an unrolled loop.
  std::map<std::pair<std::uint32_t, std::string>, std::size_t> by_address_;
  std::map<std::string, std::size_t> by_source_;
};

}  // namespace ringvp::platform
