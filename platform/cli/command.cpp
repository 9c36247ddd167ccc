#include "platform/cli/command.h"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <cmath>
#include <cstdlib>

#include "platform/base/input_error.h"
#include "platform/base/strings.h"
#include "platform/base/suggestions.h"

namespace ringvp::platform {
namespace {

namespace po = boost::program_options;

// Long doubles hold every 64-bit number exactly.
std::optional<long double> parse_number(std::string text) {
  std::erase(text, '_');
  char* end = nullptr;
  const long double number = std::strtold(text.c_str(), &end);
  return !text.empty() && *end == 0 ? std::optional(number) : std::nullopt;
}

std::vector<po::option> tokenise(const Command& command, const std::vector<std::string>& words) {
  po::options_description known;
  std::vector<std::string> names = {"--help"};
  for (const Option& option : command.options) {
    known.add_options()(option.name.c_str(), new po::untyped_value(option.value.empty()));
    names.push_back("--" + option.name);
  }
  try {
    return po::command_line_parser(words)
        .options(known)
        .style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    const std::string name = error.get_option_name();
    throw InputError("{} has no option {}; the nearest is {}", command.name, name,
                     nearest(name.substr(0, name.find('=')), names));
  } catch (const po::error& error) {
    throw InputError("{}", error.what());
  }
}

std::string checked_value(const Option& option, const std::string& value) {
  if (option.value.empty()) return value;
  if (value.empty() || value.starts_with("--")) {
    throw InputError("--{} needs a value: {}", option.name, option.value);
  }
  if (option.value.find('|') == std::string::npos) return value;
  std::vector<std::string> choices;
  boost::split(choices, option.value, boost::is_any_of("|"));
  if (std::ranges::find(choices, lower_case(value)) == choices.end()) {
    throw InputError("--{} cannot be '{}'; it takes {}", option.name, value, alternatives(choices));
  }
  return lower_case(value);
}

void check_operands(const Command& command, const Arguments& arguments) {
  const std::string& form = command.operands;
  const bool takes_firmware = form.find("-- ARGS") != std::string::npos;
  const std::size_t most = form.empty() || form == "[-- ARGS]"     ? 0
                           : form.find("...") == std::string::npos ? 1
                                                                   : SIZE_MAX;
  if (arguments.operands.size() > most) {
    throw InputError("unexpected argument '{}'; {}", arguments.operands[most],
                     takes_firmware ? "the firmware's arguments go after --"
                                    : fmt::format("see `ringvp {} --help`", command.name));
  }
  if (!form.empty() && form[0] != '[' && arguments.operands.empty()) {
    throw InputError("{0} needs {1}; see `ringvp {0} --help`", command.name, form);
  }
  for (const Option& option : command.options) {
    if (option.required && !arguments.has(option.name)) {
      throw InputError("{} needs --{} {}", command.name, option.name, option.value);
    }
  }
}

}  // namespace

Arguments parse_arguments(const Command& command, std::vector<std::string> words) {
  Arguments arguments;
  const auto separator = std::ranges::find(words, "--");
  if (separator != words.end() && command.operands.find("-- ARGS") != std::string::npos) {
    arguments.for_firmware.assign(separator + 1, words.end());
    words.erase(separator, words.end());
  }
  std::vector<std::string>* further_words = &arguments.operands;
  for (const po::option& given : tokenise(command, words)) {
    const std::string value = given.value.empty() ? "" : given.value[0];
    if (given.string_key.empty()) {
      further_words->push_back(value);
      continue;
    }
    const Option& option = *std::ranges::find(command.options, given.string_key, &Option::name);
    if (arguments.has(option.name) && !option.repeatable && !option.value.empty()) {
      throw InputError("--{} is given twice", option.name);
    }
    arguments.options[option.name].push_back(checked_value(option, value));
    further_words =
        option.value.ends_with("...") ? &arguments.options[option.name] : &arguments.operands;
  }
  check_operands(command, arguments);
  return arguments;
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? options.at(name) : std::vector<std::string>();
}

std::string Arguments::text(const std::string& name, const std::string& absent) const {
  return has(name) ? options.at(name).back() : absent;
}

std::uint64_t Arguments::whole(const std::string& name, std::uint64_t absent, std::uint64_t min,
                               std::uint64_t max) const {
  if (!has(name)) return absent;
  const std::optional<long double> number = parse_number(text(name));
  if (!number || !(*number >= min && *number <= max) || *number != std::floor(*number)) {
    throw InputError("--{} cannot be '{}'; it takes a whole number from {} to {}", name, text(name),
                     min, max);
  }
  return static_cast<std::uint64_t>(*number);
}

double Arguments::real(const std::string& name, double absent, double min, double max) const {
  if (!has(name)) return absent;
  const std::optional<long double> number = parse_number(text(name));
  if (!number || !(*number >= min && *number <= max)) {
    throw InputError("--{} cannot be '{}'; it takes a number from {} to {}", name, text(name), min,
                     max);
  }
  return static_cast<double>(*number);
}

}  // namespace ringvp::platform
