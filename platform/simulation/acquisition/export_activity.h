#pragma once

#include <map>

#include "platform/simulation/run/simulation.h"
#include "traces/formats/saif.h"
#include "traces/recording/instrument.h"

namespace ringvp::platform {

// The activity of a run under the names of the exported RTL: the top module's ports, each block's
// registers and state, and each twin's clock and nets.
class ExportActivity final : public RunObserver, public traces::Instrument {
 public:
  ExportActivity(Simulation& simulation, const traces::ComponentSet& components,
                 std::uint64_t half_period);

  [[nodiscard]] std::vector<traces::NetActivity> nets(
      const std::vector<traces::NetActivity>& recorded, std::uint64_t duration) const;

  void transferred(std::string_view initiator, const models::Transfer& transfer, Cycles cycles,
                   bool succeeded) override;
  void completed(const models::Operation& operation) override;

  [[nodiscard]] bool wants(const traces::Probe& probe) const override {
    return twins_.contains(&probe);
  }
  void open(Cycles first) override;
  void settle(Cycles /*before*/) override {}
  void close(Cycles end) override;
  void chunk(const traces::Probe& probe, Cycles /*first*/, std::size_t count) override {
    twins_.at(&probe).clocked += count;
  }
  void change(const traces::Probe&, std::size_t, Cycles, std::uint32_t, unsigned) override {}
  void clocked(const traces::Probe&, Cycles, Cycles) override {}

 private:
  using Scope = std::vector<std::string>;
  // Up to 32 bits of a net. Its times are in cycles.
  struct Word {
    std::vector<traces::NetActivity::Bit> bits;
    std::uint32_t value = 0;
    Cycles since = 0;
    Cycles fell = kNever;  // the end of the last pulse
  };
  using Net = std::vector<Word>;
  struct Twin {
    const models::BlockDescriptor* block;
    const models::Declaration* declaration;
    Cycles clocked = 0;
  };

  void declare(const std::string& block, const std::string& name, unsigned width,
               unsigned words = 1);
  void set(Word& word, Cycles at, std::uint32_t value);
  void set(const std::string& block, const std::string& name, Cycles at, std::uint32_t value,
           unsigned word = 0);
  void pulse(const std::string& block, const std::string& name, Cycles first, Cycles cycles);
  void access(const models::Transfer& transfer);
  void burst(const models::Transfer& transfer, Cycles cycles);
  void store(const models::Transfer& transfer);
  [[nodiscard]] traces::NetActivity clock(Scope scope, Cycles cycles) const;

  const Design& design_;
  std::uint64_t half_period_;
  std::map<std::pair<std::string, std::string>, Net> nets_;  // by block and name; the top's is ""
  std::map<const traces::Probe*, Twin> twins_;
  std::map<std::string, std::uint8_t> commands_;  // the last that each block was given
  bool is_open_ = false;
};

}  // namespace ringvp::platform
