#include "platform/results/records.h"
#include "tests/models/subsystem/collatz_block.h"
#include "tests/support/catch.h"

namespace ringvp::platform {
namespace {

using models::test::CollatzBlock;

// Gives the block a command when the bundled firmware starts to decrypt.
class Commander : public RunObserver {
 public:
  Commander(Simulation& simulation, std::uint32_t x) : simulation_(simulation), x_(x) {}

  void region_began(const std::string& name) override {
    if (name == "decrypt")
      simulation_.poke(CollatzBlock::kBase + models::regs::accelerator::command.offset,
                       bytes_of(x_));
  }

 private:
  Simulation& simulation_;
  std::uint32_t x_;
};

TEST_CASE("a block that is added at run time is a component of the report, with its energy") {
  Design design = resolve(read_design("software"), {parse_setting("ring.n=16")});
  design.blocks.push_back(CollatzBlock::describe());
  Console console;
  Simulation simulation(design, {}, console);
  Commander commander(simulation, 27);
  simulation.add(commander);
  const json::value report = run_record(simulation, simulation.run());

  const json::value& decrypt = report.at("regions").at("decrypt");
  const json::value& block = decrypt.at("components").at("collatz");
  unsigned toggles = 0;
  for (std::uint32_t x = 27, wires = 0; x != 1; wires = x) {
    x = x % 2 == 0 ? x / 2 : 3 * x + 1;
    toggles += std::popcount(x ^ wires);
  }
  CHECK(number_of(block.at("busy_cycles")) == 111);
  CHECK(number_of(decrypt.at("core_cycles")) == 111);
  CHECK(number_of(block.at("toggles")) == toggles);
  CHECK(number_of(block.at("dynamic_nj")) > 0);
  CHECK(number_of(block.at("area_ge")) == simulation.costs().accelerator_area_ge());
  CHECK(number_of(
            report.at("regions").at("encrypt").at("components").at("collatz").at("dynamic_nj")) ==
        0);
  CHECK_FALSE(report.at("components").as_object().contains("polyram"));
}

}  // namespace

}  // namespace ringvp::platform
