#include "models/accelerators/packer/packer.h"

#include <fmt/core.h>

namespace ringvp::models {
namespace {

namespace own = regs::packer;
using regs::PackerCommand;
using regs::PackerFormat;
using Refusal = std::optional<std::string>;

bool is_of_hints(PackerCommand command) { return command >= PackerCommand::start_hints; }

Refusal unless_within(const char* name, unsigned value, unsigned least, unsigned most) {
  if (value >= least && value <= most) return std::nullopt;
  return fmt::format("{} is {}, not from {} to {}", name, value, least, most);
}

}  // namespace

Packer::Packer(const sc_core::sc_module_name& name, const BlockContext& context, unsigned lanes)
    : DatapathBlock(name, context),
      ring_(context.parameters.ring),
      fields_(ring_, lanes, PolyRam::kByteSlots) {
  if (context.parameters.needs.signs) hints_.emplace();
}

Datapath& Packer::datapath() {
  if (is_of_hints(command_)) return *hints_;
  return fields_;
}

std::vector<Datapath*> Packer::datapaths() {
  if (hints_) return {&fields_, &*hints_};
  return {&fields_};
}

Packer::Operands Packer::operands_of(PackerCommand command) {
  using enum Content;
  switch (command) {
    case PackerCommand::unpack:
      return {.d = bytes, .w = polynomial};
    case PackerCommand::pack:
      return {.d = polynomial, .w = bytes};
    case PackerCommand::check:
      return {.d = polynomial};
    case PackerCommand::compare:
      return {.d = bytes, .b = bytes};
    case PackerCommand::select:
      return {bytes, bytes, bytes};
    case PackerCommand::decompose:
      return {.d = polynomial, .w = polynomial};
    case PackerCommand::make_hints:
      return {polynomial, polynomial, bytes};
    case PackerCommand::use_hints:
      return {polynomial, bytes, polynomial};
    case PackerCommand::pad_hints:
      return {.w = bytes};
    case PackerCommand::check_padding:
      return {.b = bytes};
    default:
      return {};
  }
}

Refusal Packer::refusal_of_slots(const Operands& operands) {
  for (const auto& [spec, content] : {std::pair(own::d, operands.d), std::pair(own::b, operands.b),
                                      std::pair(own::w, operands.w)}) {
    const unsigned slot = word(spec);
    if (content == Content::bytes && !polyram_.holds_bytes(slot))
      return fmt::format("{} is slot {}, which is no byte slot", spec.name, slot);
    if (content != Content::polynomial) continue;
    if (spec == own::w && !polyram_.is_wide(slot))
      return fmt::format("w is slot {}, which is no wide slot", slot);
    if (!polyram_.exists(slot))
      return fmt::format("{} is slot {}, which holds no polynomial", spec.name, slot);
  }
  if (operands.b == Content::unused || operands.d != operands.b) return std::nullopt;
  // A slot may lack the ports for two operands.
  const unsigned d = word(own::d), b = word(own::b), w = word(own::w);
  if (d == b || (operands.w == operands.b && (w == d || w == b)))
    return "its operands need a slot each";
  return std::nullopt;
}

Refusal Packer::refusal_of_fields() {
  const auto format = static_cast<PackerFormat>(word(own::format));
  if (name_of(format).empty()) return fmt::format("there is no format {}", word(own::format));
  if (format == PackerFormat::scaled && ring_.bits() > FieldPacker::kMostScaledBits)
    return "the format scaled needs a q of at most 16 bits";
  if (format == PackerFormat::offset) {
    if (Refusal reason = unless_within("limit", word(own::limit), 0, ring_.q - 1)) return reason;
  }
  const bool may_be_whole = format == PackerFormat::plain || format == PackerFormat::exact;
  return unless_within("bits", word(own::bits), 1, ring_.bits() - (may_be_whole ? 0 : 1));
}

Refusal Packer::refusal_of_numbers(PackerCommand command) {
  const unsigned limit = word(own::limit);
  const unsigned bits = word(own::bits);
  switch (command) {
    case PackerCommand::unpack:
    case PackerCommand::pack:
      return refusal_of_fields();
    case PackerCommand::check:
      return unless_within("limit", limit, 1, ring_.q - 1);
    case PackerCommand::compare:
    case PackerCommand::select:
      return unless_within("limit", limit, 1, PolyRam::words_of_byte_slot(ring_));
    case PackerCommand::start_hints:
      return unless_within("limit", limit, 1, HintCoder::kMostHints);
    case PackerCommand::make_hints:
      if (Refusal reason = unless_within("limit", limit, 1, ring_.q - 1)) return reason;
      [[fallthrough]];
    case PackerCommand::decompose:
    case PackerCommand::use_hints:
      if (bits != 4 && bits != 6) return fmt::format("bits is {}, not 4 or 6", bits);
      return std::nullopt;
    default:
      return std::nullopt;
  }
}

void Packer::start(std::uint32_t code, Cycles at) {
  const auto command = static_cast<PackerCommand>(code);
  if (name_of(command).empty() || (is_of_hints(command) && !hints_))
    return refuse_unknown(code, at);
  const Operands operands = operands_of(command);
  for (const Refusal& reason : {refusal_of_slots(operands), refusal_of_numbers(command)}) {
    if (reason) return refuse(kBadOperand, at, *reason);
  }
  const auto bit = [&](const Spec& spec, Content content) {
    return content == Content::unused ? 0 : 1U << word(spec);
  };
  const SlotUse slots{
      bit(own::d, operands.d) | bit(own::b, operands.b),
      command == PackerCommand::erase ? PolyRam::kByteSlotMask : bit(own::w, operands.w)};
  command_ = command;
  if (command == PackerCommand::start_hints) most_hints_ = word(own::limit);
  run(name_of(command), slots, at, [&] { return launch(command); });
}

Cycles Packer::launch(PackerCommand command) {
  const auto code = static_cast<std::uint32_t>(command);
  const Polynomial d = polyram_.polynomial(word(own::d));
  const Polynomial b = polyram_.polynomial(word(own::b));
  const Polynomial w = polyram_.polynomial(word(own::w));
  if (is_of_hints(command)) {
    const auto first = static_cast<std::uint32_t>(PackerCommand::start_hints);
    return hints_->start(
        {static_cast<Hinting::Command>(code - first), word(own::bits), word(own::limit), d, b, w});
  }
  Packing operation{.command = static_cast<Packing::Command>(code - 1),
                    .limit = word(own::limit),
                    .takes_b = word(own::failed) != 0,
                    .d = d,
                    .b = b,
                    .w = w};
  if (command == PackerCommand::unpack || command == PackerCommand::pack) {
    operation.format = static_cast<Packing::Format>(word(own::format));
    operation.bits = word(own::bits);
  } else if (command == PackerCommand::erase) {
    operation.limit = PolyRam::words_of_byte_slot(ring_);
    operation.w = polyram_.polynomial(PolyRam::kFirstByteSlot);
  }
  return fields_.start(operation);
}

bool Packer::takes_data(const Spec& spec) const { return spec == own::failed; }

// A byte slot often holds secret and public things side by side.
unsigned Packer::bytes_in_use(const Spec& operand, Content content) {
  constexpr unsigned kMostRows = 16;
  if (content == Content::unused) return 0;
  if (content == Content::polynomial) return polyram_.size_of(word(operand));
  if (is_of_hints(command_)) return most_hints_ + kMostRows;
  const bool of_fields = command_ == PackerCommand::pack || command_ == PackerCommand::unpack;
  return 4 * (of_fields ? (ring_.n * word(own::bits) + 31) / 32 : word(own::limit));
}

void Packer::follow_secrets(SlotUse slots) {
  using enum PackerCommand;
  if (command_ == erase) return set_secrecy_of_slots(slots.written, {});
  const Operands operands = operands_of(command_);
  const auto secrecy_in = [&](const Spec& operand, Content content) {
    return secrets().any_of(PolyRam::address_of(word(operand)), bytes_in_use(operand, content));
  };
  Secrecy inputs = secrecy_in(own::d, operands.d) | secrecy_in(own::b, operands.b);
  if (command_ == select) inputs = inputs | secrecy_of(own::failed);
  if (command_ == make_hints || command_ == pad_hints)
    inputs = inputs | secrecy_in(own::w, operands.w);
  secrets().fill(PolyRam::address_of(word(own::w)), bytes_in_use(own::w, operands.w), inputs);

  const bool is_exact = static_cast<PackerFormat>(word(own::format)) == PackerFormat::exact;
  const bool can_fail = operands.w == Content::unused || (command_ == unpack && is_exact) ||
                        command_ == make_hints || command_ == use_hints;
  if (can_fail) set_secrecy(own::failed, secrecy_of(own::failed) | inputs);
}

void Packer::conclude() {
  if (is_of_hints(command_) ? hints_->has_failed() : fields_.has_failed()) word(own::failed) = 1;
  if (command_ != PackerCommand::erase) return;
  // The others were given the same zeros as the first.
  for (unsigned slot = PolyRam::kFirstByteSlot; slot < PolyRam::kSlots; ++slot)
    std::ranges::fill(polyram_.polynomial(slot), 0);
}

}  // namespace ringvp::models
