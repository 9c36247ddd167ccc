#include "models/accelerators/keccak/datapaths/keccak_datapath.h"

#include "tests/support/catch.h"

namespace ringvp::models {
namespace {

using Command = KeccakOperation::Command;

// The sponge of FIPS 202, giving hexadecimal. `suffix` holds the domain bits and the first 1.
std::string sponge(KeccakDatapath& keccak, unsigned rate, char suffix, std::string message,
                   std::size_t length) {
  const auto run = [&](const KeccakOperation& operation) {
    keccak.advance(keccak.start(operation));
  };
  message += suffix;
  message.resize((message.size() + rate - 1) / rate * rate);
  message.back() ^= '\x80';
  run({Command::clear});
  for (unsigned i = 0; i < message.size(); ++i) {
    const std::uint32_t byte = static_cast<std::uint8_t>(message[i]);
    run({Command::absorb, i % rate / 4, byte << (i % 4 * 8)});
    if ((i + 1) % rate == 0) run({Command::permute});
  }
  std::string digest;
  for (unsigned i = 0; i < length; ++i) {
    const unsigned byte = keccak.word(i % rate / 4) >> (i % 4 * 8);
    for (const unsigned shift : {4, 0}) digest += "0123456789abcdef"[byte >> shift & 15];
    if ((i + 1) % rate == 0) run({Command::permute});
  }
  return digest;
}

TEST_CASE("the permutation gives the digests of Python's hashlib") {
  const auto keccak = make_keccak(GENERATE(1, 2));
  CHECK(sponge(*keccak, 136, 0x06, "", 32) ==
        "a7ffc6f8bf1ed76651c14756a061d662f580ff4de43b49fa82d80a4b80f8434a");
  CHECK(sponge(*keccak, 72, 0x06, "abc", 32) ==
        "b751850b1a57168a5693cd924b6b096e08f621827444f70d884f5d0240d2712e");
  CHECK(sponge(*keccak, 168, 0x1f, std::string(200, '\xa3'), 200).substr(336) ==
        "09ba9e94f7266122ed7ac24e5e266c42a82fa1bbefb7b8db0066e16a85e0493f");
}

TEST_CASE("a permutation takes 24 rounds, however its cycles are split") {
  const unsigned rounds = GENERATE(1, 2);
  const auto whole = make_keccak(rounds);
  const auto split = make_keccak(rounds);
  REQUIRE(whole->start({Command::permute}) == 24 / rounds);
  whole->advance(24 / rounds);
  for (Cycles left = split->start({Command::permute}); left != 0; --left) split->advance(1);
  for (unsigned i = 0; i < 50; ++i) REQUIRE(split->word(i) == whole->word(i));
  REQUIRE(std::ranges::equal(split->probe().counts(), whole->probe().counts()));
}

}  // namespace
}  // namespace ringvp::models
