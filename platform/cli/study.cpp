#include <array>
#include <fstream>

#include "platform/base/input_error.h"
#include "platform/base/interruption.h"
#include "platform/cli/shared_options.h"
#include "platform/workflows/study/cluster_run.h"
#include "platform/workflows/study/findings.h"

namespace ringvp::platform {
namespace {

// What a Slurm job runs to see the same points.
std::vector<std::string> command_for_jobs(const Arguments& arguments) {
  std::vector<std::string> words = {std::filesystem::read_symlink("/proc/self/exe"), "study",
                                    arguments.operands[0]};
  for (const std::string option : {"out", "set", "seed", "max-cycles", "dir"}) {
    for (const std::string& value : arguments.all(option)) {
      words.insert(words.end(), {"--" + option, value});
    }
  }
  return words;
}

// Results can be larger than memory, so they are copied in pieces.
void copy_results(const std::filesystem::path& path, OutputFile& copy) {
  std::ifstream file(path, std::ios::binary);
  std::array<char, 65536> bytes{};
  while (file.read(bytes.data(), bytes.size()).gcount() != 0) {
    copy.write({bytes.data(), static_cast<std::size_t>(file.gcount())});
  }
  if (!file.eof()) throw InputError("cannot read {}", path.string());
  copy.commit();
}

std::string points_of(const Study& study) {
  return fmt::format("{} point{}", study.points(), study.points() == 1 ? "" : "s");
}

void report_plan(const StudyRun& run, const std::vector<std::size_t>& invalid,
                 const Arguments& arguments) {
  const Study& study = run.study();
  std::string text =
      fmt::format("{}: {}, {} invalid", study.name, points_of(study), invalid.size());
  if (!invalid.empty()) {
    text += fmt::format(", such as: {}", run.row(invalid[0]).at("reason").as_string().c_str());
  }
  Results(arguments).publish(
      text + '\n', json_report({{"points", study.points()}, {"invalid", invalid.size()}}));
}

void carry_out(StudyRun& run, const Arguments& arguments) {
  const unsigned jobs = jobs_from(arguments);
  const bool quiet = arguments.has("quiet");
  const StudyFolder folder(arguments.text("out"));
  std::optional<OutputFile> json;
  if (arguments.has("json")) json.emplace(arguments.text("json"));

  const std::vector<Task> tasks = run.missing();
  if (arguments.has("slurm")) {
    simulate_on_slurm(run, tasks, folder, command_for_jobs(arguments), arguments.for_firmware,
                      quiet);
  } else {
    run.simulate(tasks, jobs, quiet);
  }
  run.journal().refresh();
  Findings findings(run);
  findings.write(folder.scratch());
  folder.publish();

  if (json) copy_results(folder.path() / StudyFolder::kResults[0], *json);
  if (json && json->path() == "-") return;
  print(fmt::format("{}: {}, {} simulated in this run\n{}", run.study().name,
                    points_of(run.study()), tasks.size(), findings.summary()));
  if (!quiet) {
    print(fmt::format("\nSee {}, with results.json and results.csv beside it.\n",
                      (folder.path() / StudyFolder::kResults[2]).string()));
  }
}

int study(const Arguments& arguments) {
  if (!arguments.has("slurm") && !arguments.for_firmware.empty()) {
    throw InputError(
        "the words after -- go to sbatch, so they need --slurm; firmware takes `args` "
        "in the study file");
  }
  Workload workload = workload_from(arguments);
  workload.arguments.clear();
  const Study study = read_study(arguments.operands[0], settings_from(arguments), workload);
  if (!arguments.has("out") && !arguments.has("dry-run")) throw InputError("study needs --out DIR");
  StudyRun run(study, StudyFolder::journal_in(arguments.text("out")));
  if (const auto batch = batch_of_this_job(study)) {
    run.simulate(*batch, jobs_from(arguments), true);
    return 0;
  }

  const std::vector<std::size_t> invalid = run.plan();
  if (arguments.has("dry-run")) {
    report_plan(run, invalid, arguments);
    return 0;
  }
  try {
    carry_out(run, arguments);
  } catch (const InputError&) {
    if (!interrupted()) throw;
    print_message("interrupted. Finished points are kept: the same command resumes");
    return kInterruptedStatus;
  }
  return 0;
}

}  // namespace

Command study_command() {
  return {"study",
          "FILE [-- ARGS]",
          "Simulate every point of a design space, and find the best trade-offs.",
          "FILE is a TOML study file, or a shipped study: approximation, both-standards, "
          "code-or-ring, lanes, ml-kem-blocks, rotations-or-keccak or sensor-node. Finished points "
          "are kept in DIR, so the same command resumes, and a wider sweep simulates only its new "
          "points. ARGS go to sbatch.",
          {{"out", "DIR", "The folder for results.json, results.csv and report.html."},
           {"dry-run", "", "Only check the file and count its points."},
           {"slurm", "", "Simulate in a Slurm job array, and wait for it."},
           shared_option("set"),
           shared_option("seed"),
           shared_option("jobs"),
           shared_option("max-cycles"),
           shared_option("dir"),
           shared_option("json"),
           shared_option("quiet")},
          {"ringvp study lanes --out lanes", "ringvp study mine.toml --dry-run",
           "ringvp study mine.toml --out mine --slurm -- --partition=short --time=10"},
          study};
}

}  // namespace ringvp::platform
