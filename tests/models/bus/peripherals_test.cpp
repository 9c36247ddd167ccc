#include "models/peripherals/clint.h"
#include "models/peripherals/plic.h"
#include "tests/models/bus/board.h"
#include "tests/support/catch.h"

namespace ringvp::models::test {
namespace {

struct BoardWithClint : Board {
  BoardWithClint() { router.map(0, Clint::kSize).bind(clint.socket); }
  void set_deadline(std::uint64_t ticks) {
    write(Clint::kMtimecmp.offset + 4, ticks >> 32);
    write(Clint::kMtimecmp.offset, ticks);
  }
  Wire software;
  Wire timer;
  Clint clint{"clint", context, 33'300'000, software.line(), timer.line()};
};

struct BoardWithPlic : Board {
  static constexpr unsigned kSource = 65;
  BoardWithPlic() { router.map(0, Plic::kSize).bind(plic.socket); }
  void enable(unsigned source, unsigned priority) {
    const std::uint32_t enables = Plic::kEnable.offset + source / 32 * 4;
    write(enables, read(enables) | 1U << source % 32);
    write(Plic::kPriority.offset + 4 * source, priority);
  }
  Wire external;
  Plic plic{"plic", context, external.line()};
};

}  // namespace

TEST_CASE_METHOD(BoardWithClint, "The timer fires in the first cycle in which it is due") {
  run([&] {
    set_deadline(1001);
    CHECK_FALSE(timer.level);
  });
  CHECK(timer.rose_at == 3334);  // 1001 ticks of 3.33 cycles
  CHECK(clint.mtime(3333) == 1000);
  CHECK(clint.mtime(3334) == 1001);
}

TEST_CASE_METHOD(BoardWithClint, "A deadline out of reach is never") {
  run([&] { set_deadline(~std::uint64_t{0}); });
  CHECK_FALSE(timer.level);
  CHECK(context.clock.now() == 0);
}

TEST_CASE_METHOD(BoardWithClint, "Writing the time moves the deadline") {
  run([&] {
    set_deadline(1'000'000);
    write(Clint::kMtime.offset, 999'900);
  });
  CHECK(timer.rose_at == 333);
}

TEST_CASE_METHOD(BoardWithPlic, "The PLIC latches a request, and looks again at each change") {
  run([&] {
    plic.set_level(kSource, 0, true);
    plic.set_level(kSource, 0, false);
    write(Plic::kThreshold.offset, 2);
    enable(kSource, 2);
    CHECK_FALSE(external.level);
    write(Plic::kThreshold.offset, 1);
    CHECK(external.level);
    CHECK(read(Plic::kClaim.offset) == kSource);
    CHECK_FALSE(external.level);
    plic.set_level(kSource, 0, true);
    CHECK_FALSE(external.level);
    write(Plic::kClaim.offset, kSource);
    CHECK(external.level);
  });
}

TEST_CASE_METHOD(BoardWithPlic, "Claims go by priority, then number, and a debugger makes none") {
  run([&] {
    for (const unsigned source : {10, 64, 66}) {
      enable(source, source == 10 ? 1 : 5);
      plic.set_level(source, 0, true);
    }
    CHECK(peek(Plic::kClaim.offset) == 64);
    for (const unsigned source : {64, 66, 10, 0}) CHECK(read(Plic::kClaim.offset) == source);
  });
}

TEST_CASE_METHOD(BoardWithPlic,
                 "The threshold masks the line but not a claim; priority 0 masks both") {
  run([&] {
    enable(kSource, 2);
    enable(10, 0);
    write(Plic::kThreshold.offset, 7);
    for (const unsigned source : {10U, kSource}) plic.set_level(source, 0, true);
    CHECK_FALSE(external.level);
    CHECK(read(Plic::kClaim.offset) == kSource);
    CHECK(read(Plic::kClaim.offset) == 0);
  });
}

TEST_CASE_METHOD(BoardWithPlic, "Writes to read-only and reserved registers are ignored aloud") {
  run([&] {
    write(Plic::kPending.offset, 2);
    write(0x3000, 2);
    CHECK((read(Plic::kPending.offset) | read(0x3000)) == 0);
  });
  CHECK(warnings == std::vector<std::string>{"write to read-only register plic.pending is ignored",
                                             "write to reserved offset 0x3000 of plic is ignored"});
}

}  // namespace ringvp::models::test
