#include "models/verilog/circuit.h"

#include <fmt/core.h>

namespace ringvp::models {
namespace {

constexpr unsigned kResetCycles = 3;
// The recorded states should stay in the host's second-level cache.
constexpr std::size_t kRecordedBytes = 1 << 17;

}  // namespace

Circuit::Circuit(TappedModule tapped, traces::Probe& probe, const Context& chip)
    : tapped_(std::move(tapped)),
      module_(tapped_.module),
      probe_(probe),
      listener_(chip.listener),
      has_activity_(chip.counting),
      evaluate_(module_.library->start),
      instance_(module_.library->create(this)),
      clock_offset_(port(module_.interface.clock).offset),
      stride_(tapped_.edge_offset() + 8),
      capacity_(std::clamp<std::size_t>(kRecordedBytes / stride_, 16, 1024)),
      states_((2 * capacity_ + 1) * stride_) {
  set(port(module_.interface.reset), module_.interface.reset_is_low ? 0 : 1);
  settle();
  evaluate_ = module_.library->evaluate;
  at_power_on_.assign(instance_.state, instance_.state + state_bytes());
  power_on();
  std::memcpy(state_at(0), instance_.state, state_bytes());
  probe_.put_off_until([this] {
    count_replayed();
    fill_columns(-1, state_at(first_ - 1));
  });
}

Circuit::~Circuit() { module_.library->destroy(instance_); }

VerilogNet Circuit::port(const std::string& name) const {
  const auto found = module_.ports.find(name);
  return found == module_.ports.end() ? VerilogNet{} : found->second;
}

void Circuit::set_lane(const VerilogNet& port, unsigned lane, unsigned bits,
                       std::uint32_t value) const {
  const std::size_t first = std::size_t{lane} * bits;
  std::uint8_t* bytes = instance_.state + port.offset + first / 8;
  const std::size_t count = (first % 8 + bits + 7) / 8;
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, count);
  word ^= std::uint64_t{get(port, lane, bits) ^ value} << first % 8;
  std::memcpy(bytes, &word, count);
}

void Circuit::power_on() {
  end_ = first_;
  rewind();
  std::ranges::copy(at_power_on_, instance_.state);
  follows_edge_ = false;
  for (unsigned cycle = 0; cycle < kResetCycles; ++cycle) {
    settle();
    show(VerilogCycle::Kind::reset);
    edge();
  }
  set(port(module_.interface.reset), module_.interface.reset_is_low ? 1 : 0);
  settle();
  show(VerilogCycle::Kind::reset);
  follows_edge_ = false;
}

void Circuit::record() {
  if (rewinds_ || has_activity_) {
    std::uint8_t* state = state_at(end_);
    std::memcpy(state, instance_.state, state_bytes());
    state[tapped_.edge_offset()] = follows_edge_ ? 1 : 0;
  }
  ++end_;
  follows_edge_ = false;
}

void Circuit::lead_in() { show(VerilogCycle::Kind::lead_in); }

void Circuit::show(VerilogCycle::Kind kind) const {
  if (module_.on_cycle) module_.on_cycle({kind, 0, instance_.state, follows_edge_});
}

bool Circuit::has_changed() const {
  const std::uint8_t* last = &states_[(end_ - 1) * stride_];
  for (std::size_t i = 0; i < module_.visible.size(); ++i) {
    const VerilogNet word{.offset = 8 * i, .word_bytes = 8};
    if (((word.in(last) ^ word.in(instance_.state)) & module_.visible[i]) != 0) return true;
  }
  return false;
}

std::size_t Circuit::replay(std::size_t most) {
  const std::size_t cycles = std::min(most, recorded());
  for (std::size_t cycle = 0; probe_.has_listener() && cycle < cycles; ++cycle)
    fill_columns(static_cast<std::ptrdiff_t>(cycle), state_at(first_ + cycle));
  for (std::size_t cycle = 0; module_.on_cycle && cycle < cycles; ++cycle) {
    const std::uint8_t* state = state_at(first_ + cycle);
    module_.on_cycle({VerilogCycle::Kind::counted, probe_.next_cycle() + cycle, state,
                      state[tapped_.edge_offset()] != 0});
  }
  first_ += cycles;
  replayed_ += cycles;
  if (first_ == end_) rewind();
  tell_until(replayed_);
  return cycles;
}

void Circuit::count_replayed() {
  for (std::size_t i = 0; probe_.counting() && uncounted_ != first_ && i < tapped_.taps.size(); ++i)
    probe_.tally(i, tapped_.taps[i].count(state_at(uncounted_), stride_, first_ - uncounted_));
  uncounted_ = first_;
}

void Circuit::fill_columns(std::ptrdiff_t cycle, const std::uint8_t* state) {
  for (std::size_t i = 0; i < tapped_.taps.size(); ++i)
    tapped_.taps[i].fill(probe_.values(i), probe_.signals()[i], cycle, state);
}

void Circuit::rewind() {
  if (first_ != end_) {
    std::memcpy(instance_.state, state_at(first_), state_bytes());
    follows_edge_ = state_at(first_)[tapped_.edge_offset()] != 0;
    std::erase_if(notes_, [&](const Note& note) { return note.cycle > replayed_; });
    is_broken_ = std::ranges::any_of(notes_, &Note::is_fatal);
  }
  end_ = first_;
  if (first_ <= capacity_) return;
  count_replayed();
  std::memcpy(state_at(0), state_at(first_ - 1), stride_);
  uncounted_ = first_ = end_ = 1;
}

void Circuit::try_out(const std::function<void()>& action) {
  const std::vector<std::uint8_t> state(instance_.state, instance_.state + state_bytes());
  const auto rest = std::tuple(notes_, follows_edge_, is_broken_);
  if (first_ != end_) std::memcpy(instance_.state, state_at(first_), state_bytes());
  action();
  std::ranges::copy(state, instance_.state);
  std::tie(notes_, follows_edge_, is_broken_) = rest;
}

void Circuit::print(const char* text) { notes_.push_back({replayed_ + recorded(), text, false}); }

void Circuit::fail(const char* file, int line, const char* cause) {
  if (std::string_view(cause).find("converge") != std::string_view::npos &&
      !module_.possible_loop.empty()) {
    notes_.push_back(
        {replayed_ + recorded(), module_.possible_loop + ", and it never settles", true});
  } else {
    break_down(file == nullptr ? module_.places.at("") : fmt::format("{}:{}", file, line), cause);
  }
  throw Failure();
}

void Circuit::give_up(const std::string& port, const std::string& cause) {
  if (!is_broken_) break_down(module_.places.at(port), cause);
}

void Circuit::break_down(const std::string& place, const std::string& cause) {
  is_broken_ = true;
  notes_.push_back({replayed_ + recorded(),
                    fmt::format("{}: the block {} {}", place, module_.block, cause), true});
}

void Circuit::tell_until(std::uint64_t cycle) {
  for (; !notes_.empty() && notes_.front().cycle <= cycle; notes_.pop_front()) {
    const std::string text = module_.with_real_paths(notes_.front().text);
    notes_.front().is_fatal ? listener_.broke_down(text) : listener_.printed(text);
  }
}

}  // namespace ringvp::models
