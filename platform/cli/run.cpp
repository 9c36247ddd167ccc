#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>

#include "platform/base/input_error.h"
#include "platform/cli/run_summary.h"
#include "platform/cli/run_traces.h"
#include "platform/cli/shared_options.h"
#include "platform/design/design_file.h"
#include "platform/results/records.h"
#include "platform/simulation/debug/coverage.h"
#include "platform/simulation/debug/gdb_server.h"
#include "platform/simulation/debug/log.h"
#include "platform/simulation/debug/profile_text.h"
#include "platform/simulation/debug/script_server.h"
#include "platform/simulation/host/function_names.h"
#include "platform/simulation/host/loopback_port.h"

namespace ringvp::platform {
namespace {

constexpr unsigned kHighestPort = 65535;

std::string firmware_named(const std::string& word) {
  if (word.find_first_of("./@") != std::string::npos || access(word.c_str(), F_OK) == 0)
    return word;
  if (std::string example = locate_firmware(word); !example.empty()) return example;
  throw InputError("there is no ELF file '{}'; the firmware's arguments go after --", word);
}

// No error, since firmware may compose a name as it runs; but a campaign would never end.
void doubt_until(Simulation& simulation) {
  const std::optional<Until>& until = simulation.workload().until;
  const Program& program = simulation.program();
  if (!until || program.holds_text(until->region) ||
      find_function(simulation.debug_info(), until->region).exists()) {
    return;
  }
  print_message(fmt::format("--until: {} seems to have no marker or function '{}'", program.path(),
                            until->region));
}

Workload run_workload(const Arguments& arguments) {
  Workload workload = workload_from(arguments);
  if (!arguments.operands.empty()) workload.firmware = firmware_named(arguments.operands[0]);
  workload.regions = arguments.all("region");
  if (arguments.has("until")) workload.until = parse_until(arguments.text("until"));
  workload.until_output = arguments.text("until-output");
  if (arguments.has("uart")) workload.uart_port = arguments.whole("uart", 0, 0, kHighestPort);
  workload.activity = arguments.text("activity") != "off";
  workload.quantum = arguments.whole("quantum", workload.quantum, 1, 1ULL << 32);
  return workload;
}

int run_firmware(const Arguments& arguments) {
  Results results(arguments);
  const std::optional<Duty> duty = duty_from(arguments);
  Console console(arguments.text("json") == "-" ? stderr : stdout, arguments.has("live-input"));
  Simulation simulation(design_from(arguments), run_workload(arguments), console);
  Messages messages;
  simulation.add(messages);
  std::optional<Log> log;
  if (const std::vector<std::string> kinds = arguments.all("log"); !kinds.empty()) {
    log.emplace(simulation, std::ranges::count(kinds, "instructions") != 0,
                std::ranges::count(kinds, "bus") != 0);
  }
  std::optional<OutputFile> profile_file;
  std::optional<Profile> profile;
  if (arguments.has("profile")) {
    profile_file.emplace(arguments.text("profile"));
    profile.emplace(simulation);
  }
  std::optional<OutputFile> coverage_file;
  std::optional<Coverage> coverage;
  if (arguments.has("coverage")) {
    coverage_file.emplace(arguments.text("coverage"));
    coverage.emplace(simulation);
  }
  RunTraces traces(simulation, arguments);
  doubt_until(simulation);
  std::optional<GdbServer> debugger;
  if (arguments.has("gdb")) {
    LoopbackPort port(arguments.whole("gdb", 0, 0, kHighestPort), "--gdb", "GDB");
    debugger.emplace(simulation, port.accept());
  }
  std::optional<ScriptServer> script;
  if (arguments.has("worker"))
    script.emplace(simulation, console, static_cast<int>(arguments.whole("worker", 0, 3, INT_MAX)));

  const Outcome outcome = simulation.run();
  json::object report = run_record(simulation, outcome);
  if (duty) add_average_power(report, *duty);
  std::string summary = run_summary(report) + traces.summary();
  if (profile) summary += '\n' + top_functions(*profile, simulation);
  if (coverage) summary += '\n' + coverage->summary();
  if (!arguments.has("quiet")) std::fputs(summary.c_str(), stderr);
  results.publish("", json_report(report));
  if (profile) deliver(*profile_file, callgrind_text(*profile, simulation));
  if (coverage) deliver(*coverage_file, coverage->lcov_text());
  traces.commit(outcome);
  const bool strict_failure = arguments.has("strict") && !outcome.warnings.empty();
  if (outcome.exit.status() != 0 || !strict_failure) return outcome.exit.status();
  print_message("the run fails for its warnings (--strict)");
  return 1;
}

}  // namespace

Command run_command() {
  return {
      "run",
      "[FILE] [-- ARGS]",
      "Run firmware (default: the bundled one) on a design.",
      "FILE is an ELF file, Intel .hex, or a .bin, which goes to the start of RAM unless it is "
      "given as FILE@ADDRESS. `node` and `shell` are examples of the SDK. "
      "Standard output carries the firmware's output and nothing else; the summary goes to "
      "standard error. `ringvp run -- help` lists the bundled firmware's verbs.",
      {
          shared_option("design"),
          shared_option("set"),
          shared_option("load"),
          shared_option("seed"),
          shared_option("max-cycles"),
          shared_option("dir"),
          {"region", "FUNCTION", "Measure each call of a function as a region.", true},
          {"until", "REGION[:N]", "Stop, with success, after the region's Nth execution."},
          {"until-output", "TEXT", "Stop, with success, when the firmware has printed this."},
          {"live-input", "",
           "Let the chip run on while the UART has no input. The run is then not repeatable."},
          {"uart", "PORT", "Put the UART on this loopback port, live; 0 picks a free one."},
          {"activity", "on|off", "Whether toggles and energy are counted (default: on)."},
          shared_option("period-s"),
          shared_option("battery-mwh"),
          trace_option("trace"),
          trace_option("trace-region"),
          trace_option("components"),
          trace_option("window"),
          {"profile", "FILE",
           "Write cycles and energy by function and line, in callgrind's format."},
          {"coverage", "FILE", "Write how often each line and function ran, in lcov's format."},
          {"log", "instructions|bus", "Log each of these on standard error.", true},
          {"gdb", "PORT", "Wait for GDB on this loopback port; 0 picks a free one."},
          {"worker", "SOCKET", "For the Python package alone: serve a Chip on this descriptor."},
          {"strict", "", "Fail the run if there is a warning."},
          shared_option("engine"),
          {"quantum", "CYCLES", "How far the CPU may run ahead. No result depends on it."},
          shared_option("json"),
          shared_option("quiet"),
      },
      {"ringvp run --design approx-3", "ringvp run -- keygen public.txt secret.txt",
       "ringvp run firmware.elf --region my_function --json report.json"},
      run_firmware};
}

}  // namespace ringvp::platform
