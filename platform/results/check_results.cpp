#include "platform/results/check_results.h"

#include <fmt/format.h>

#include <cmath>

#include "platform/base/quoting.h"
#include "platform/base/table.h"
#include "platform/simulation/debug/disassemble.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kMostPartings = 20;
constexpr std::size_t kMostShownTransitions = 5;

void add_place(json::object& record, const std::optional<SourcePlace>& place) {
  const auto text = [](const std::string& name) {
    return name.empty() ? json::value(nullptr) : json::string(printable(name));
  };
  record["pc"] = place ? json::value(place->pc) : nullptr;
  record["function"] = text(place ? place->function : "");
  record["file"] = text(place ? place->file : "");
  record["line"] = place && place->line != 0 ? json::value(place->line) : nullptr;
}

json::value instruction_record(std::optional<LeakingWires::Executed> executed,
                               DebugInfo& debug_info) {
  if (!executed) return nullptr;
  json::object record{{"text", disassemble(executed->bits, executed->pc)}};
  add_place(record, debug_info.place_of(executed->pc));
  return record;
}

void add_transitions(CheckResult& result, const PowerVerdict& verdict, DebugInfo& debug_info) {
  const auto line_of = [&](const char* role, LeakingWires::Executed executed) {
    return fmt::format("  {:5}{:26} in {}", role, disassemble(executed.bits, executed.pc),
                       printable(debug_info.place_of(executed.pc).text()));
  };
  json::array& transitions = result.record["transitions"].emplace_array();
  for (const PowerVerdict::Transition& leak : verdict.transitions) {
    std::vector<std::string> names;
    for (const models::Wire wire : leak.wires) {
      const models::WireSpec& spec = models::kWires[index_of(wire)];
      names.push_back(
          fmt::format("{}.{}", spec.probe == models::CpuProbe::core ? "cpu" : "ram", spec.name));
    }
    transitions.push_back({{"wires", json::array(names.begin(), names.end())},
                           {"t", leak.t},
                           {"cycle", leak.cycle},
                           {"first", instruction_record(leak.first, debug_info)},
                           {"second", instruction_record(leak.second, debug_info)}});
    if (transitions.size() > kMostShownTransitions) continue;
    result.lines.push_back(fmt::format("in cycle {}, |t| is {:.2f} on {}", figure(leak.cycle),
                                       leak.t, fmt::join(names, ", ")));
    result.lines.push_back(leak.first ? line_of("from", *leak.first)
                                      : "  from no instruction of the region");
    result.lines.push_back(line_of("to", leak.second));
  }
  if (transitions.size() > kMostShownTransitions) result.lines.emplace_back("--json lists more");
}

// Adds lines for all calls but the innermost.
json::array callers(const SecretCheck::Backtrace& backtrace, const char* indent,
                    std::vector<std::string>& lines) {
  json::array record;
  for (const SourcePlace& place : backtrace) {
    if (!record.empty()) lines.push_back(indent + printable("called from " + place.text()));
    record.emplace_back(printable(place.text()));
  }
  return record;
}

}  // namespace

CheckResult timing_result(const traces::TimingTest::Verdict& verdict) {
  CheckResult result{verdict.leaks,
                     {{"t", verdict.t},
                      {"threshold", verdict.threshold},
                      {"distance", verdict.distance},
                      {"distance_threshold", verdict.distance_threshold}}};
  json::array& groups = result.record["groups"].emplace_array();
  for (const auto& [moments, least, most] : verdict.groups) {
    result.lines.push_back(fmt::format("group {} takes {} cycles", groups.size(),
                                       least == most
                                           ? figure(least)
                                           : fmt::format("{} to {}, on average {},", figure(least),
                                                         figure(most), figure(moments.mean))));
    groups.push_back({{"count", static_cast<std::uint64_t>(moments.count)},
                      {"cycles", moments.mean},
                      {"min_cycles", least},
                      {"max_cycles", most}});
  }
  const auto& [first, second] = verdict.groups;
  const std::string executions = figure(first.moments.count + second.moments.count);
  if (!verdict.has_enough) {
    result.doubt = fmt::format(
        "{} executions are too few to show a difference of distributions; raise --count",
        executions);
  }
  if (first.min_cycles == second.max_cycles && first.max_cycles == second.min_cycles) {
    result.lines = {
        fmt::format("all {} executions take {} cycles", executions, figure(first.min_cycles))};
    return result;
  }
  result.lines.push_back(
      fmt::format("over {} executions, |t| is {:.2f} against {:.2f}; the distributions are {:.3f} "
                  "apart against {:.3f}",
                  executions, std::abs(verdict.t), verdict.threshold, verdict.distance,
                  verdict.distance_threshold));
  return result;
}

CheckResult flow_result(const traces::FlowTest& flow, std::uint64_t executions, GroupSizes groups,
                        DebugInfo& debug_info) {
  std::vector<traces::FlowTest::Parting> partings = flow.partings();
  CheckResult result{!partings.empty(),
                     {{"instructions", flow.instructions()}, {"differing", flow.differing()}}};
  add_place(result.record,
            partings.empty() ? std::nullopt : std::optional(debug_info.place_of(partings[0].pc)));
  result.lines.push_back(
      partings.empty()
          ? fmt::format(
                "all {} executions follow the same {} instructions and their data addresses",
                figure(executions), figure(flow.instructions()))
          : fmt::format("{} executions part from the first", figure(flow.differing())));
  if (groups[0] == executions)
    result.doubt = "every execution is in group 0, whose secret is fixed; raise --count";
  json::array& places = result.record["places"].emplace_array();
  for (const auto& [pc, kind, instruction, parted] : partings) {
    if (places.size() == kMostPartings) {
      result.lines.push_back(fmt::format("and at {} more places", partings.size() - kMostPartings));
      break;
    }
    const bool branch = kind == traces::FlowTest::Parting::Kind::branch;
    json::object place{{"kind", branch ? "branch" : "address"},
                       {"instruction", instruction},
                       {"executions", parted}};
    add_place(place, debug_info.place_of(pc));
    places.push_back(std::move(place));
    std::string where;
    for (const SourcePlace& call : debug_info.places_of(pc)) {
      where += (where.empty() ? "" : ", inlined in ") + printable(call.text());
    }
    result.lines.push_back(fmt::format("{} at {} in {}", figure(parted),
                                       branch ? "a branch" : "a data address", where));
  }
  return result;
}

CheckResult power_result(const PowerVerdict& verdict, const Acquisition::Tally& tally,
                         GroupSizes groups, DebugInfo& debug_info) {
  // A word that is 0 in one group and random in the other moves its toggles' mean by so many
  // deviations, with nothing to hide it.
  constexpr double kBareWord = 8;
  const double least_effect = verdict.threshold * std::sqrt(1.0 / static_cast<double>(groups[0]) +
                                                            1.0 / static_cast<double>(groups[1]));
  const bool leaks = !verdict.sources.empty();
  const auto place_of = [&](std::optional<std::uint32_t> pc) {
    return pc ? std::optional(debug_info.place_of(*pc)) : std::nullopt;
  };
  CheckResult result{leaks,
                     {{"samples", tally.samples},
                      {"max_t", verdict.max_t},
                      {"max_t_cycle", verdict.max_t_cycle},
                      {"threshold", verdict.threshold},
                      {"least_effect", least_effect},
                      {"component", leaks ? json::value(verdict.sources[0].component) : nullptr},
                      {"padded", tally.padded},
                      {"overruns", tally.overruns},
                      {"clipped", tally.clipped}}};
  add_place(result.record, place_of(leaks ? verdict.sources[0].pc : std::nullopt));
  result.lines.push_back(fmt::format(
      "|t| reaches {:.2f} in cycle {}, against a threshold of {:.2f} for {} samples", verdict.max_t,
      figure(verdict.max_t_cycle), verdict.threshold, figure(tally.samples)));
  if (tally.padded + tally.overruns + tally.clipped != 0) {
    result.lines.push_back(
        fmt::format("{} traces are padded with zeros and {} cut; {} samples are clipped",
                    figure(tally.padded), figure(tally.overruns), figure(tally.clipped)));
  }
  if (leaks && tally.padded + tally.overruns != 0)
    result.lines.emplace_back("that alone can look like a leak anywhere, so mend the timing first");
  if (!leaks) {
    result.lines.push_back(
        fmt::format("{} executions would show a difference of {:.2g} standard deviations",
                    figure(tally.count), least_effect));
  }
  if (least_effect > kBareWord) {
    result.doubt = fmt::format("{} executions are too few to show even a bare word; raise --count",
                               figure(tally.count));
  }
  json::object& components = result.record["components"].emplace_object();
  for (const auto& [component, samples, max_t, cycle, pc] : verdict.sources) {
    json::object record{{"leaking_samples", samples}, {"max_t", max_t}, {"max_t_cycle", cycle}};
    add_place(record, place_of(pc));
    components[component] = std::move(record);
    result.lines.push_back(fmt::format("{} leaks in {}, with |t| up to {:.2f} in cycle {}{}",
                                       component, counted(samples, "sample"), max_t, figure(cycle),
                                       pc ? ", in " + printable(place_of(pc)->text()) : ""));
  }
  add_transitions(result, verdict, debug_info);
  return result;
}

CheckResult secrets_result(const SecretCheck& check, const std::string& extent) {
  using Kind = models::SecretUse::Kind;
  CheckResult result{!check.leaks().empty()};
  result.lines.push_back(
      result.leaks
          ? fmt::format("a secret steers {}{} in {}",
                        check.leaks().size() == SecretCheck::kMostLeaks ? "at least " : "",
                        counted(check.leaks().size(), "place"), extent)
          : fmt::format("no branch, address or division in {} depends on a secret", extent));
  if (!check.had_a_secret())
    result.doubt = "firmware marked no secret; mark one with ringvp_secret, from <ringvp/secret.h>";
  if (check.missed_a_secret()) result.doubt = "the mark of a secret was ignored; see the warning";
  json::array& places = result.record["places"].emplace_array();
  bool divides = false;
  for (const auto& [kind, part, backtrace, marked, count] : check.leaks()) {
    const char* name = kind == Kind::branch    ? "branch"
                       : kind == Kind::address ? "address"
                                               : "division";
    divides |= kind == Kind::division;
    json::object place{{"kind", name},
                       {"part", part.empty() ? json::value(nullptr) : json::string(part)},
                       {"count", count}};
    add_place(place, backtrace[0]);
    result.lines.push_back(
        fmt::format("{}{} in {}, {}", name, part.empty() ? "" : " by " + part + ",",
                    printable(backtrace[0].text()), count == 1 ? "once" : counted(count, "time")));
    place["backtrace"] = callers(backtrace, "  ", result.lines);
    json::object origin;
    add_place(origin, marked[0]);
    result.lines.push_back("  the secret was marked in " + printable(marked[0].text()));
    origin["backtrace"] = callers(marked, "    ", result.lines);
    place["marked"] = std::move(origin);
    places.push_back(std::move(place));
  }
  if (divides) {
    result.lines.emplace_back(
        "other cores leak a division's time; this one does not, unless the divisor is 0");
  }
  return result;
}

}  // namespace ringvp::platform
