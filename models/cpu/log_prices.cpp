#include "models/cpu/log_prices.h"

#include "traces/vector_unit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/cpu/log_prices.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ringvp::models::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void PriceLog(const WireLog& log, std::size_t issues, std::size_t accesses,
              const std::uint32_t* prices, LogCosts& costs) {
  const hn::CappedTag<std::uint32_t, 2 * WireLog::kMargin> tag;
  using Words = hn::Vec<decltype(tag)>;
  const auto words_of = [](const auto* entry) {
    return reinterpret_cast<const std::uint32_t*>(entry);
  };
  const auto times = [=](Wire wire, Words amounts) HWY_ATTR {
    return hn::Mul(amounts, hn::Set(tag, prices[index_of(wire)]));
  };
  const auto ones = [=](Wire wire, Words bits)
                        HWY_ATTR { return times(wire, hn::PopulationCount(bits)); };
  const auto products = [](Words a, Words b) HWY_ATTR {
    return hn::Mul(hn::PopulationCount(a), hn::PopulationCount(b));
  };
  const auto store = [=, &costs](LogCosts::Row row, std::size_t i, Words cost) HWY_ATTR {
    hn::StoreU(cost, tag, &costs.values[row * LogCosts::kRowLength + i]);
  };

  for (std::size_t i = 0; i < issues; i += hn::Lanes(tag)) {
    Words a, b, operand, result, old_a, old_b, old_operand, old_result;
    hn::LoadInterleaved4(tag, words_of(log.operands() + i), a, b, operand, result);
    hn::LoadInterleaved4(tag, words_of(log.operands() + i - 1), old_a, old_b, old_operand,
                         old_result);
    const Words flips_of_b = hn::Xor(b, old_b);
    Words cost = hn::Add(ones(Wire::port_a, hn::Xor(a, old_a)), ones(Wire::port_b, flips_of_b));
    cost = hn::Add(cost, ones(Wire::factor_b, hn::And(flips_of_b, hn::Set(tag, low_half(~0U)))));
    cost = hn::Add(cost, ones(Wire::operand_b, hn::Xor(operand, old_operand)));
    if (prices[index_of(Wire::partial_products)] != 0) {
      const Words kept = products(hn::And(a, old_a), hn::And(b, old_b));
      const Words all = hn::Add(products(a, b), products(old_a, old_b));
      cost = hn::Add(cost, times(Wire::partial_products, hn::Sub(all, hn::Add(kept, kept))));
    }
    store(LogCosts::operands, i, cost);
    const Words of_result = ones(Wire::result, hn::Xor(result, old_result));
    store(LogCosts::result, i, of_result);
    store(LogCosts::first_two, i, hn::Add(cost, of_result));
    store(LogCosts::multiplicand, i, ones(Wire::multiplicand_ones, a));

    Words run, overwritten, unused, also_unused;
    hn::LoadInterleaved4(tag, words_of(log.notes() + i), run, overwritten, unused, also_unused);
    const Words of_register = times(Wire::overwritten_register, overwritten);
    store(LogCosts::overwritten_register, i, of_register);
    store(LogCosts::first_three, i, hn::Add(hn::Add(cost, of_result), of_register));
    store(LogCosts::overwritten_word, i, times(Wire::overwritten_word, overwritten));
  }
  for (std::size_t i = 0; i < accesses; i += hn::Lanes(tag)) {
    Words address, data, old_address, old_data;
    hn::LoadInterleaved2(tag, words_of(log.accesses() + i), address, data);
    hn::LoadInterleaved2(tag, words_of(log.accesses() + i - 1), old_address, old_data);
    const Words toggles = hn::PopulationCount(hn::Xor(data, old_data));
    const Words of_core = times(Wire::memory_data, toggles);
    const Words of_ram = hn::Add(ones(Wire::ram_address, hn::Xor(address, old_address)),
                                 times(Wire::ram_data, toggles));
    store(LogCosts::memory_data, i, of_core);
    store(LogCosts::ram_pins, i, of_ram);
    store(LogCosts::whole_access, i, hn::Add(of_core, of_ram));
  }
}

}  // namespace ringvp::models::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ringvp::models {

void price_log(const WireLog& log, std::size_t issues, std::size_t accesses,
               const std::uint32_t* prices, LogCosts& costs) {
  RINGVP_DISPATCH(PriceLog)(log, issues, accesses, prices, costs);
}

}  // namespace ringvp::models
#endif
