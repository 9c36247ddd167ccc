#include "models/accelerators/sampler/sampler.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringvp::models {

Sampler::Sampler(const sc_core::sc_module_name& name, const BlockContext& context,
                 const SamplerParts& parts)
    : DatapathBlock(name, context),
      parts_(parts),
      source_(parts.own ? Source::own : Source::sponge) {
  if (parts.own) own_ = make_sampler(*parts.own);
  if (parts.fed) fed_.emplace(*parts.fed);
}

Datapath& Sampler::datapath() {
  if (source_ == Source::own) return *own_;
  return *fed_;
}

std::vector<Datapath*> Sampler::datapaths() {
  std::vector<Datapath*> all;
  if (own_) all.push_back(own_.get());
  if (fed_) all.push_back(&*fed_);
  return all;
}

void Sampler::connect(Blocks blocks) {
  sponge_ = dynamic_cast<Sponge*>(find_block(blocks, "keccak"));
}

void Sampler::reset(Cycles at) {
  DatapathBlock::reset(at);
  seed_ = Seed::none;
  generator_ = {};
}

void Sampler::switch_off(Cycles at) {
  const Seed left = seed_ == Seed::none ? Seed::none : Seed::lost;
  DatapathBlock::switch_off(at);
  seed_ = left;
}

void Sampler::start(std::uint32_t code, Cycles at) {
  const auto command = static_cast<regs::SamplerCommand>(code);
  const bool is_fed = command >= regs::SamplerCommand::sponge_uniform;
  if (name_of(command).empty() || !(is_fed ? fed_.has_value() : own_ != nullptr))
    return refuse_unknown(code, at);
  is_fed ? start_fed(code, at) : start_own(code, at);
}

void Sampler::start_fed(std::uint32_t code, Cycles at) {
  namespace map = regs::sampler;
  using Shape = SpongeSampling::Shape;
  const auto shape =
      static_cast<Shape>(code - static_cast<std::uint32_t>(regs::SamplerCommand::sponge_uniform));
  if (shape > Shape::binomial && !parts_.fed->signs) return refuse_unknown(code, at);

  const unsigned target = word(map::target);
  const unsigned rate = word(map::rate);
  if (!polyram_.is_wide(target)) {
    return refuse(kBadOperand, at, fmt::format("target is slot {}, which is no wide slot", target));
  }
  if (rate == 0 || rate % 8 != 0 || rate > 8 * SpongeSampler::kLargestRate) {
    return refuse(kBadOperand, at,
                  fmt::format("rate is {}, not a multiple of 8 from 8 to 168", rate));
  }
  const SpongeSampling operation{shape, word(map::argument), rate / 8, polyram_.polynomial(target)};
  if (const auto reason = fed_->refusal(operation)) return refuse(kBadOperand, at, *reason);
  if (!sponge_->lend(at)) return refuse(kBadOperand, at, "Keccak is still busy");

  source_ = Source::sponge;
  run(name_of(static_cast<regs::SamplerCommand>(code)), {.written = 1U << target}, at, [&] {
    fed_->start(operation);
    return feed(at);
  });
}

Cycles Sampler::feed(Cycles at) {
  SpongeSampler::Block block;
  sponge_->read_lanes(block, at);
  return fed_->feed(block);
}

bool Sampler::go_on(Cycles at) {
  if (source_ == Source::own) return DatapathBlock::go_on(at);
  if (fed_->is_done()) return false;
  if (source_ == Source::sponge) {
    source_ = Source::permuting_sponge;
    pause(sponge_->permute(at));
  } else {
    source_ = Source::sponge;
    extend(feed(at));
  }
  return true;
}

void Sampler::start_own(std::uint32_t code, Cycles at) {
  namespace map = regs::sampler;
  using Command = Sampling::Command;
  const std::string_view name = name_of(static_cast<regs::SamplerCommand>(code));
  const auto command = static_cast<Command>(code - 1);
  const bool streams = command == Command::stream_binomial || command == Command::stream_uniform;
  if (streams != parts_.own->takes_stream()) return refuse_unknown(code, at);

  const unsigned target = word(map::target);
  Sampling operation{.command = command, .eta = word(map::eta), .fill = word(map::fill)};
  std::copy_n(&word(map::seed), operation.seed.size(), operation.seed.begin());
  operation.stream = {reinterpret_cast<const std::uint8_t*>(&word(map::stream)),
                      command == Command::stream_uniform ? word(map::length) : 64 * operation.eta};
  if (const auto reason = refusal(operation, target)) return refuse(kBadOperand, at, *reason);

  SlotUse slots;
  if (command == Command::seed) {
    seed_ = Seed::loaded;
  } else {
    operation.target = polyram_.polynomial(target);
    slots.written = 1U << target;
    if (!streams && seed_ == Seed::lost) warn_of_loss(at, "the sampler's seed");
    if (!streams && seed_ == Seed::none) {
      context_.listener.misuse(at, "never seeded",
                               "the sampler was never seeded, so its values are predictable");
    }
  }
  command_ = command;
  stream_bytes_ = operation.stream.size();
  source_ = Source::own;
  run(name, slots, at, [&] { return own_->start(operation); });
}

std::optional<std::string> Sampler::refusal(const Sampling& operation, unsigned target) const {
  using enum Sampling::Command;
  if (operation.command == seed) return std::nullopt;
  if (!polyram_.exists(target)) return fmt::format("this design lacks slot {}", target);
  if (operation.command == uniform && !polyram_.is_wide(target)) {
    return fmt::format("uniform values need a wide slot, and {} is small", target);
  }
  if (operation.command == stream_binomial && operation.eta < 2) {
    return fmt::format("eta is {}, not 2 or 3", operation.eta);
  }
  if (operation.command != stream_uniform) return std::nullopt;
  const std::size_t length = operation.stream.size();
  if (length % 3 != 0 || length > 4 * regs::sampler::stream.count) {
    return fmt::format("length is {}, not a multiple of 3 up to 192", length);
  }
  if (operation.fill > parts_.own->ring.n) return fmt::format("fill is {}, past n", operation.fill);
  return std::nullopt;
}

bool Sampler::takes_data(const Spec& spec) const {
  return spec == regs::sampler::seed || spec == regs::sampler::stream;
}

void Sampler::follow_secrets(SlotUse slots) {
  using enum Sampling::Command;
  Secrecy source;
  if (source_ != Source::own) {
    source = sponge_->secrecy_of_state();
  } else if (command_ == stream_binomial || command_ == stream_uniform) {
    source = secrecy_of(regs::sampler::stream, stream_bytes_);
  } else {
    if (command_ == seed) generator_ = secrecy_of(regs::sampler::seed);
    source = generator_;
  }
  if (source_ == Source::own && command_ == stream_uniform) {
    set_secrecy(regs::sampler::fill, source | secrecy_of(regs::sampler::fill));
    if (word(regs::sampler::fill) != 0) source = source | secrecy_of_slots(slots.written);
  }
  set_secrecy_of_slots(slots.written, source);
}

void Sampler::conclude() {
  if (source_ != Source::own) return sponge_->give_back();
  if (command_ == Sampling::Command::stream_uniform) word(regs::sampler::fill) = own_->fill();
}

}  // namespace ringvp::models
