#include "platform/base/process_pool.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <list>
#include <vector>

#include "platform/base/input_error.h"
#include "platform/base/interruption.h"
#include "platform/base/protected_files.h"

namespace ringvp::platform {
namespace {

// Never leaves through destructors or exit handlers, which belong to the parent.
[[noreturn]] void serve_task(int pipe, pid_t parent, const std::function<std::string()>& task) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  // The parent alone decides what an interruption means, so no half-run result is kept.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
  // A study reads every file that its arguments name, and firmware may be about to write one.
  forget_inputs();
  std::string text;
  int status = 0;
  try {
    text = task();
  } catch (const std::exception& error) {
    text = error.what();
    status = 1;
  }
  std::FILE* stream = fdopen(pipe, "w");
  const bool written = stream != nullptr &&
                       std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
                       std::fclose(stream) == 0;
  _exit(written ? status : 1);
}

class Worker {
 public:
  Worker(std::size_t index, const std::function<std::string()>& task) : index_(index) {
    std::array<int, 2> ends{};
    const pid_t parent = getpid();
    process_ = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (process_ < 0) {
      throw InputError("cannot start a process: {}; try fewer --jobs", std::strerror(errno));
    }
    if (process_ == 0) serve_task(ends[1], parent, task);
    close(ends[1]);
    pipe_ = ends[0];
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    close(pipe_);
    if (process_ > 0 && kill(process_, SIGKILL) == 0) reap();
  }

  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] int pipe() const { return pipe_; }

  // Returns false at the end of the process's output.
  bool receive() {
    std::array<char, 65536> bytes;
    const ssize_t count = read(pipe_, bytes.data(), bytes.size());
    if (count > 0) text_.append(bytes.data(), count);
    return count > 0 || (count < 0 && errno == EINTR);
  }
  TaskResult result() {
    const int status = reap();
    if (WIFSIGNALED(status)) {
      return {false,
              fmt::format("the simulator was ended by a signal: {}", strsignal(WTERMSIG(status)))};
    }
    return {status == 0, text_};
  }

 private:
  int reap() {
    int status = 0;
    while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    process_ = 0;
    return status;
  }

  std::size_t index_;
  pid_t process_ = 0;
  int pipe_ = -1;
  std::string text_;
};

}  // namespace

unsigned available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

bool run_in_processes(std::size_t count, unsigned jobs,
                      const std::function<std::string(std::size_t)>& task,
                      const std::function<void(std::size_t, const TaskResult&)>& finished) {
  constexpr int kInterruptionCheckMs = 200;
  std::list<Worker> workers;
  for (std::size_t next = 0; next < count || !workers.empty();) {
    if (interrupted()) return false;
    for (; next < count && workers.size() < jobs; ++next) {
      workers.emplace_back(next, [&] { return task(next); });
    }
    std::vector<pollfd> pipes;
    pipes.reserve(workers.size());
    for (const Worker& worker : workers) pipes.push_back({worker.pipe(), POLLIN, 0});
    if (poll(pipes.data(), pipes.size(), kInterruptionCheckMs) <= 0) continue;
    auto worker = workers.begin();
    for (const pollfd& pipe : pipes) {
      if (pipe.revents == 0 || worker->receive()) {
        ++worker;
        continue;
      }
      const TaskResult result = worker->result();
      if (interrupted()) return false;
      finished(worker->index(), result);
      worker = workers.erase(worker);
    }
  }
  return true;
}

}  // namespace ringvp::platform
