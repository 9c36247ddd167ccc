#include "platform/workflows/study/slurm.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/strings.h"

namespace ringvp::platform {
namespace {

constexpr int kCommandNotFound = 127;
constexpr std::size_t kDefaultArrayLimit = 1001;

struct Reply {
  int status = -1;
  std::string text;  // both streams
};

// The user's own filters, such as SQUEUE_PARTITION, would hide the study's job.
std::string unset_filters() {
  std::string commands;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    if (!variable.starts_with("SQUEUE_") && !variable.starts_with("SCANCEL_")) continue;
    commands += "command unset " + shell_quoted(variable.substr(0, variable.find('='))) + "; ";
  }
  return commands;
}

Reply ask(const std::vector<std::string>& words) {
  std::string command = unset_filters();
  for (const std::string& word : words) command += shell_quoted(word) + ' ';
  // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted
  std::FILE* pipe = popen((command + "2>&1 </dev/null").c_str(), "r");
  if (pipe == nullptr) return {};
  Reply reply;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) reply.text += static_cast<char>(c);
  const int status = pclose(pipe);
  if (WIFEXITED(status)) reply.status = WEXITSTATUS(status);
  return reply;
}

// The number after `name` and an equals sign.
std::size_t configured(const std::string& configuration, const char* name, std::size_t absent) {
  const std::size_t equals = configuration.find('=', configuration.find(name));
  if (equals == std::string::npos) return absent;
  return std::strtoul(configuration.c_str() + equals + 1, nullptr, 10);
}

// Slurm expands a % even in a folder's name, and cannot be given a backslash beside one.
std::string log_pattern(const std::string& folder) {
  if (folder.find('\\') != std::string::npos) return "/dev/null";
  std::string pattern;
  for (const char c : folder) pattern.append(c == '%' ? 2 : 1, c);
  return pattern + "/%j.log";
}

}  // namespace

SlurmArray::SlurmArray(std::string name) : name_(std::move(name)) { ask(about_my_jobs("scancel")); }

SlurmArray::~SlurmArray() {
  if (!released_) ask(about_my_jobs("scancel"));
}

std::size_t SlurmArray::most_tasks() {
  const std::string configuration = ask({"scontrol", "show", "config"}).text;
  const std::size_t size = configured(configuration, "MaxArraySize", kDefaultArrayLimit);
  const std::size_t tasks = configured(configuration, "max_array_tasks", size);
  return std::max<std::size_t>(1, std::min(size, tasks));
}

void SlurmArray::submit(const std::filesystem::path& script, std::size_t tasks,
                        const std::vector<std::string>& sbatch_arguments) {
  const std::filesystem::path path = std::filesystem::absolute(script);
  std::vector<std::string> words = {"sbatch", "--output=" + log_pattern(path.parent_path())};
  words.insert(words.end(), sbatch_arguments.begin(), sbatch_arguments.end());
  // One task needs no array, which some sites forbid.
  if (tasks != 1) words.push_back(fmt::format("--array=0-{}", tasks - 1));
  words.insert(words.end(), {"--parsable", "--job-name=" + name_, path});
  const Reply reply = ask(words);
  if (reply.status == kCommandNotFound) {
    throw InputError("--slurm needs Slurm's sbatch, which is not on the PATH");
  }
  // Among any warnings is a line "ID" or "ID;CLUSTER".
  std::istringstream lines(reply.text);
  for (std::string line; reply.status == 0 && std::getline(lines, line);) {
    const std::size_t end = std::strspn(line.c_str(), "0123456789");
    if (end == 0 || (end != line.size() && line[end] != ';')) continue;
    id_ = line.substr(0, end);
    cluster_ = line.substr(std::min(end + 1, line.size()));
  }
  if (id_.empty()) throw InputError("sbatch took no job: {}", trimmed(reply.text));
}

bool SlurmArray::may_be_running() const {
  std::vector<std::string> words = about_my_jobs("squeue");
  words.insert(words.end(), {"--all", "--noheader", "--format=job %F"});
  const Reply reply = ask(words);
  return reply.status != 0 || reply.text.find("job " + id_) != std::string::npos;
}

std::vector<std::string> SlurmArray::about_my_jobs(const char* program) const {
  std::vector<std::string> words = {program, "--name=" + name_, fmt::format("--user={}", getuid())};
  if (!cluster_.empty()) words.push_back("--clusters=" + cluster_);
  return words;
}

}  // namespace ringvp::platform
