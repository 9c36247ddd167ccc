#include <random>

#include "models/accelerators/controller/list_step.h"
#include "models/accelerators/keccak/registers.h"
#include "models/accelerators/packer/registers.h"
#include "models/accelerators/sampler/registers.h"
#include "models/bus/memory.h"
#include "models/subsystem/bundled_blocks.h"
#include "models/subsystem/subsystem.h"
#include "tests/models/bus/board.h"

namespace ringvp::models::test {
namespace {

namespace controller = regs::controller;
using regs::ListAction;

template <typename Command = unsigned>
ListStep step(ListAction action, Command command, unsigned size, std::uint32_t first,
              std::uint32_t second = 0) {
  return {static_cast<std::uint8_t>(action), static_cast<std::uint8_t>(command),
          static_cast<std::uint16_t>(size), first, second};
}

// ML-DSA's blocks on a wide bus, with one buffer.
class ListBoard : public Board {
 public:
  static constexpr std::uint32_t kList = 0x8000'0000, kBuffer = kList + 0x1000;
  static constexpr std::uint32_t kInBuffer = 32 << 24;

  ListBoard() {
    parameters_.keys.insert({{"multiplier.kind", "ntt"},
                             {"multiplier.lanes", 4},
                             {"sampler.lanes", 4},
                             {"controller.shares", 1},
                             {"keccak.rounds_per_cycle", 2}});
    subsystem.emplace("blocks", context, parameters_, bundled_blocks(), 1, router);
    router.map(kList, 0x2000).bind(ram_.socket);
  }

  void start(const std::vector<ListStep>& steps) {
    std::ranges::copy(std::as_bytes(std::span(steps)),
                      std::as_writable_bytes(ram_.bytes()).begin());
    for (const auto& [spec, value] : {std::pair(controller::list, kList),
                                      {controller::length, steps.size()},
                                      {controller::buffer, kBuffer},
                                      {controller::extent, 0x1000},
                                      {controller::buffers, 0x101},
                                      {controller::command, 4}}) {
      write(controller::base + spec.offset, value);
    }
  }
  // Gives the error bits.
  std::uint32_t finish() {
    while ((read(controller::base + controller::status.offset) & controller::status_busy) != 0)
      wait(50);
    const std::uint32_t errors = read(controller::base + controller::error.offset);
    write(controller::base + controller::error.offset, errors);
    return errors;
  }

  // Draws a polynomial, and packs its transform into the buffer.
  static std::vector<ListStep> sound_list() {
    return {step(ListAction::absorb, 168, 0, 0x1f),
            step(ListAction::sample, regs::SamplerCommand::sponge_uniform, 24, 0),
            step(ListAction::multiply, 2, 0, 0),
            step(ListAction::pack, regs::PackerCommand::pack, 23, 29),
            step(ListAction::copy, 0, 736, kInBuffer, 29 << 24)};
  }
  std::vector<std::uint8_t> take_buffer() {
    const std::span bytes = ram_.bytes().subspan(kBuffer - kList, 736);
    std::vector taken(bytes.begin(), bytes.end());
    std::ranges::fill(bytes, 0);
    return taken;
  }

  std::optional<Subsystem> subsystem;

 private:
  Parameters parameters_{.ring = {256, 8380417},
                         .needs = {.blocks = {"sampler", "multiplier", "controller", "packer"},
                                   .wide_slots = 4,
                                   .separate_transforms = true,
                                   .samples_from_sponge = true,
                                   .signs = true},
                         .bus_width_bits = 128};
  Memory ram_{"ram", context, 0x2000, 0};
};

TEST_CASE("a reset in any cycle of a list leaves the blocks as they were at first") {
  ListBoard board;
  Board::run([&] {
    board.start(ListBoard::sound_list());
    REQUIRE(board.finish() == 0);
    const std::vector wanted = board.take_buffer();
    REQUIRE(std::ranges::count(wanted, 0) < 20);
    for (Cycles cycles = 1; cycles < 800; cycles += cycles < 100 ? 1 : 13) {
      board.start(ListBoard::sound_list());
      board.wait(cycles);
      board.subsystem->reset(board.context.clock.now());
      board.start(ListBoard::sound_list());
      REQUIRE(board.finish() == 0);
      REQUIRE(board.take_buffer() == wanted);
    }
    CHECK(board.warnings.empty());
  });
}

TEST_CASE("Keccak refuses others while the sampler reads it, and the list is unharmed") {
  ListBoard board;
  Board::run([&] {
    board.start(ListBoard::sound_list());
    board.finish();
    const std::vector wanted = board.take_buffer();
    board.start(ListBoard::sound_list());
    while ((board.read(regs::sampler::base + regs::sampler::status.offset) & 1) == 0) board.wait(1);
    for (unsigned cycle = 0; cycle < 60; ++cycle, board.wait(1))
      board.write(regs::keccak::base + regs::keccak::absorb.offset, 1);
    CHECK(board.finish() == 0);
    CHECK(board.take_buffer() == wanted);
    CHECK(board.warnings.size() == 60);
  });
}

TEST_CASE("nothing that a list has moved stays in the controller's data registers") {
  ListBoard board;
  Board::run([&] {
    board.start(ListBoard::sound_list());
    board.finish();
    const traces::Probe& probe =
        *find_block(board.subsystem->blocks(), "controller")->parts()[0].probe;
    REQUIRE(probe.signals()[4].name == "data3");
    for (std::size_t data = 1; data <= 4; ++data) {
      CHECK(probe.counts()[data] > 0);
      CHECK(probe.value(data) == 0);
    }
  });
}

TEST_CASE("random lists end, and leave only residues in the polynomials") {
  ListBoard board;
  Board::run([&] {
    std::mt19937 random(1);
    const auto one_of = [&](std::initializer_list<std::uint32_t> values) {
      return values.begin()[random() % values.size()];
    };
    const auto slot = [&] { return one_of({0, 1, 2, 3, 29, 30, 31}); };
    const auto place = [&] { return one_of({slot(), 32}) << 24 | one_of({0, 0, 2, 732, 1020}); };
    unsigned sound = 0;
    for (unsigned turn = 0; turn < 4000; ++turn) {
      const unsigned size = one_of({1, 2, 4, 6, 13, 20, 23, 24, 64, 736, ListStep::kTheRest});
      const std::uint32_t slots = slot() | slot() << 8 | slot() << 16 | random() % 6 << 24;
      const std::array steps = {
          step(ListAction::copy, 0, size, place(), place()),
          step(ListAction::absorb, 8, size, slots, place()),
          step(ListAction::squeeze, 0, size, place()),
          step(ListAction::sample, 6 + random() % 5, size, slot()),
          step(ListAction::multiply, random() % 6, size % 8, slots, slot()),
          step(ListAction::pack, 1 + random() % 12, size, slots, one_of({1, 127, 184, 8380416}))};
      board.start(
          {step(ListAction::absorb, 136, 0, 0x1f), steps[std::min<unsigned>(random() % 9, 5)]});
      sound += board.finish() == 0 ? 1 : 0;
    }
    CHECK(sound > 500);
    for (unsigned wide = 0; wide < 4; ++wide)
      CHECK(std::ranges::max(board.subsystem->polyram().polynomial(wide)) < 8380417);
  });
}

}  // namespace
}  // namespace ringvp::models::test
