#include "models/accelerators/sampler/datapaths/sponge_sampler.h"

#include <bit>

namespace ringvp::models {
namespace {

using Shape = SpongeSampling::Shape;

constexpr unsigned kLaneBits = 64;

enum SpongeSignal : std::size_t {
  // clang-format off
  cursor, lane, held, fill, fields, loaded, filled, values, enables, rows, coefficients,
  slot_writes, slot_reads, phase, signs, place, found
  // clang-format on
};

unsigned widest_field(Ring ring) { return std::max(8U, (ring.bits() + 3) / 4 * 4); }

Declaration declare(const SpongeSamplerConfig& config) {
  using enum traces::SignalKind;
  const auto& [ring, lanes, has_signs] = config;
  const unsigned bits = ring.bits();
  const unsigned count_bits = std::bit_width(ring.n + lanes - 1);
  Declaration declaration{
      .name = "sponge_sampler",
      .parameters = {{"N", ring.n}, {"Q", ring.q}, {"LANES", lanes}, {"SIGNS", has_signs}},
      .signals = {{"cursor", 5},
                  {"lane", kLaneBits, logic},
                  {"held", kLaneBits + lanes * widest_field(ring)},
                  {"fill", 8},
                  {"fields", widest_field(ring), flop, lanes},
                  {"loaded", 1},
                  {"filled", count_bits},
                  {"values", bits, logic, lanes},
                  {"enables", 1, logic, lanes},
                  {"rows", count_bits, memory_pins, lanes},
                  {"coefficients", bits, memory_pins, lanes},
                  {"slot_writes", bits, writes},
                  {"slot_reads", bits, reads}},
      .memory_ports = lanes};
  if (has_signs) {
    declaration.signals.insert(
        declaration.signals.end(),
        {{"phase", 3}, {"signs", 64}, {"place", 8}, {"found", bits, memory_pins}});
  }
  return declaration;
}

}  // namespace

SpongeSampler::SpongeSampler(const SpongeSamplerConfig& config)
    : Datapath(declare(config)), config_(config) {}

std::optional<std::string> SpongeSampler::refusal(const SpongeSampling& operation) const {
  const unsigned size = operation.size;
  const auto unless_from = [&](unsigned least, unsigned most) -> std::optional<std::string> {
    if (size >= least && size <= most) return std::nullopt;
    return "argument is " + std::to_string(size) + ", not from " + std::to_string(least) + " to " +
           std::to_string(most);
  };
  switch (operation.shape) {
    case Shape::uniform:
      return unless_from(config_.ring.bits(), widest_field(config_.ring));
    case Shape::binomial:
      return unless_from(1, 4);
    case Shape::bounded:
      if (size == 2 || size == 4) return std::nullopt;
      return "argument is " + std::to_string(size) + ", not 2 or 4";
    case Shape::mask:
      return unless_from(1, config_.ring.bits() - 1);
    default:
      return unless_from(1, kLaneBits);
  }
}

void SpongeSampler::start(const SpongeSampling& operation) {
  operation_ = operation;
  done_ = false;
}

Cycles SpongeSampler::feed(const Block& block) {
  block_ = block;
  Registers ahead = now_;
  for (Cycles cycles = 1;; ++cycles) {
    const Wires wires = step(ahead);
    if (wires.starved || wires.last) return cycles;
  }
}

unsigned SpongeSampler::field_bits() const {
  const auto [shape, size, rate, target] = operation_;
  if (shape == Shape::bounded) return 4;
  if (shape == Shape::challenge) return 8;
  return shape == Shape::binomial ? 2 * size : size;
}

// Gives a field's coefficient, and whether it is accepted.
std::pair<Coefficient, bool> SpongeSampler::shaped(unsigned field) const {
  const Ring ring = config_.ring;
  const unsigned size = operation_.size;
  const auto difference = [&](unsigned a, unsigned b) { return a - b + (a < b ? ring.q : 0); };
  switch (operation_.shape) {
    case Shape::uniform:
      field &= (1U << ring.bits()) - 1;
      return {field, field < ring.q};
    case Shape::binomial:
      return {difference(std::popcount(field & ((1U << size) - 1)), std::popcount(field >> size)),
              true};
    case Shape::bounded:
      return {difference(size, size == 2 ? field % 5 : field), field < (size == 2 ? 15 : 9)};
    default:
      return {difference(1U << (size - 1), field), true};
  }
}

// Accepted values go to consecutive coefficients, and so each to a bank of its own.
unsigned SpongeSampler::choose_writes(const Registers& now, Wires& wires) const {
  const auto& [ring, lanes, has_signs] = config_;
  const unsigned first = now.phase == kPlacing ? now.place : now.filled;
  unsigned accepted = 0;
  for (unsigned i = 0; i < lanes; ++i) {
    Coefficient& value = wires.values[i];
    bool accepts = now.phase == kFilling;
    if (operation_.shape != Shape::challenge) {
      std::tie(value, accepts) = shaped(now.fields[i]);
      accepts = accepts && now.loaded;
    } else if (i == 0 && now.phase >= kMoving) {
      const Coefficient sign = (now.signs & 1) != 0 ? ring.q - 1 : 1;
      value = now.phase == kMoving ? operation_.target[now.place] : sign;
      accepts = true;
    }
    if (!accepts) continue;
    const unsigned index = first + accepted++;
    if (index >= ring.n) continue;
    wires.enables[index % lanes] = 1;
    wires.rows[index % lanes] = index / lanes;
    wires.coefficients[index % lanes] = value;
  }
  return accepted;
}

// Algorithm 29 of FIPS 204, after the slot has been filled with zeros.
void SpongeSampler::move_challenge(Registers& now, unsigned accepted) const {
  const unsigned byte = now.fields[0];
  if (now.phase == kFilling) {
    now.filled += accepted;
    if (now.filled == config_.ring.n) std::tie(now.phase, now.filled) = std::pair(kSigns, 0U);
  } else if (now.phase == kSigns && now.loaded) {
    now.signs = now.signs >> 8 | std::uint64_t{byte} << 56;
    if (++now.filled == 8)
      std::tie(now.phase, now.filled) = std::pair(kDrawing, config_.ring.n - operation_.size);
  } else if (now.phase == kDrawing && now.loaded && byte <= now.filled) {
    now.place = byte;
    now.phase = kMoving;
  } else if (now.phase == kMoving) {
    now.phase = kPlacing;
  } else if (now.phase == kPlacing) {
    now.signs >>= 1;
    ++now.filled;
    now.phase = kDrawing;
  }
}

SpongeSampler::Wires SpongeSampler::step(Registers& now) const {
  const auto& [ring, lanes, has_signs] = config_;
  const bool challenge = operation_.shape == Shape::challenge;
  const unsigned bits = field_bits();
  const unsigned need = challenge ? bits : lanes * bits;
  const bool consumes = !challenge || now.phase == kSigns || now.phase == kDrawing;
  const bool loads = now.gearbox.fill() >= need && (consumes || !now.loaded);

  Wires wires;
  const unsigned accepted = choose_writes(now, wires);
  if (challenge) {
    move_challenge(now, accepted);
  } else {
    now.filled += accepted;
  }
  wires.last = now.filled >= ring.n;

  now.loaded = loads || (now.loaded && !consumes);
  if (loads) {
    for (unsigned i = 0; i < lanes; ++i) now.fields[i] = now.gearbox.field(i * bits, bits);
    now.gearbox.take(need);
  }
  // The fields that are loaded by now wait for the permutation.
  wires.starved = !wires.last && now.cursor == operation_.rate && now.gearbox.fill() < need;
  if (now.cursor < operation_.rate && now.gearbox.fill() <= lanes * widest_field(ring)) {
    wires.lane = block_[now.cursor++];
    now.gearbox.give(wires.lane, kLaneBits);
  }
  if (wires.starved) now.cursor = 0;
  if (wires.last) now = {};  // Nothing of a secret stays behind.
  return wires;
}

std::size_t SpongeSampler::simulate(std::size_t most) {
  const unsigned lanes = config_.lanes;
  for (std::size_t cycle = 0; cycle < most; ++cycle) {
    const auto record = [&](SpongeSignal signal, std::uint64_t value) {
      probe().values(signal).set(cycle, value);
    };
    const auto record_lanes = [&](SpongeSignal signal, const Lanes& each) {
      for (unsigned i = 0; i < lanes; ++i) probe().values(signal).set(cycle * lanes + i, each[i]);
    };
    record(cursor, now_.cursor);
    now_.gearbox.record(probe().values(held) + cycle);
    record(fill, now_.gearbox.fill());
    record_lanes(fields, now_.fields);
    record(loaded, now_.loaded);
    record(filled, now_.filled);
    record(slot_reads, now_.phase == kMoving);
    if (config_.signs) {
      record(phase, now_.phase);
      record(signs, now_.signs);
      record(place, now_.place);
      record(found, now_.phase == kMoving ? operation_.target[now_.place] : 0);
    }

    const Wires wires = step(now_);
    record(lane, wires.lane);
    record_lanes(values, wires.values);
    record_lanes(enables, wires.enables);
    record_lanes(rows, wires.rows);
    record_lanes(coefficients, wires.coefficients);
    record(slot_writes, std::ranges::count(wires.enables, 1));
    for (unsigned i = 0; i < lanes; ++i) {
      if (wires.enables[i] != 0)
        operation_.target[wires.rows[i] * lanes + i] = wires.coefficients[i];
    }
    done_ = wires.last;
  }
  return most;
}

}  // namespace ringvp::models
