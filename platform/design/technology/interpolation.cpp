#include "platform/design/technology/interpolation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "platform/base/strings.h"

namespace ringvp::platform {
namespace {

using Numbers = std::vector<double>;

// The factors are round figures near the means of the calibrated twins.
Calibration estimate_for(const Technology& technology, const models::Declaration& declaration,
                         Calibration sizes) {
  constexpr double kFlopsPerDeclared = 1.2;  // control state goes undeclared
  const auto& cells = technology.cells;
  sizes.clock_pj = sizes.area_ge = 0;
  std::set<std::string> seen;
  for (const traces::Signal& signal : declaration.signals) {
    if (signal.is_of_memory() || !seen.insert(weight_name(signal)).second) continue;
    auto& [bits, toggle_pj] = sizes.signals.at(weight_name(signal));
    if (signal.kind == traces::SignalKind::flop) {
      toggle_pj = cells.flop_toggle_pj + 3 * cells.gate_toggle_pj;
      sizes.clock_pj += bits * kFlopsPerDeclared * cells.flop_clock_pj;
      sizes.area_ge += bits * kFlopsPerDeclared * (cells.flop_ge + 3);
    } else {
      toggle_pj = 10 * cells.gate_toggle_pj;
      sizes.area_ge += bits * kLogicGePerBit;
    }
  }
  sizes.leakage_uw = sizes.area_ge * cells.gate_leakage_nw / 1000;
  sizes.fmax_mhz = 0;
  return sizes;
}

template <typename Map>
std::string names_in(const Map& map) {
  std::string names;
  for (const auto& [name, value] : map) (names += names.empty() ? "" : ", ") += name;
  return names;
}

bool same_circuit(const Calibration& a, const Calibration& b) {
  const auto same_name = [](const auto& x, const auto& y) { return x.first == y.first; };
  const auto same_use = [](const auto& x, const auto& y) {
    return x.first == y.first && (x.second == 0) == (y.second == 0);
  };
  return a.twin == b.twin && std::ranges::equal(a.signals, b.signals, same_name) &&
         std::ranges::equal(a.parameters, b.parameters, same_use);
}

// With only two moduli, a plane would put what their widths cost down to their reductions.
bool tells_reductions_apart(const std::vector<const Calibration*>& family) {
  std::set<unsigned> moduli;
  for (const Calibration* known : family) {
    if (known->parameters.contains("q")) moduli.insert(known->parameters.at("q"));
  }
  return moduli.size() > 2;
}

// Costs are close to powers of the parameters. A modulus counts by its width, and by how it is
// reduced: not at all, by shifts, or by multiplying with constants of so many ones.
Numbers coordinates_of(const Calibration& calibration, bool with_reduction) {
  Numbers coordinates;
  for (const auto& [name, value] : calibration.parameters) {
    if (value == 0) continue;
    coordinates.push_back(name == "q" ? std::log(std::bit_width(value - 1) + 1) : std::log(value));
    if (name != "q" || !with_reduction) continue;
    coordinates.push_back(std::has_single_bit(value) ? 1 : 0);
    coordinates.push_back(value == 7681 ? 1 : 0);
    coordinates.push_back(std::log(std::popcount(value)));
  }
  return coordinates;
}

// Each neighbour's place as seen from the target, in units of the grid's extent. A target far
// outside the grid is moved close to it.
std::vector<Numbers> offsets_of(const std::vector<const Calibration*>& family,
                                const Calibration& target) {
  constexpr double kMargin = 0.3;
  std::vector<Numbers> offsets(family.size());
  const bool with_reduction = tells_reductions_apart(family);
  std::ranges::transform(family, offsets.begin(),
                         [&](auto* known) { return coordinates_of(*known, with_reduction); });
  const Numbers centre = coordinates_of(target, with_reduction);
  for (std::size_t axis = 0; axis < centre.size(); ++axis) {
    const auto [low, high] = std::ranges::minmax(offsets, {}, [&](auto& at) { return at[axis]; });
    const double extent = high[axis] - low[axis];
    const double here =
        std::clamp(centre[axis], low[axis] - kMargin * extent, high[axis] + kMargin * extent);
    for (Numbers& at : offsets) at[axis] = extent == 0 ? 0 : (at[axis] - here) / extent;
  }
  return offsets;
}

// Shares that sum to 1, and fall off with distance.
Numbers nearness_of(const std::vector<Numbers>& offsets) {
  Numbers shares;
  double total = 0;
  for (const Numbers& at : offsets) {
    double squared = 0.05;
    for (const double offset : at) squared += offset * offset;
    total += shares.emplace_back(1 / (squared * squared));
  }
  for (double& share : shares) share /= total;
  return shares;
}

// The height at the target of the plane that fits the values best, by weighted least squares.
// A small penalty on slopes keeps flat those that the grid does not determine.
double fit_plane(const std::vector<Numbers>& offsets, const Numbers& nearness, Numbers residuals) {
  constexpr double kPenalty = 1e-4;
  Numbers slopes(offsets[0].size() + 1);
  for (int sweep = 0; sweep < 200; ++sweep) {
    for (std::size_t axis = 0; axis < slopes.size(); ++axis) {
      const auto along = [&](std::size_t i) { return axis == 0 ? 1 : offsets[i][axis - 1]; };
      double curvature = axis == 0 ? 0 : kPenalty;
      double gradient = -curvature * slopes[axis];
      for (std::size_t i = 0; i < offsets.size(); ++i) {
        gradient += nearness[i] * along(i) * residuals[i];
        curvature += nearness[i] * along(i) * along(i);
      }
      slopes[axis] += gradient / curvature;
      for (std::size_t i = 0; i < offsets.size(); ++i) {
        residuals[i] -= gradient / curvature * along(i);
      }
    }
  }
  return slopes[0];
}

double bits_in(const Calibration& calibration) {
  double bits = 0;
  for (const auto& [name, weight] : calibration.signals) bits += weight.bits;
  return bits;
}

// This is the energy if every bit toggled once.
double full_swing_pj(const Calibration& calibration) {
  double energy = 0;
  for (const auto& [name, weight] : calibration.signals) energy += weight.bits * weight.toggle_pj;
  return energy;
}

}  // namespace

std::string weight_name(const traces::Signal& signal) {
  std::string name = lower_case(signal.name);
  for (std::size_t open = 0; (open = name.find('[', open)) != std::string::npos;)
    name.erase(open, name.find_first_not_of("0123456789]", open + 1) - open);
  return name;
}

Calibration blank_calibration(const models::Declaration& declaration) {
  Calibration blank{lower_case(declaration.name)};
  for (const auto& [name, value] : declaration.parameters) {
    blank.parameters[lower_case(name)] = value;
  }
  for (const traces::Signal& signal : declaration.signals) {
    if (signal.is_of_memory()) continue;
    const unsigned copies = signal.copies / declaration.instances;
    blank.signals[weight_name(signal)].bits += signal.width * copies;
  }
  return blank;
}

Calibration estimate(const Technology& technology, const models::Declaration& declaration) {
  return estimate_for(technology, declaration, blank_calibration(declaration));
}

// The estimate follows the sizes; what is interpolated is by how much calibration corrects it.
std::optional<Interpolation> interpolate(const Technology& technology,
                                         const models::Declaration& declaration) {
  const Calibration guess = estimate(technology, declaration);
  std::vector<const Calibration*> family;
  std::vector<Calibration> guesses;
  Interpolation result{guess, Basis::interpolated};
  double most_bits = 0;
  for (const Calibration& known : technology.datapaths) {
    if (!same_circuit(known, guess)) continue;
    if (known.parameters == guess.parameters) return Interpolation{known, basis_of(known)};
    if (known.scaled) result.basis = Basis::scaled;
    family.push_back(&known);
    guesses.push_back(estimate_for(technology, declaration, known));
    most_bits = std::max(most_bits, bits_in(known));
  }
  if (family.empty()) return std::nullopt;

  const std::vector<Numbers> offsets = offsets_of(family, guess);
  const Numbers nearness = nearness_of(offsets);
  const auto corrected = [&](auto figure) {
    const auto log_of = [&](const Calibration& c) {
      return std::log(std::invoke(figure, c) + 1e-30);  // fmax has no estimate, and so is 0
    };
    Numbers corrections;
    for (std::size_t i = 0; i < family.size(); ++i) {
      corrections.push_back(log_of(*family[i]) - log_of(guesses[i]) + log_of(guess));
    }
    return std::exp(fit_plane(offsets, nearness, corrections));
  };
  Calibration& mixed = result.calibration;
  for (const auto figure : {&Calibration::clock_pj, &Calibration::area_ge, &Calibration::leakage_uw,
                            &Calibration::fmax_mhz}) {
    mixed.*figure = corrected(figure);
  }
  // Signals that move together can trade their weights, so only their sum is extrapolated.
  for (auto& [name, weight] : mixed.signals) {
    weight.toggle_pj = 0;
    for (std::size_t i = 0; i < family.size(); ++i) {
      weight.toggle_pj += nearness[i] * family[i]->signals.at(name).toggle_pj;
    }
  }
  const double factor = corrected(full_swing_pj) / (full_swing_pj(mixed) + 1e-30);
  for (auto& [name, weight] : mixed.signals) weight.toggle_pj *= factor;

  // Beside a single calibration, or far from them all, this is no interpolation.
  if (family.size() == 1 || bits_in(guess) > 4 * most_bits) {
    result.basis = Basis::estimated;
    // Without a top clock, the widest designs would pass for the fastest. Size never raises it.
    double nearby_mhz = 0;
    for (std::size_t i = 0; i < family.size(); ++i) nearby_mhz += nearness[i] * family[i]->fmax_mhz;
    mixed.fmax_mhz = std::min(mixed.fmax_mhz, nearby_mhz);
  }
  return result;
}

std::optional<std::string> misfit(const Technology& technology,
                                  const models::Declaration& declaration) {
  const Calibration blank = blank_calibration(declaration);
  const std::string unused = "the technology has a datapath " + blank.twin + " that is not used: ";
  const std::string parameters = names_in(blank.parameters);
  for (const Calibration& known : technology.datapaths) {
    if (known.twin != blank.twin) continue;
    if (names_in(known.parameters) != parameters) {
      return fmt::format("{}its parameters must be {}", unused, parameters);
    }
    if (known.parameters == blank.parameters && !same_circuit(known, blank)) {
      return fmt::format("{}its signals must be {}", unused, names_in(blank.signals));
    }
  }
  const std::size_t mark = blank.twin.find(kDigestMark);
  const auto is_of_its_module = [&](const Calibration& known) {
    return known.twin.starts_with(blank.twin.substr(0, mark + 1));
  };
  if (mark == std::string::npos || interpolate(technology, declaration) ||
      std::ranges::none_of(technology.datapaths, is_of_its_module))
    return std::nullopt;
  return fmt::format(
      "the technology has {} calibrated only with other sources or parameters, so it is estimated",
      declaration.name.substr(0, mark));
}

}  // namespace ringvp::platform
