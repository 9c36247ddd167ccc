#include "models/accelerators/packer/calibration.h"

#include <random>

#include "models/accelerators/packer/datapaths/field_packer.h"
#include "models/accelerators/packer/datapaths/hint_coder.h"
#include "models/block/polyram.h"

namespace ringvp::models {
namespace {

using Words = std::vector<Coefficient>;

class TrialOperands {
 public:
  // All but one value in `rarity` are 0.
  Words below(std::size_t count, std::uint64_t bound, unsigned rarity = 1) {
    Words words(count);
    for (Coefficient& word : words) word = random_() % rarity == 0 ? random_() % bound : 0;
    return words;
  }
  Words within(Ring ring, unsigned magnitude, unsigned rarity = 1) {
    Words words = below(ring.n, 2 * magnitude + 1, rarity);
    for (Coefficient& word : words) word = ring.residue(word % 2 == 0 ? word / 2 : -1L - word / 2);
    return words;
  }

 private:
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): calibration is repeatable
};

class FieldTrials {
 public:
  FieldTrials(Ring ring, unsigned lanes) : ring_(ring), lanes_(lanes) {}

  std::vector<Trial> make() && {
    using enum Packing::Command;
    using enum Packing::Format;
    const unsigned whole = ring_.bits();
    const unsigned words = PolyRam::words_of_byte_slot(ring_);
    const bool scales = whole <= FieldPacker::kMostScaledBits;
    // Each realistic trial is a scheme's mixture of commands.
    std::vector<Packing> packs = {
        {pack, plain, whole}, {pack, scaled, whole - 2}, {pack, scaled, 4}};
    if (!scales) {
      packs = {
          {pack, high, 10}, {pack, low, 13}, {pack, offset, 3, 2}, {pack, offset, 20, 1 << 19}};
    }
    std::vector<Packing> unpacks = packs;
    for (Packing& operation : unpacks) operation.command = unpack;
    const std::vector<Packing> others = {{check, plain, 0, ring_.q / 16},
                                         {compare, plain, 0, words},
                                         {select, plain, 0, 8, true},
                                         {select, plain, 0, 8, false},
                                         {erase, plain, 0, words}};
    const std::vector<Packing> rare = {{unpack, exact, whole},
                                       {pack, high, 3},
                                       {unpack, high, 3},
                                       {pack, low, 5},
                                       {unpack, offset, 1, ring_.q - 1}};
    for (const auto& operations : {packs, unpacks, others, rare}) {
      for (const Packing& operation : operations)
        add(Operands::training, std::to_string(trials_.size()), {operation}, 1);
    }
    for (const auto& operations : {packs, unpacks}) {
      for (const unsigned rarity : {4, 64})
        add(Operands::training, std::to_string(trials_.size()), {operations[0], operations[1]},
            rarity);
    }
    add(Operands::realistic, "pack", packs, 1);
    add(Operands::realistic, "unpack", unpacks, 1);
    add(Operands::degenerate, "zero", {packs[0], unpacks[0]}, ~0U);
    add(Operands::degenerate, "sparse", {packs[0], unpacks[0]}, 10);
    return std::move(trials_);
  }

 private:
  Words operand_of(const Packing& operation, unsigned rarity) {
    if (operation.command != Packing::Command::pack && operation.command != Packing::Command::check)
      return source_.below(PolyRam::words_of_byte_slot(ring_), 1ULL << 32, rarity);
    const bool is_small = operation.limit != 0;
    return is_small ? source_.within(ring_, operation.limit, rarity)
                    : source_.below(ring_.n, ring_.q, rarity);
  }

  void add(Operands operands, std::string name, const std::vector<Packing>& operations,
           unsigned rarity) {
    FieldPacker packer(ring_, lanes_, PolyRam::kByteSlots);
    TrialRecorder recorder(packer, operands, std::move(name));
    for (Packing operation : operations) {
      const Words d = operand_of(operation, rarity);
      const Words b = operand_of(operation, 2);
      Words w(std::max(ring_.n, PolyRam::words_of_byte_slot(ring_)));
      std::tie(operation.d, operation.b, operation.w) = std::tie(d, b, w);
      recorder.run(packer.start(operation), true, [&](Frame& frame) {
        frame.nets["command"] = bits_of(1 + static_cast<unsigned>(operation.command));
        frame.nets["format"] = bits_of(static_cast<unsigned>(operation.format));
        frame.nets["bits"] = bits_of(operation.bits);
        frame.nets["limit"] = bits_of(operation.limit);
        frame.nets["takes_b"] = {operation.takes_b};
      });
      recorder.end_with("last");
    }
    trials_.push_back(recorder.finish());
  }

  Ring ring_;
  unsigned lanes_;
  TrialOperands source_;
  std::vector<Trial> trials_;
};

// Makes a row of hints and uses it. With a `step`, the values lie beside its multiples.
Trial hint_trial(TrialOperands& source, Operands operands, std::string name, unsigned bits,
                 unsigned rarity, unsigned step = 1) {
  using enum Hinting::Command;
  constexpr Ring kRing = HintCoder::kRing;
  const unsigned gamma2 = (kRing.q - 1) / (bits == 4 ? 32 : 88);
  Words d = source.below(kRing.n, kRing.q, rarity);
  const Words b = source.within(kRing, step == 1 ? gamma2 / 8 : 2, rarity);
  for (std::size_t i = 0; step != 1 && i < d.size(); ++i)
    d[i] = kRing.residue(std::int64_t{d[i]} / step * step + static_cast<int>(i % 3) - 1);
  Words w(kRing.n);
  Words list = source.below(64, 1ULL << 32, rarity);

  HintCoder coder;
  TrialRecorder recorder(coder, operands, std::move(name));
  const unsigned most = step == 1 ? 75 : 20;
  for (const Hinting& operation : std::vector<Hinting>{{decompose, bits, 0, d, {}, w},
                                                       {start, bits, most},
                                                       {make, bits, gamma2 - 120, d, b, list},
                                                       {check_padding, bits, 0, {}, list},
                                                       {pad, bits, 0, {}, {}, list},
                                                       {start, bits, most},
                                                       {use, bits, 0, d, list, w}}) {
    recorder.run(coder.start(operation), true, [&](Frame& frame) {
      frame.nets["command"] = bits_of(1 + static_cast<unsigned>(operation.command));
      frame.nets["bits"] = bits_of(operation.bits);
      frame.nets["limit"] = bits_of(operation.limit);
    });
    recorder.end_with("last");
  }
  return recorder.finish();
}

std::vector<Trial> hint_trials() {
  TrialOperands source;
  std::vector<Trial> trials;
  for (const unsigned bits : {4, 6}) {
    const unsigned gamma2 = (HintCoder::kRing.q - 1) / (bits == 4 ? 32 : 88);
    for (const auto& [rarity, step] : {std::pair(1U, 1U), {5, 1}, {1, gamma2}}) {
      trials.push_back(hint_trial(source, Operands::training, std::to_string(trials.size()), bits,
                                  rarity, step));
    }
    trials.push_back(
        hint_trial(source, Operands::realistic, std::to_string(bits) + " bits", bits, 1));
  }
  trials.push_back(hint_trial(source, Operands::degenerate, "zero", 4, ~0U));
  trials.push_back(hint_trial(source, Operands::degenerate, "sparse", 6, 10));
  return trials;
}

}  // namespace

CalibrationCase field_packer_case(Ring ring, unsigned lanes) {
  return {FieldPacker(ring, lanes, PolyRam::kByteSlots).declaration(), {}, [ring, lanes] {
            return FieldTrials(ring, lanes).make();
          }};
}

CalibrationCase hint_coder_case() { return {HintCoder().declaration(), {}, hint_trials}; }

std::vector<CalibrationCase> packer_grid() {
  std::vector grid = {hint_coder_case(), field_packer_case({256, 40961}, 2)};
  for (const unsigned lanes : {1, 2, 4}) {
    for (const unsigned q : {3329, 8380417}) grid.push_back(field_packer_case({256, q}, lanes));
  }
  return grid;
}

}  // namespace ringvp::models
