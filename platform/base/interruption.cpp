#include "platform/base/interruption.h"

#include <poll.h>

#include <csignal>
#include <initializer_list>

#include "platform/base/input_error.h"

namespace ringvp::platform {
namespace {

volatile std::sig_atomic_t interruption = 0;

}  // namespace

void catch_interruptions() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interruption = 1; };
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // for nohup
  for (const int ignored : {SIGPIPE, SIGXFSZ}) std::signal(ignored, SIG_IGN);
}

bool interrupted() { return interruption != 0; }

void stop_if_interrupted() {
  if (interrupted()) throw InputError("interrupted");
}

bool wait_until_readable(int descriptor) {
  constexpr int kCheckMs = 200;
  pollfd input{descriptor, POLLIN, 0};
  while (!interrupted() && poll(&input, 1, kCheckMs) <= 0) {
  }
  return !interrupted();
}

}  // namespace ringvp::platform
