#pragma once

#include <bitset>
#include <memory>

#include "models/accelerators/keccak/datapaths/keccak_datapath.h"
#include "models/accelerators/keccak/registers.h"
#include "models/block/datapath_block.h"
#include "models/block/sponge.h"

namespace ringvp::models {

class Keccak : public DatapathBlock, public Sponge {
 public:
  Keccak(const sc_core::sc_module_name& name, const BlockContext& context,
         unsigned rounds_per_cycle);

  [[nodiscard]] Datapath& datapath() override { return *datapath_; }
  void reset(Cycles at) override;
  void switch_off(Cycles at) override;

  [[nodiscard]] bool lend(Cycles at) override;
  void give_back() override { is_lent_ = false; }
  void read_lanes(std::span<std::uint64_t> lanes, Cycles at) override;
  [[nodiscard]] Secrecy secrecy_of_state() const override {
    return secrecy_of(regs::keccak::state);
  }
  Cycles permute(Cycles at) override;

 private:
  void start(std::uint32_t code, Cycles at) override;
  Cycles launch(regs::KeccakCommand command, Cycles at);
  void follow_secrets(SlotUse slots) override;
  void refuse_while_lent(Cycles at);
  std::uint32_t read(const Spec& spec, unsigned index, const Access& access) override;
  void write(const Spec& spec, unsigned index, std::uint32_t value, Cycles at) override;

  using Words = std::bitset<KeccakOperation::kWords>;
  // Warns if any of these words was lost.
  void use_state(Words words, Cycles at);

  std::unique_ptr<KeccakDatapath> datapath_;
  bool is_clear_ = true;
  bool is_lent_ = false;
  Words lost_;  // They were switched off while the state held something, and not written since.
};

}  // namespace ringvp::models
