#pragma once

#include "models/block/datapath_block.h"

namespace ringvp::models::test {

// Steps x to x / 2 or 3x + 1 until it is 1. Nobody knows in advance how long that takes.
class CollatzDatapath final : public Datapath {
 public:
  CollatzDatapath() : Datapath({.name = "collatz", .signals = {{"x", 32}}}) {}

  [[nodiscard]] Cycles cycles_left() const override { return std::bit_width(x) - 1; }

  std::uint32_t x = 1;

 private:
  std::size_t simulate(std::size_t most) override {
    for (std::size_t cycle = 0; cycle < most; ++cycle) {
      x = x % 2 == 0 ? x / 2 : 3 * x + 1;
      probe().values(0).set(cycle, x);
    }
    return most;
  }
};

// The command is the first x.
class CollatzBlock final : public DatapathBlock {
 public:
  static constexpr std::uint32_t kBase = 0x0500'0000;

  CollatzBlock(const sc_core::sc_module_name& name, const BlockContext& context)
      : DatapathBlock(name, context) {}

  [[nodiscard]] Datapath& datapath() override { return datapath_; }

  static BlockDescriptor describe(unsigned line = 72) {
    namespace shared = regs::accelerator;
    static constexpr std::array kRegisters = {shared::command, shared::status, shared::error,
                                              shared::interrupt_enable};
    return {.device = {"collatz", kBase, 0x1000, kRegisters, line},
            .make = make_block<CollatzBlock>};
  }

 private:
  void start(std::uint32_t command, Cycles at) override {
    run("steps", {}, at, [&] {
      datapath_.x = command;
      return datapath_.cycles_left();
    });
  }

  CollatzDatapath datapath_;
};

}  // namespace ringvp::models::test
