#include "platform/workflows/reproduce/measures.h"

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <numbers>
#include <sstream>

#include "models/accelerators/multiplier/multiplier.h"
#include "platform/base/input_error.h"
#include "platform/base/process_pool.h"
#include "platform/base/progress.h"
#include "platform/results/html/row_cells.h"
#include "platform/results/records.h"
#include "platform/results/rows.h"
#include "platform/workflows/reproduce/fpga_cores.h"
#include "platform/workflows/reproduce/older_attacks.h"

namespace ringvp::platform {
namespace {

constexpr const char* kAcceptanceSamples = "200000";

// Equation (1) of Goettert et al., for the inputs c and delta: the s whose errors stay below delta.
double widest_s(models::Ring ring, double c, double delta) {
  const unsigned threshold = ring.q / 4;
  return std::sqrt(std::numbers::sqrt2 * std::numbers::pi / c * threshold /
                   std::sqrt(2 * ring.n * std::log(2 / delta)));
}

double multiplier_flops(const Design& design) {
  const auto multiplier = models::multiplier_kind(design.keys.word("multiplier.kind"))
                              .make(models::multiplier_config(design));
  double flops = 0;
  for (const traces::Signal& signal : multiplier->declaration().signals) {
    if (signal.kind == traces::SignalKind::flop) flops += signal.width * signal.copies;
  }
  return flops;
}

// The firmware's own sampler does the counting.
double acceptance(const Design& design, Workload workload) {
  workload.folder = std::filesystem::temp_directory_path() / "ringvp-XXXXXX";
  if (mkdtemp(workload.folder.data()) == nullptr)
    throw InputError("cannot make {}", workload.folder);
  workload.arguments = {"noise", kAcceptanceSamples, "noise.txt"};
  workload.activity = false;
  const auto run = [&](std::size_t) {
    Console console;
    Simulation(design, workload, console).run();
    return console.remembered();
  };
  std::string said;
  run_in_processes(1, 1, run, [&](std::size_t, const TaskResult& result) { said = result.text; });
  std::filesystem::remove_all(workload.folder);
  const auto count = [&](const std::string& label) {
    const std::size_t at = said.find(label);
    if (at == std::string::npos) throw InputError("the firmware counted no trials: {}", said);
    return std::stod(said.substr(at + label.size()));
  };
  return count("samples=") / count("trials=");
}

// An input takes the place of the design's sigma.
LweProblem problem_of(const Design& design, const PublishedFigure& figure) {
  return {design.ring.n, design.ring.q,
          figure.inputs.empty() ? models::distribution_of(design.noise).sigma() : figure.inputs[0]};
}

// Empty if the measure needs a row of `compare`.
std::optional<double> measure_design(const Design& design, const PublishedFigure& figure,
                                     const std::string& measure, const Workload& workload) {
  if (measure == "widest_s") return widest_s(design.ring, figure.inputs.at(0), figure.inputs.at(1));
  if (measure == "binomial_k") return models::binomial_k(design.noise.sigma);
  if (measure == "multiplier_flops") return multiplier_flops(design);
  if (measure == "acceptance") return acceptance(design, workload);
  if (measure == "table_addresses") {
    const models::Distribution noise = models::distribution_of(design.noise);
    return 1024 * noise.probabilities.at(std::lround(figure.inputs.at(0)) - noise.min);
  }
  if (measure == "nearest_planes_bits") return nearest_planes_bits(problem_of(design, figure));
  if (measure == "rerandomised_dual_bits")
    return rerandomised_dual_bits(problem_of(design, figure));
  if (!analysis_record({}).contains(measure)) return std::nullopt;
  return number_of(analysis_record(analyze(design)).at(measure));
}

// The papers count core cycles, so REGION.core_us, core_us_at_fmax, core_ops_per_s and
// core_kbit_per_s join a row's own fields.
double measure_row(const json::object& row, const std::string& measure) {
  if (row.at("status") != "ok") {
    throw InputError("{}: {}", row.at("name").as_string().c_str(),
                     row.at("reason").as_string().c_str());
  }
  const std::vector<Cell> cells = cells_of(row);
  const auto field = [&](const std::string& name) {
    if (const auto value = number_in(cells, name)) return *value;
    throw InputError("a row has no figure {}", name);
  };
  const auto core_us = [&] {
    return field(measure.substr(0, measure.find('.')) + ".core_cycles") / field("clock.mhz");
  };
  if (measure.ends_with(".core_us")) return core_us();
  if (measure.ends_with(".core_us_at_fmax"))
    return core_us() * field("clock.mhz") / field("fmax_mhz");
  if (measure.ends_with(".core_ops_per_s")) return 1e6 / core_us();
  if (measure.ends_with(".core_kbit_per_s")) return field("message_bits") * 1e3 / core_us();
  return field(measure);
}

// A figure's value is the product of its factors.
struct Factor {
  std::size_t figure;
  std::string design;
  std::string measure;
  bool divides;
};

std::vector<Factor> factors_of(const std::vector<PublishedFigure>& figures) {
  std::vector<Factor> factors;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    std::istringstream measures(figures[i].measure);
    for (std::string measure; std::getline(measures, measure, '*');) {
      factors.push_back({i, figures[i].design, measure, false});
      if (!figures[i].over.empty()) factors.push_back({i, figures[i].over, measure, true});
    }
  }
  return factors;
}

}  // namespace

std::vector<double> recompute(const std::vector<PublishedFigure>& figures, const Workload& workload,
                              unsigned jobs, bool quiet) {
  std::vector<double> values(figures.size());
  std::ranges::transform(figures, values.begin(), &PublishedFigure::times);
  const auto apply = [&](const Factor& factor, double measure) {
    values[factor.figure] *= factor.divides ? 1 / measure : measure;
  };

  std::map<std::string, DesignSource> sources;
  std::map<std::string, std::size_t> point_of_design;
  std::vector<Point> points;
  std::vector<std::vector<Factor>> waiting;  // for each point
  FpgaCores cores;
  for (const Factor& factor : factors_of(figures)) {
    const PublishedFigure& figure = figures[factor.figure];
    if (!sources.contains(factor.design)) sources[factor.design] = read_design(factor.design);
    const Design design = resolve(sources[factor.design], figure.settings);
    if (constexpr std::string_view kPrefix = "fpga."; factor.measure.starts_with(kPrefix)) {
      cores.ask(design, figure.without, [=](const json::object& resources) {
        apply(factor, *number_of(resources.at(factor.measure.substr(kPrefix.size()))));
      });
    } else if (const auto measure = measure_design(design, figure, factor.measure, workload)) {
      apply(factor, *measure);
    } else {
      const auto [point, fresh] = point_of_design.try_emplace(to_toml(design), points.size());
      if (fresh) points.push_back({&sources[factor.design], figure.settings});
      waiting.resize(points.size());
      waiting[point->second].push_back(factor);
    }
  }

  Progress progress("designs", points.size() + cores.size(), quiet);
  const bool complete = evaluate(
      points.size(), [&](std::size_t index) { return points[index]; }, workload, jobs,
      [&](std::size_t index, const json::object& row) {
        for (const Factor& factor : waiting[index]) apply(factor, measure_row(row, factor.measure));
        progress.advance();
      });
  if (!complete || !cores.map(jobs, progress)) throw InputError("interrupted");
  return values;
}

}  // namespace ringvp::platform
