#include <cmath>

#include "tests/support/catch.h"
#include "traces/leakage/flow.h"
#include "traces/leakage/threshold.h"
#include "traces/leakage/timing.h"

namespace ringvp::traces {
namespace {

TEST_CASE("t is 0 where nothing varies, and large but finite where only the groups differ") {
  WelchTest test;
  for (int i = 0; i < 20; ++i) {
    test.add(i % 2, std::vector<std::int16_t>{INT16_MIN, static_cast<std::int16_t>(i % 2)});
  }
  CHECK(test.t()[0] == 0);
  CHECK(test.t()[1] == Approx(-std::sqrt(60)));
}

TEST_CASE("the threshold grows with the length of a trace") {
  CHECK(t_threshold(1000, 1'000'000) == Approx(5.73).margin(0.005));
  CHECK(t_threshold(100'000, 1'000'000) == Approx(6.47).margin(0.005));
}

TEST_CASE("durations with one mean but different spreads are a leak") {
  TimingTest test;
  for (int i = 0; i < 100; ++i) {
    test.add(0, 1000);
    test.add(1, i % 2 == 0 ? 990 : 1010);
  }
  CHECK(test.verdict().t == 0);
  CHECK(test.verdict().leaks);
}

TEST_CASE("an execution that ends early or late parts at the last instruction that both have") {
  const std::uint32_t length = GENERATE(2U, 5U);
  FlowTest test;
  for (const std::uint32_t instructions : {3U, 3U, length}) {
    for (std::uint32_t i = 0; i < instructions; ++i) test.step({100 + i, 0});
    test.end();
  }
  CHECK(test.differing() == 1);
  CHECK(test.partings().at(0).pc == 99 + std::min(length, 3U));
}

}  // namespace
}  // namespace ringvp::traces
