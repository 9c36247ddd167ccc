#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ringvp::platform {

// One job array, through Slurm's own commands. Destroying it cancels what is left of it.
class SlurmArray {
 public:
  // Jobs of this name that a killed study left behind are cancelled.
  explicit SlurmArray(std::string name);
  SlurmArray(const SlurmArray&) = delete;
  SlurmArray& operator=(const SlurmArray&) = delete;
  ~SlurmArray();

  // The most tasks that the site allows in an array: at least 1.
  static std::size_t most_tasks();

  // The tasks log beside the script. Throws InputError with sbatch's own complaint.
  void submit(const std::filesystem::path& script, std::size_t tasks,
              const std::vector<std::string>& sbatch_arguments);
  [[nodiscard]] const std::string& id() const { return id_; }
  // Lets tasks that have done their work end by themselves.
  void release() { released_ = true; }
  // A controller that does not answer may still have the job.
  [[nodiscard]] bool may_be_running() const;

 private:
  [[nodiscard]] std::vector<std::string> about_my_jobs(const char* program) const;

  std::string name_;
  std::string id_;
  std::string cluster_;
  bool released_ = false;
};

}  // namespace ringvp::platform
