#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace ringvp::platform {

struct TaskResult {
  bool succeeded;
  std::string text;  // what the task returned, or else why it did not
};

// The cores that this process may use.
unsigned available_cores();

// Runs each of `count` tasks in a process of its own, `jobs` at a time, and hands over each
// result as it comes. Returns false if interrupted; tasks then under way are dropped.
bool run_in_processes(std::size_t count, unsigned jobs,
                      const std::function<std::string(std::size_t index)>& task,
                      const std::function<void(std::size_t index, const TaskResult&)>& finished);

}  // namespace ringvp::platform
