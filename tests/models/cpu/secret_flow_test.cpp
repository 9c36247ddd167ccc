#include "models/cpu/secret_flow.h"

#include <cstring>
#include <random>

#include "tests/support/catch.h"

namespace ringvp::models::test {

TEST_CASE("No bit of a result that is called public changes with a secret") {
  std::mt19937 random(1);
  // Sparse and dense words are where carries and masks go wrong.
  const auto word = [&]() -> std::uint32_t {
    std::uint32_t few = ~0U;
    for (int i = 0; i < 3; ++i) few &= random();
    return std::array<std::uint32_t, 5>{0, few, ~few, few >> random() % 32,
                                        static_cast<std::uint32_t>(random())}[random() % 5];
  };
  for (const InstructionSpec& spec : kInstructions) {
    if (spec.effect != Effect::compute) continue;
    std::uint32_t wrong = 0;
    for (int trial = 0; trial < 3000; ++trial) {
      const std::uint32_t a = word(), b = word(), in_a = word(), in_b = word();
      const std::uint32_t other = spec.meaning(a ^ (in_a & word()), b ^ (in_b & word()));
      wrong |= (spec.meaning(a, b) ^ other) & ~secret_bits_of(spec.op, a, in_a, b, in_b);
    }
    CAPTURE(spec.mnemonic);
    CHECK(wrong == 0);
  }
}

TEST_CASE("Masks, shifts and sums keep public bits public") {
  CHECK(secret_bits_of(Op::and_, 0, ~0U, 0xf0, 0) == 0xf0);
  CHECK(secret_bits_of(Op::or_, 0, ~0U, 0xf0, 0) == ~0xf0U);
  CHECK(secret_bits_of(Op::srli, 0, 0xff00, 12, 0) == 0xf);
  CHECK(secret_bits_of(Op::add, 0, 0xff00, 0x103, 0) == 0x1ff00);
}

TEST_CASE("The map of secrets equals one byte of secrecy for each byte") {
  constexpr std::uint32_t kFirst = 0xffe0, kBytes = 64;  // They lie in two pages.
  std::mt19937 random(1);
  SecretMap map;
  std::array<std::uint8_t, kBytes> plain{};
  for (int trial = 0; trial < 5000; ++trial) {
    const std::uint32_t at = random() % 24, from = 32 + random() % 24, size = 1 + random() % 4;
    const std::uint32_t bits = random() % 2 == 0 ? 0 : random();
    const std::uint32_t place = trial % 2 == 0 ? at : from;
    map.store(kFirst + place, size, {bits, 1});
    std::memcpy(&plain[place], &bits, size);
    if (trial % 3 == 0) {
      map.copy(kFirst + at, kFirst + from, 2 * size);
      std::memcpy(&plain[at], &plain[from], std::size_t{2} * size);
    } else if (trial % 5 == 0) {
      map.fill(kFirst + 2 * at, 3 * size, {bits, 1});
      std::memset(&plain[std::size_t{2} * at], bits == 0 ? 0 : 0xff, std::size_t{3} * size);
    }
    const std::uint32_t seen = random() % (kBytes - 4);
    std::uint32_t expected = 0;
    std::memcpy(&expected, &plain[seen], size);
    REQUIRE(map.load(kFirst + seen, size).bits == expected);
    REQUIRE(map.any_of(kFirst + seen, size).bits == (expected == 0 ? 0 : ~0U));
  }
}

}  // namespace ringvp::models::test
