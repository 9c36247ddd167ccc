#pragma once

#include <memory>
#include <optional>

#include "models/accelerators/sampler/datapaths/sampler_datapath.h"
#include "models/accelerators/sampler/datapaths/sponge_sampler.h"
#include "models/accelerators/sampler/registers.h"
#include "models/block/datapath_block.h"
#include "models/block/sponge.h"

namespace ringvp::models {

// The sampler has at least one of these datapaths.
struct SamplerParts {
  std::optional<SamplerConfig> own;
  std::optional<SpongeSamplerConfig> fed;  // by Keccak
};

class Sampler : public DatapathBlock {
 public:
  Sampler(const sc_core::sc_module_name& name, const BlockContext& context,
          const SamplerParts& parts);

  [[nodiscard]] Datapath& datapath() override;
  [[nodiscard]] std::vector<Datapath*> datapaths() override;
  void connect(Blocks blocks) override;
  void reset(Cycles at) override;
  void switch_off(Cycles at) override;

 private:
  void start(std::uint32_t code, Cycles at) override;
  void start_own(std::uint32_t code, Cycles at);
  void start_fed(std::uint32_t code, Cycles at);
  Cycles feed(Cycles at);
  [[nodiscard]] bool takes_data(const Spec& spec) const override;
  void follow_secrets(SlotUse slots) override;
  bool go_on(Cycles at) override;
  void conclude() override;
  [[nodiscard]] std::optional<std::string> refusal(const Sampling& operation,
                                                   unsigned target) const;

  SamplerParts parts_;
  std::unique_ptr<SamplerDatapath> own_;
  std::optional<SpongeSampler> fed_;
  Sponge* sponge_ = nullptr;
  enum class Source { own, sponge, permuting_sponge } source_;
  enum class Seed { none, loaded, lost } seed_ = Seed::none;
  Sampling::Command command_ = Sampling::Command::seed;  // the last of its own
  unsigned stream_bytes_ = 0;
  Secrecy generator_;
};

}  // namespace ringvp::models
