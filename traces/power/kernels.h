#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// Vector kernels of the power meter. They give the same results on every host.
namespace ringvp::traces {

// Energy is summed in whole units, so that the order of its arrival changes nothing.
using Units = std::uint32_t;

// One column of a probe, and what each of its toggles or accesses costs.
struct WeightedColumn {
  const std::uint16_t* values;
  const std::uint16_t* right;  // the other factor of an AND array
  Units weight;
};

// Columns with the same number of copies.
struct ColumnGroup {
  std::span<const WeightedColumn> wires, products, accesses;
  std::size_t copies;
};

// Adds each cycle's energy, and `fixed`, to `energy`. Both `energy` and `scratch` (for each copy in
// each cycle) must have Column::kSlack to spare.
void add_energy(const ColumnGroup& group, Units fixed, std::size_t cycles, Units* energy,
                Units* scratch);

// Rounds (energy + offset) * gain to the nearest sample. Returns how many were clipped.
std::size_t to_samples(const Units* energy, std::size_t count, Units offset, float gain,
                       std::int16_t* samples);

void add_units(const Units* some, const Units* more, std::size_t count, Units* sums);

}  // namespace ringvp::traces
