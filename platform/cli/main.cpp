#include <fcntl.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "platform/base/input_error.h"
#include "platform/base/interruption.h"
#include "platform/base/suggestions.h"
#include "platform/cli/help.h"
#include "platform/cli/shared_options.h"

namespace sc_core {
extern "C" int sc_elab_and_sim(int argc, char** argv);
}

namespace ringvp::platform {
namespace {

constexpr int kBadInputStatus = 2;

const Command& find_command(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  if (name.starts_with('-')) {
    throw InputError("options such as {} go after the command; only --help and --version need none",
                     name);
  }
  throw InputError("unknown command '{}'; the nearest is {} (`ringvp --help` lists all)", name,
                   nearest(name, names));
}

// Or the first file to be opened would take the place of a closed one.
void open_standard_streams() {
  for (int stream = 0; stream < 3; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

// What the program says of itself. Empty if that is not what is asked.
std::string description(const std::vector<std::string>& words) {
  if (words[0] == "--version") return fmt::format("ringvp {}\n", version());
  // The build asks for these two, and installs them.
  if (words[0] == "--manual-page") return manual_page();
  if (words[0] == "--bash-completion") return bash_completion();
  if (words[0] == "help" || asks_for_help(words[0])) {
    return words.size() == 1 ? general_help() : help_for(find_command(words[1]));
  }
  const bool helps = std::any_of(words.begin(), std::ranges::find(words, "--"), asks_for_help);
  return helps ? help_for(find_command(words[0])) : "";
}

int dispatch(const std::vector<std::string>& words) {
  if (words.empty()) throw InputError("no command was given\n\n{}", general_help());
  if (const std::string text = description(words); !text.empty()) {
    print(text);
    return 0;
  }
  const Command& command = find_command(words[0]);
  return command.run(parse_arguments(command, {words.begin() + 1, words.end()}));
}

}  // namespace

const char* version() { return RINGVP_VERSION; }

}  // namespace ringvp::platform

extern "C" int sc_main(int argc, char** argv) {
  using namespace ringvp::platform;
  open_standard_streams();
  catch_interruptions();
  try {
    return dispatch({argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    print_message("out of memory");
  } catch (const std::exception& error) {
    print_message(interrupted() ? "interrupted" : error.what());
  }
  return interrupted() ? kInterruptedStatus : kBadInputStatus;
}

int main(int argc, char** argv) {
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
  return sc_core::sc_elab_and_sim(argc, argv);
}
