#include "models/lattice/generators.h"

#include <fstream>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include "tests/support/catch.h"

namespace ringvp::models {
namespace {

using Bits = std::vector<bool>;

bool bit_of(const GeneratorSeed& seed, unsigned bit) {
  return (seed[bit / 32] >> bit % 32 & 1) != 0;
}

// The specification's pseudocode, with its numbering from 1, warm-up included.
Bits plain_trivium(const GeneratorSeed& seed, std::size_t count) {
  std::array<bool, 289> s{};
  for (unsigned i = 0; i < 80; ++i) {
    s[1 + i] = bit_of(seed, 79 - i);
    s[94 + i] = bit_of(seed, 159 - i);
  }
  s[286] = s[287] = s[288] = true;
  Bits stream;
  while (stream.size() < count) {
    const bool t1 = s[66] != s[93];
    const bool t2 = s[162] != s[177];
    const bool t3 = s[243] != s[288];
    stream.push_back((t1 != t2) != t3);
    const std::array<bool, 3> fed = {(t3 != (s[286] && s[287])) != s[69],
                                     (t1 != (s[91] && s[92])) != s[171],
                                     (t2 != (s[175] && s[176])) != s[264]};
    std::shift_right(s.begin(), s.end(), 1);
    s[1] = fed[0];
    s[94] = fed[1];
    s[178] = fed[2];
  }
  return stream;
}

Bits plain_lfsr(const GeneratorSeed& seed, std::size_t count) {
  Bits s;
  for (unsigned i = 0; i < 40; ++i) s.push_back(bit_of(seed, i));
  for (std::size_t i = 0; s.size() < count; ++i) {
    s.push_back((s[i] != s[i + 3]) != (s[i + 4] != s[i + 5]));
  }
  return s;
}

template <typename Generator>
void check_any_steps(Bits (*plain)(const GeneratorSeed&, std::size_t)) {
  std::mt19937 random(1);
  for (int turn = 0; turn < 10; ++turn) {
    GeneratorSeed seed;
    for (std::uint32_t& word : seed) word = random();
    Generator generator;
    generator.load(seed);
    Bits stream;
    while (stream.size() < 3000) {
      const unsigned bits = 1 + random() % 64;
      std::uint64_t word = generator.next(bits);
      for (unsigned i = 0; i < bits; ++i, word >>= 1) stream.push_back((word & 1) != 0);
      REQUIRE(word == 0);
    }
    REQUIRE(stream == plain(seed, stream.size()));
  }
}

TEST_CASE("Trivium gives the specification's stream in steps of any width") {
  check_any_steps<Trivium>(plain_trivium);
}

TEST_CASE("the LFSR gives its recurrence's stream in steps of any width") {
  check_any_steps<Lfsr>(plain_lfsr);
}

unsigned byte_at(const std::string& hexadecimal, std::size_t index) {
  return std::stoul(hexadecimal.substr(2 * index, 2), nullptr, 16);
}

TEST_CASE("Trivium gives the eSTREAM vectors") {
  std::ifstream file(RINGVP_SOURCE_DIR "/../shared/vectors/trivium/estream-80-80.txt");
  if (!file) {
    std::cout << "SKIPPED: the published vectors are absent\n";
    return;
  }
  std::string key;
  std::string iv;
  unsigned vectors = 0;
  for (std::string word, equals; file >> word;) {
    if (word == "key") file >> equals >> key;
    if (word == "IV") file >> equals >> iv;
    if (word != "stream[0..63]") continue;
    std::string expected;
    for (file >> equals; expected.size() < 128 && file >> word;) expected += word;
    GeneratorSeed seed{};
    for (unsigned i = 0; i < 20; ++i) seed[i / 4] |= byte_at(key + iv, i) << (i % 4 * 8);
    Trivium trivium;
    trivium.load(seed);
    for (unsigned i = 0; i < Trivium::kWarmUpBits; i += 64) trivium.next(64);
    for (unsigned i = 0; i < 64; ++i) REQUIRE(trivium.next(8) == byte_at(expected, i));
    ++vectors;
  }
  REQUIRE(vectors > 80);
}

}  // namespace
}  // namespace ringvp::models
