#include "models/accelerators/keccak/calibration.h"

#include <random>

namespace ringvp::models {
namespace {

using Command = KeccakOperation::Command;

// Enters `words` words, each masked, and permutes.
Trial hash_block(unsigned rounds, Operands operands, std::string name, unsigned words,
                 std::uint32_t mask, unsigned seed, Command enter = Command::absorb) {
  const auto keccak = make_keccak(rounds);
  TrialRecorder recorder(*keccak, operands, std::move(name));
  const auto run = [&](const KeccakOperation& operation) {
    recorder.run(keccak->start(operation), true, [&](Frame& frame) {
      frame.nets["command"] = bits_of(1 + static_cast<unsigned>(operation.command));
      frame.nets["word"] = bits_of(operation.word);
      frame.nets["value"] = bits_of(operation.value);
    });
  };
  std::mt19937 random(seed);
  for (unsigned word = 0; word < words; ++word) {
    run({enter, word, static_cast<std::uint32_t>(random() & mask)});
  }
  run({Command::permute});
  return recorder.finish();
}

}  // namespace

CalibrationCase keccak_case(unsigned rounds) {
  return {make_keccak(rounds)->declaration(), {}, [rounds] {
            return std::vector{
                hash_block(rounds, Operands::training, "0", 50, 0x00ffffff, 1, Command::replace),
                hash_block(rounds, Operands::training, "1", 12, 0x11111111, 2),
                hash_block(rounds, Operands::training, "2", 42, ~0U, 6),
                hash_block(rounds, Operands::training, "3", 8, ~0U, 7),
                hash_block(rounds, Operands::realistic, "realistic", 34, ~0U, 3),
                hash_block(rounds, Operands::degenerate, "zero", 34, 0, 4),
                hash_block(rounds, Operands::degenerate, "sparse", 34, 0x100, 5)};
          }};
}

}  // namespace ringvp::models
