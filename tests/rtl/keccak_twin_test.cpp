#include <random>

#include "models/accelerators/keccak/datapaths/keccak_datapath.h"
#include "tests/rtl/lockstep.h"
#include "tests/support/catch.h"

namespace ringvp::models {
namespace {

TEST_CASE("Keccak equals its twin in every cycle") {
  using Command = KeccakOperation::Command;
  const auto keccak = make_keccak(GENERATE(1, 2));
  Twin twin(keccak->declaration());
  std::mt19937 random(1);
  for (unsigned turn = 1; turn < 200; ++turn) {
    const Command command = turn % 70 == 0   ? Command::clear
                            : turn % 20 == 0 ? Command::permute
                            : turn % 3 == 0  ? Command::replace
                                             : Command::absorb;
    const KeccakOperation operation{command,
                                    static_cast<unsigned>(random() % KeccakOperation::kWords),
                                    static_cast<std::uint32_t>(random())};
    twin.set("command", 1 + static_cast<unsigned>(command));
    twin.set("word", operation.word);
    twin.set("value", operation.value);
    const Cycles cycles = keccak->start(operation);
    run_in_lockstep(*keccak, twin, cycles,
                    [&](Cycles cycle) { REQUIRE(twin.get("last") == (cycle + 1 == cycles)); });
    REQUIRE(twin.get("squeezed") == keccak->word(operation.word));
  }
}

}  // namespace
}  // namespace ringvp::models
