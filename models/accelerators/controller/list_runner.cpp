#include "models/accelerators/controller/list_runner.h"

#include <fmt/core.h>

#include "models/accelerators/multiplier/registers.h"
#include "models/accelerators/packer/registers.h"
#include "models/accelerators/sampler/registers.h"
#include "models/block/polyram.h"

namespace ringvp::models {
namespace {

constexpr std::uint32_t kBadAction = regs::accelerator::error_command;
constexpr std::uint32_t kBadPlace = regs::accelerator::error_operand;
constexpr std::uint32_t kFlag = regs::packer::base + regs::packer::failed.offset;
constexpr std::uint32_t kKeccakState = regs::keccak::base + regs::keccak::state.offset;
constexpr std::uint32_t kKeccakBytes = 4 * regs::keccak::state.count;

enum ListSignal : std::size_t { kIndex, kHead, kFirst, kSecond, kExtents };

std::vector<traces::Signal> list_signals() {
  std::vector<traces::Signal> signals = {
      {"step_index", 16}, {"step_head", 32}, {"step_first", 32}, {"step_second", 32}};
  for (unsigned i = 0; i < ListRunner::kBuffers; ++i)
    signals.push_back({"extent" + std::to_string(i), 32});
  return signals;
}

// A number that is no slot's is refused when it is written to a register.
std::uint32_t bit_of(unsigned slot) { return 1U << slot % PolyRam::kSlots; }

}  // namespace

ListRunner::ListRunner(const BlockContext& context, Dma& dma)
    : context_(context.chip),
      polyram_(context.polyram),
      dma_(dma),
      blocks_(dma),
      sponge_(dma, blocks_),
      probe_(list_signals()) {}

void ListRunner::run(const DmaBuffer& list, std::span<const DmaBuffer> buffers) {
  buffers_ = buffers;
  for (std::size_t i = 0; i < buffers.size(); ++i)
    probe_.set(kExtents + i, context_.clock.now(), buffers[i].size);
  sponge_.forget();
  blocks_.take_over();
  dma_.write_register(kFlag, 0);

  for (std::uint64_t next = 0; next < list.size / sizeof step_; ++next) {
    index_ = next;
    fetch(list.address + index_ * sizeof step_);
    dma_.pause();  // The step is decoded and checked.
    switch (static_cast<regs::ListAction>(step_.action)) {
      case regs::ListAction::copy:
        copy();
        break;
      case regs::ListAction::absorb:
        absorb();
        break;
      case regs::ListAction::squeeze:
        squeeze();
        break;
      case regs::ListAction::sample:
        sample();
        break;
      case regs::ListAction::multiply:
        multiply();
        break;
      case regs::ListAction::pack:
        pack();
        break;
      case regs::ListAction::skip_if_failed:
        if (has_failed()) next += step_.first;
        break;
      case regs::ListAction::set:
        set();
        break;
      default:
        throw ListFault(kBadAction, fmt::format("there is no action {}", step_.action));
    }
  }
}

void ListRunner::check_steering(SecretUse::Kind kind, Secrecy secrecy) const {
  if (!secrecy) return;
  context_.listener.steered_by_secret({kind, secrecy.origin},
                                      fmt::format("step {} of a command list", index_));
}

std::uint32_t ListRunner::Place::on_the_bus() const {
  return address + (slot ? PolyRam::address_of(*slot) : 0);
}

void ListRunner::fetch(std::uint32_t address) {
  step_ = {};
  dma_.burst(address, {reinterpret_cast<std::uint8_t*>(&step_), sizeof step_}, false);
  check_steering(SecretUse::Kind::address, dma_.secrets().any_of(address, sizeof step_));
  const Cycles at = context_.clock.now() - 1;
  probe_.set(kIndex, at, index_);
  probe_.set(kHead, at, step_.action | step_.command << 8 | std::uint32_t{step_.size} << 16);
  probe_.set(kFirst, at, step_.first);
  probe_.set(kSecond, at, step_.second);
  probe_.clock(at, 1);
}

// The top byte of `code` is a slot, or 32 plus a buffer, and the rest is an offset. Without a size
// the place reaches to the end.
ListRunner::Place ListRunner::place_of(std::uint32_t code, std::optional<std::uint32_t> size,
                                       bool written, bool aligned) const {
  const unsigned number = code >> 24;
  const std::uint32_t offset = code & 0xff'ffff;
  const bool is_slot = number < PolyRam::kSlots;
  const unsigned buffer = number - PolyRam::kSlots;
  const auto fault = [&](const std::string& reason) {
    return ListFault(kBadPlace, fmt::format("{} {} {}", is_slot ? "slot" : "buffer",
                                            is_slot ? number : buffer, reason));
  };
  if (is_slot ? polyram_.size_of(number) == 0 : buffer >= buffers_.size())
    throw fault("is not there");
  if (!is_slot && written && !buffers_[buffer].written) throw fault("is not writable");

  const std::uint32_t extent = is_slot ? polyram_.size_of(number) : buffers_[buffer].size;
  const Place place{is_slot ? std::optional(number) : std::nullopt,
                    offset + (is_slot ? 0 : buffers_[buffer].address),
                    size.value_or(extent - std::min(extent, offset))};
  if (offset > extent || place.size > extent - offset) {
    throw fault(fmt::format("has {} bytes, and the step needs {} from byte {} on", extent,
                            place.size, offset));
  }
  if (aligned && place.address % 4 != 0) throw fault("is used off a 4-byte boundary");
  if (aligned && polyram_.exists(number) && place.size % 4 != 0)
    throw fault(fmt::format("moves whole words, and not {} bytes", place.size));
  return place;
}

ListRunner::Place ListRunner::source(bool aligned) const {
  const bool to_the_end = step_.size == ListStep::kTheRest;
  return place_of(step_.second, to_the_end ? std::nullopt : std::optional<unsigned>(step_.size),
                  false, aligned);
}

void ListRunner::claim(const Place& place) const {
  if (place.slot) blocks_.wait_for_slots(bit_of(*place.slot));
}

void ListRunner::transfer(const Place& place, std::size_t offset, Dma::Bytes bytes, bool write) {
  if (place.slot) return dma_.access_slot(*place.slot, place.address + offset, bytes, write);
  dma_.burst(place.address + offset, bytes, write);
}

void ListRunner::copy() {
  const Place from = source(true);
  const Place to = place_of(step_.first, from.size, true);
  if (from.slot && from.slot == to.slot)
    throw ListFault(kBadPlace, fmt::format("slot {} cannot be copied to itself", *to.slot));
  if (from.size == 0) return;
  claim(from);
  claim(to);
  Dma::Burst buffer{};
  dma_.in_bursts(from.size, [&](std::size_t offset, std::size_t size) {
    const Dma::Bytes bytes(buffer.data(), size);
    if (from.slot && to.slot) {
      dma_.stream_slot(*from.slot, from.address + offset, bytes, false);
    } else {
      transfer(from, offset, bytes, false);
    }
    dma_.secrets().copy(to.on_the_bus() + offset, from.on_the_bus() + offset, size);
    transfer(to, offset, bytes, true);
  });
}

void ListRunner::absorb() {
  const std::optional<Place> from = step_.size == 0 ? std::nullopt : std::optional(source(false));
  step_.command != 0 ? sponge_.start(step_.command) : sponge_.require_message();
  if (from && from->size != 0) {
    claim(*from);
    if (from->slot) dma_.pause();  // The first word's address goes out.
    // Whole words are read, from the one that holds the first byte.
    const unsigned skipped = from->address % 4;
    const Place words{from->slot, from->address - skipped, from->size + skipped};
    Dma::Burst buffer{};
    dma_.in_bursts(words.size, [&](std::size_t offset, std::size_t size) {
      transfer(words, offset, {buffer.data(), size}, false);
      for (std::size_t word = 0; word < size; word += 4) {
        const std::size_t first = offset + word == 0 ? skipped : word;
        sponge_.absorb({&buffer[first], std::min(word + 4, size) - first});
      }
    });
    const Secrecy absorbed = dma_.secrets().any_of(from->on_the_bus(), from->size);
    if (absorbed) dma_.secrets().fill(kKeccakState, kKeccakBytes, absorbed);
  }
  if (step_.first != 0) sponge_.finish(step_.first);
}

void ListRunner::squeeze() {
  const Place to = place_of(step_.first, step_.size, true);
  if (to.size % 4 != 0)
    throw ListFault(kBadPlace, fmt::format("{} bytes are no whole words", to.size));
  sponge_.require_output();
  if (to.size == 0) return;
  claim(to);
  Dma::Burst buffer{};
  dma_.in_bursts(to.size, [&](std::size_t offset, std::size_t size) {
    const Dma::Bytes bytes(buffer.data(), size);
    sponge_.squeeze(bytes);
    dma_.secrets().fill(to.on_the_bus() + offset, size,
                        dma_.secrets().any_of(kKeccakState, kKeccakBytes));
    transfer(to, offset, bytes, true);
  });
}

void ListRunner::sample() {
  namespace map = regs::sampler;
  const Accelerator& sampler = blocks_.block("sampler");
  const bool is_fed = step_.command >= static_cast<unsigned>(regs::SamplerCommand::sponge_uniform);
  const unsigned rate = is_fed ? sponge_.whole_output_rate() : 0;
  const std::initializer_list<Scoreboard::Operand> operands = {
      {map::target, step_.first}, {map::argument, step_.size}, {map::rate, rate}};
  Scoreboard::require_fit(sampler, operands);
  if (is_fed) sponge_.hand_over(sampler);
  blocks_.start(sampler, bit_of(step_.first), operands, step_.command);
}

void ListRunner::multiply() {
  namespace map = regs::multiplier;
  using regs::MultiplierCommand;
  const Accelerator& multiplier = blocks_.block("multiplier");
  const auto command = static_cast<MultiplierCommand>(step_.command);
  if (command == MultiplierCommand::erase)
    return blocks_.start(multiplier, step_.first, {{map::slots, step_.first}}, step_.command);
  const unsigned w = step_.byte(0), d = step_.byte(1), b = step_.byte(2), u = step_.byte(3);
  const unsigned v = step_.second;
  const bool has_b =
      command == MultiplierCommand::multiply || command == MultiplierCommand::base_multiply;
  const std::uint32_t slots = bit_of(w) | bit_of(d) | (has_b ? bit_of(b) : 0) |
                              ((step_.size & map::options_add_u) != 0 ? bit_of(u) : 0) |
                              ((step_.size & map::options_add_v) != 0 ? bit_of(v) : 0);
  blocks_.start(
      multiplier, slots,
      {{map::w, w}, {map::d, d}, {map::b, b}, {map::u, u}, {map::v, v}, {map::options, step_.size}},
      step_.command);
}

// A step repeats a slot in place of one that its command does not use.
void ListRunner::pack() {
  namespace map = regs::packer;
  const unsigned w = step_.byte(0), d = step_.byte(1), b = step_.byte(2);
  const bool erases = static_cast<regs::PackerCommand>(step_.command) == regs::PackerCommand::erase;
  const std::uint32_t slots = erases ? PolyRam::kByteSlotMask : bit_of(w) | bit_of(d) | bit_of(b);
  blocks_.start(blocks_.block("packer"), slots,
                {{map::w, w},
                 {map::d, d},
                 {map::b, b},
                 {map::format, step_.byte(3)},
                 {map::bits, step_.size},
                 {map::limit, step_.second}},
                step_.command);
}

bool ListRunner::has_failed() {
  blocks_.block("packer").wait_until_idle();
  if (step_.command == ListStep::kFlagIsPublic) dma_.secrets().store(kFlag, 4, {});
  check_steering(SecretUse::Kind::branch, dma_.secrets().load(kFlag, 4));
  return dma_.read_register(kFlag) != 0;
}

// Nothing is known of what the write starts, so nothing overlaps it.
void ListRunner::set() {
  const Accelerator& block =
      blocks_.block_at(regs::controller::base + step_.command * regs::controller::size);
  if (step_.size % 4 != 0 || step_.size >= block.device().size) {
    throw ListFault(
        kBadPlace, fmt::format("the {} has no register at {:#x}", block.device().name, step_.size));
  }
  blocks_.wait_for_all();
  dma_.write_register(block.device().base + step_.size, step_.first);
  block.wait_until_idle();
  blocks_.settle(block);
}

}  // namespace ringvp::models
