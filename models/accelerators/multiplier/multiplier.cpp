#include "models/accelerators/multiplier/multiplier.h"

#include <fmt/core.h>

namespace ringvp::models {

Multiplier::Multiplier(const sc_core::sc_module_name& name, const BlockContext& context,
                       std::unique_ptr<MultiplierDatapath> datapath)
    : DatapathBlock(name, context),
      config_(multiplier_config(context.parameters)),
      small_(context.parameters.small),
      separate_transforms_(context.parameters.needs.separate_transforms),
      datapath_(std::move(datapath)) {}

void Multiplier::start(std::uint32_t code, Cycles at) {
  namespace map = regs::multiplier;
  using Command = Multiplication::Command;
  const std::string_view name = name_of(static_cast<regs::MultiplierCommand>(code));
  const auto command = static_cast<Command>(code - 1);
  if (name.empty() || (command == Command::multiply) == separate_transforms_) {
    return refuse_unknown(code, at);
  }
  if (command == Command::erase) return erase(name, at);

  const std::uint32_t options = command == Command::transform ? 0 : word(map::options);
  const bool has_b = command == Command::multiply || command == Command::base_multiply;
  const unsigned w = word(map::w);
  Multiplication operation{.command = command, .negate = (options & map::options_negate) != 0};
  SlotUse slots{.written = 1U << w};
  for (const auto& [spec, used, operand] :
       {std::tuple(map::d, true, &operation.d), std::tuple(map::b, has_b, &operation.b),
        std::tuple(map::u, (options & map::options_add_u) != 0, &operation.u),
        std::tuple(map::v, (options & map::options_add_v) != 0, &operation.v)}) {
    if (!used) continue;
    const unsigned slot = word(spec);
    if (!polyram_.exists(slot)) {
      return refuse(kBadOperand, at,
                    fmt::format("{} is slot {}, which this design lacks", spec.name, slot));
    }
    *operand = polyram_.polynomial(slot);
    slots.read |= 1U << slot;
  }
  if (!polyram_.is_wide(w)) {
    return refuse(kBadOperand, at, fmt::format("w is slot {}, which is no wide slot", w));
  }
  if (has_b && (w == word(map::d) || w == word(map::b))) {
    return refuse(kBadOperand, at, fmt::format("the result would overwrite a factor, slot {}", w));
  }
  operation.w = polyram_.polynomial(w);
  run(name, slots, at, [&] {
    check_width("b", operation.b, at);
    check_width("v", operation.v, at);
    return datapath_->start(operation);
  });
}

void Multiplier::erase(std::string_view name, Cycles at) {
  const std::uint32_t slots = word(regs::multiplier::slots);
  Multiplication operation{.command = Multiplication::Command::erase};
  for (std::uint32_t left = slots; left != 0; left &= left - 1) {
    const unsigned slot = std::countr_zero(left);
    if (!polyram_.is_wide(slot)) {
      return refuse(kBadOperand, at, fmt::format("slots has slot {}, which is no wide slot", slot));
    }
    operation.erased.push_back(polyram_.polynomial(slot));
  }
  run(name, {.written = slots}, at, [&] { return datapath_->start(operation); });
}

void Multiplier::check_width(const char* operand, ConstPolynomial values, Cycles at) {
  const Ring ring = config_.ring;
  if (small_.kind == SmallFormat::Kind::residue) return;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const int value = ring.centre(values[i]);
    if (value >= small_.min(ring) && value <= small_.max(ring)) continue;
    return context_.listener.misuse(
        at, "too wide",
        fmt::format("coefficient {} of {} is too wide for the multiplier: {} is not in {} to {}", i,
                    operand, value, small_.min(ring), small_.max(ring)));
  }
}

}  // namespace ringvp::models
