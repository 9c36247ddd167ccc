#include "platform/workflows/calibration/subject.h"

namespace ringvp {
namespace {

void add_serial_multipliers(std::vector<Subject>& grid) {
  const auto add = [&](Ring ring, const char* kind, unsigned bits = 0, unsigned lanes = 1) {
    grid.push_back(multiplier_subject({ring, kind, bits, lanes}));
  };
  for (const unsigned q : {7681, 251, 769, 3329, 12289, 40961, 65521, 256, 4096, 32768})
    add({256, q}, "schoolbook");
  for (const unsigned q : {7681, 4096}) add({256, q}, "schoolbook", 0, 2);
  add({256, 7681}, "schoolbook", 0, 16);

  for (const unsigned bits : {2, 3, 4, 5}) add({256, 7681}, "signed", bits);
  for (const unsigned q : {251, 3329, 40961, 256, 4096, 32768}) {
    for (const unsigned bits : {2, 6}) add({256, q}, "signed", bits);
  }
  for (const unsigned q : {4093, 12289, 65521}) add({256, q}, "signed", 4);
  for (const unsigned lanes : {2, 16}) add({256, 7681}, "signed", 5, lanes);
  for (const unsigned q : {7681, 4096}) add({256, q}, "signed", 2, 4);

  for (const Ring ring : {Ring{256, 256}, {512, 256}, {64, 256}, {256, 7681}}) add(ring, "binary");
  for (const Ring ring : {Ring{256, 256}, {64, 256}, {64, 7681}}) add(ring, "binary-shift");
}

void add_butterflies(std::vector<Subject>& grid) {
  for (const char* kind : {"ntt", "fft"}) {
    for (const unsigned q : {257, 3329, 7681, 12289, 40961}) {
      grid.push_back(multiplier_subject({{32, q}, kind}));
    }
  }
}

void add_samplers(std::vector<Subject>& grid) {
  using enum NoiseKind;
  using enum GeneratorKind;
  const auto add = [&](Ring ring, Noise noise, GeneratorKind generator, unsigned lanes = 1) {
    grid.push_back(sampler_subject({ring, noise, generator, lanes}));
  };
  constexpr Ring kRing{256, 7681};
  for (const GeneratorKind generator : {lfsr, trivium}) {
    for (const NoiseKind kind : {cdt, binomial, table}) {
      add(kRing, {kind, 4.51, kind == binomial ? 4U : 5U}, generator);
      add(kRing, {kind, 1.24, 2}, generator);
      add({256, 251}, {kind, 1.24, 2}, generator);
      add(kRing, {kind, 1.24, 2}, generator, kind == table && generator == lfsr ? 16 : 4);
    }
    add({256, 256}, {binary, 0.5, 1}, generator);
    add({512, 256}, {binary, 0.5, 1}, generator);
    add(kRing, {binary, 0.5, 1}, generator);
    add(kRing, {binary, 0.5, 1}, generator, 4);
  }
  add(kRing, {binomial, 2.66, 3}, trivium);
  add(kRing, {table, 4.51, 5}, lfsr, 4);
  add({128, 3329}, {table, 3.439, 5}, lfsr, 128);
  for (const unsigned lanes : {1, 2, 8}) {
    grid.push_back(sampler_subject({.ring = {256, 3329}, .lanes = lanes, .ml_kem = true}));
  }
}

template <typename Config>
void add_narrowed(std::vector<Subject>& subjects, Config config, Subject (*make)(const Config&)) {
  constexpr unsigned kMostLanes = 4;
  if (config.lanes > kMostLanes) {
    config.lanes = 1;
    const Subject single = make(config);
    config.lanes = kMostLanes;
    // The twin of an array is the same for any number of lanes.
    if (single.declaration.parameters.contains("LANES")) subjects.push_back(single);
  }
  subjects.push_back(make(config));
}

}  // namespace

std::vector<Subject> subjects_of(const Hardware& hardware) {
  std::vector<Subject> subjects;
  if (hardware.multiplier) add_narrowed(subjects, *hardware.multiplier, multiplier_subject);
  if (hardware.sampler) add_narrowed(subjects, *hardware.sampler, sampler_subject);
  if (const unsigned rounds = hardware.keccak_rounds_per_cycle)
    subjects.push_back(keccak_subject(rounds));
  return subjects;
}

std::vector<Subject> calibration_grid() {
  std::vector<Subject> grid;
  add_serial_multipliers(grid);
  for (const unsigned rounds : {1, 2}) grid.push_back(keccak_subject(rounds));
  add_butterflies(grid);
  add_samplers(grid);
  return grid;
}

}  // namespace ringvp
