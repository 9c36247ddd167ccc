#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ringvp::platform {

struct Option {
  std::string name;   // without the dashes
  std::string value;  // such as FILE, FILE... or on|off; empty for a switch
  std::string help;
  bool repeatable = false;
  bool required = false;
};

// A command line that fits its command. The getters throw InputError for a bad value.
struct Arguments {
  std::map<std::string, std::vector<std::string>> options;
  std::vector<std::string> operands;
  std::vector<std::string> for_firmware;  // after --

  [[nodiscard]] bool has(const std::string& name) const { return options.contains(name); }
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
  // Where the option's value is a list such as on|off, the result is one of it, in lower case.
  [[nodiscard]] std::string text(const std::string& name, const std::string& absent = "") const;
  // Takes 1e6, 1_000_000 and 0x10 too.
  [[nodiscard]] std::uint64_t whole(const std::string& name, std::uint64_t absent,
                                    std::uint64_t min = 0, std::uint64_t max = ~0ULL) const;
  [[nodiscard]] double real(const std::string& name, double absent, double min, double max) const;
};

// The one description of a command: parsing, help, completion and the manual page come from it.
struct Command {
  std::string name;
  std::string operands;  // such as "[ELF] [-- ARGS]", "FILE" or "[DESIGN...]"
  std::string summary;
  std::string details;
  std::vector<Option> options;
  std::vector<std::string> examples;
  int (*run)(const Arguments&);  // returns the exit status
};

const std::vector<Command>& commands();
const char* version();

// The words after the command's name. Throws InputError.
Arguments parse_arguments(const Command& command, std::vector<std::string> words);

}  // namespace ringvp::platform
