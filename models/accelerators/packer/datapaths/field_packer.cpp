#include "models/accelerators/packer/datapaths/field_packer.h"

#include <cstdlib>

namespace ringvp::models {
namespace {

using Command = Packing::Command;
using Format = Packing::Format;

constexpr unsigned kWordBits = 32;

enum PackerSignal : std::size_t {
  // clang-format off
  position, issued, retired, held, fill, inputs, converted, results, loaded, ready, fails,
  row_in, row_out, word_in, other_in, word_out, row_reads, row_writes, word_reads, word_writes
  // clang-format on
};

Declaration declare(Ring ring, unsigned lanes) {
  using enum traces::SignalKind;
  const unsigned bits = ring.bits();
  return {.name = "field_packer",
          .parameters = {{"N", ring.n}, {"Q", ring.q}, {"LANES", lanes}},
          .signals = {{"position", 10},
                      {"issued", 11},
                      {"retired", 11},
                      {"held", kWordBits + lanes * bits},
                      {"fill", 8},
                      {"inputs", bits, flop, lanes},
                      {"converted", bits, logic, lanes},
                      {"results", bits, flop, lanes},
                      {"loaded", 1},
                      {"ready", 1},
                      {"fails", 1, logic},
                      {"row_in", bits, memory_pins, lanes},
                      {"row_out", bits, memory_pins, lanes},
                      {"word_in", kWordBits, logic},
                      {"other_in", kWordBits, logic},
                      {"word_out", kWordBits, logic},
                      {"row_reads", bits, reads},
                      {"row_writes", bits, writes},
                      {"word_reads", kWordBits, reads},
                      {"word_writes", kWordBits, writes}},
          .memory_ports = lanes};
}

}  // namespace

FieldPacker::FieldPacker(Ring ring, unsigned lanes, unsigned byte_slots)
    : Datapath(declare(ring, lanes)), ring_(ring), lanes_(lanes), byte_slots_(byte_slots) {}

Cycles FieldPacker::start(const Packing& operation) {
  operation_ = operation;
  failed_ = false;
  Registers ahead;
  Cycles cycles = 1;
  while (!step(ahead).last) ++cycles;
  return cycles;
}

Coefficient FieldPacker::convert(Coefficient input) const {
  const unsigned q = ring_.q;
  const unsigned bits = operation_.bits;
  const unsigned dropped = ring_.bits() - bits;
  const bool unpacks = operation_.command == Command::unpack;
  const auto kept = [&](unsigned value) {
    return unpacks ? value - (value >= q ? q : 0) : value & ((1U << bits) - 1);
  };
  const auto below = [&](unsigned offset) { return offset - input + (offset < input ? q : 0); };
  switch (operation_.format) {
    case Format::scaled:
      return kept(unpacks ? (input * q + (1U << bits) / 2) >> bits : ((input << bits) + q / 2) / q);
    case Format::offset:
      return kept(below(operation_.limit));
    case Format::high:
      return kept(unpacks ? input << dropped : (input + (1U << dropped) / 2 - 1) >> dropped);
    case Format::low:
      return kept(unpacks ? below((1U << bits) / 2) : (1U << bits) / 2 - input);
    default:
      return kept(input);
  }
}

bool FieldPacker::is_out_of_bounds(Coefficient input) const {
  if (operation_.command == Command::check)
    return std::min(input, ring_.q - input) >= operation_.limit;
  return operation_.command == Command::unpack && operation_.format == Format::exact &&
         input >= ring_.q;
}

void FieldPacker::step_words(Registers& now, Wires& wires) const {
  const Command command = operation_.command;
  if (command != Command::erase) {
    wires.word_in = operation_.d[now.position];
    wires.other_in = operation_.b[now.position];
    wires.word_reads = 2;
  }
  if (command == Command::compare) {
    wires.fails = wires.word_in != wires.other_in;
  } else {
    wires.word_out = operation_.takes_b ? wires.other_in : wires.word_in;
    wires.word_writes = command == Command::erase ? byte_slots_ : 1;
  }
  wires.last = ++now.position == operation_.limit;
}

void FieldPacker::step_rows(Registers& now, Wires& wires) const {
  const bool unpacks = operation_.command == Command::unpack;
  const bool packs = operation_.command == Command::pack;
  const unsigned bits = operation_.bits;
  const unsigned rows = ring_.n / lanes_;
  Gearbox& gearbox = now.gearbox;

  const bool flushes = now.retired == rows;
  if (packs && (gearbox.fill() >= kWordBits || flushes)) {
    wires.word_out = gearbox.field(0, kWordBits);
    wires.word_writes = 1;
    wires.last = flushes && gearbox.fill() <= kWordBits;
    gearbox.take(std::min(gearbox.fill(), kWordBits));
    ++now.position;
  }
  for (unsigned i = 0; i < lanes_; ++i) {
    wires.converted[i] = convert(now.inputs[i]);
    wires.fails = wires.fails || (now.loaded && is_out_of_bounds(now.inputs[i]));
  }
  // A row that finds no room in the gearbox holds up those behind it.
  if (packs && now.ready && gearbox.fill() > kWordBits) return;

  if (now.ready) {
    for (unsigned i = 0; packs && i < lanes_; ++i) gearbox.give(now.results[i], bits);
    wires.row_writes = unpacks ? lanes_ : 0;
    wires.last = ++now.retired == rows && !packs;
  }
  if (now.loaded) now.results = wires.converted;
  now.ready = now.loaded;
  now.loaded = now.issued < rows && (!unpacks || gearbox.fill() >= lanes_ * bits);
  if (now.loaded) {
    for (unsigned i = 0; i < lanes_; ++i) {
      if (!unpacks) wires.row_in[i] = operation_.d[now.issued * lanes_ + i];
      now.inputs[i] = unpacks ? gearbox.field(i * bits, bits) : wires.row_in[i];
    }
    if (unpacks) gearbox.take(lanes_ * bits);
    wires.row_reads = unpacks ? 0 : lanes_;
    ++now.issued;
  }
  if (unpacks && now.position * kWordBits < ring_.n * bits &&
      gearbox.fill() <= lanes_ * ring_.bits()) {
    wires.word_in = operation_.d[now.position++];
    wires.word_reads = 1;
    gearbox.give(wires.word_in, kWordBits);
  }
}

FieldPacker::Wires FieldPacker::step(Registers& now) const {
  Wires wires;
  operation_.command >= Command::compare ? step_words(now, wires) : step_rows(now, wires);
  if (wires.last) now = {};  // Nothing of a secret stays behind.
  return wires;
}

std::size_t FieldPacker::simulate(std::size_t most) {
  for (std::size_t cycle = 0; cycle < most; ++cycle) {
    const auto record = [&](PackerSignal signal, std::uint64_t value) {
      probe().values(signal).set(cycle, value);
    };
    const auto record_lanes = [&](PackerSignal signal, const Lanes& each) {
      for (unsigned i = 0; i < lanes_; ++i) probe().values(signal).set(cycle * lanes_ + i, each[i]);
    };
    const Registers before = now_;
    const Wires wires = step(now_);
    record(position, before.position);
    record(issued, before.issued);
    record(retired, before.retired);
    before.gearbox.record(probe().values(held) + cycle);
    record(fill, before.gearbox.fill());
    record_lanes(inputs, before.inputs);
    record_lanes(converted, wires.converted);
    record_lanes(results, before.results);
    record(loaded, before.loaded);
    record(ready, before.ready);
    record(fails, wires.fails);
    record_lanes(row_in, wires.row_in);
    record_lanes(row_out, wires.row_writes != 0 ? before.results : Lanes{});
    record(word_in, wires.word_in);
    record(other_in, wires.other_in);
    record(word_out, wires.word_out);
    record(row_reads, wires.row_reads);
    record(row_writes, wires.row_writes);
    record(word_reads, wires.word_reads);
    record(word_writes, wires.word_writes);

    failed_ = failed_ || wires.fails;
    if (wires.word_writes != 0) operation_.w[before.position] = wires.word_out;
    for (unsigned i = 0; i < wires.row_writes; ++i)
      operation_.w[before.retired * lanes_ + i] = before.results[i];
  }
  return most;
}

}  // namespace ringvp::models
