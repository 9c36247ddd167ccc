#include "platform/cli/help.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "platform/base/table.h"
#include "platform/design/design.h"
#include "platform/design/keys.h"

namespace ringvp::platform {
namespace {

constexpr const char* kPurpose =
    "a virtual prototype of a RISC-V chip with lattice-cryptography accelerators";
constexpr const char* kStatuses =
    "0 for success, 1 when a check fails, 2 for bad input, 130 when interrupted. run passes on the "
    "firmware's status, and gives 124 at --max-cycles and 125 for an unhandled trap or a sleep "
    "that nothing can end.";

std::string form_of(const Option& option) {
  return "--" + option.name + (option.value.empty() ? "" : " " + option.value);
}

std::string help_of(const Option& option) {
  return option.help + (option.repeatable ? " Repeatable." : "");
}

std::string usage_of(const Command& command) {
  std::string usage = "ringvp " + command.name;
  for (const Option& option : command.options)
    usage += option.required ? " " + form_of(option) : "";
  if (!command.options.empty()) usage += " [OPTIONS]";
  return command.operands.empty() ? usage : usage + " " + command.operands;
}

std::string roff(const std::string& text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '\n' ? "\n\\&" : std::string{c};
  }
  return escaped + '\n';
}

}  // namespace

std::string general_help() {
  std::string text = fmt::format("ringvp: {}\n\nUsage: ringvp COMMAND [OPTIONS]\n\n", kPurpose);
  for (const Command& command : commands()) {
    text += fmt::format("  {:<11}{}", command.name, wrapped(command.summary, 13));
  }
  text += "\nExamples:\n";
  for (const Command& command : commands()) {
    if (!command.examples.empty()) text += "  " + command.examples[0] + '\n';
  }
  return text +
         "\n`ringvp COMMAND --help` describes a command, and `ringvp --version` this build.\n" +
         wrapped(std::string("Exit status: ") + kStatuses, 0);
}

std::string help_for(const Command& command) {
  constexpr std::size_t kIndent = 30;
  std::string text = fmt::format("Usage: {}\n\n{}", usage_of(command), wrapped(command.summary, 0));
  std::istringstream details(command.details);
  if (!command.details.empty()) text += '\n';
  for (std::string line; std::getline(details, line);) {
    text += line.starts_with(' ') ? line + '\n' : wrapped(line, 0);
  }
  if (!command.options.empty()) text += "\nOptions:\n";
  for (const Option& option : command.options) {
    std::string form = fmt::format("  {:<{}} ", form_of(option), kIndent - 3);
    if (form.size() > kIndent) form.replace(form.size() - 1, 1, '\n' + std::string(kIndent, ' '));
    text += form + wrapped(help_of(option), kIndent);
  }
  text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + '\n';
  return text;
}

std::string manual_page() {
  std::string page = fmt::format(
      ".TH RINGVP 1 \"\" \"ringvp {}\"\n.SH NAME\nringvp \\- {}\n.SH SYNOPSIS\n.B ringvp\n"
      ".I COMMAND\n[\\fIOPTIONS\\fR]\n.SH COMMANDS\n",
      version(), kPurpose);
  for (const Command& command : commands()) {
    page += ".SS " + roff(usage_of(command)) + roff(command.summary);
    if (!command.details.empty()) page += ".PP\n" + roff(command.details);
    for (const Option& option : command.options) {
      page += ".TP\n.B " + roff(form_of(option)) + roff(help_of(option));
    }
    page += ".PP\n.EX\n";
    for (const std::string& example : command.examples) page += roff(example);
    page += ".EE\n";
  }
  return page + ".SH EXIT STATUS\n" + roff(kStatuses);
}

std::string bash_completion() {
  std::string designs;
  for (const std::string& name : bundled_designs()) designs += name + ' ';
  std::string keys;
  for (const models::Key& key : design_keys()) keys += key.name + "= ";
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += command.name + ' ';
    std::string options = "--help ";
    for (const Option& option : command.options) {
      options += "--" + option.name + ' ';
      if (option.value.empty()) continue;
      std::string words = option.value.find('|') == std::string::npos ? "" : option.value;
      std::ranges::replace(words, '|', ' ');
      if (option.name == "design") words = "$designs";
      cases +=
          option.name == "set"
              ? fmt::format("    '{} --set') words=$keys; compopt -o nospace 2>/dev/null ;;\n",
                            command.name)
              : fmt::format("    '{} --{}') words=\"{}\" ;;\n", command.name, option.name, words);
    }
    cases += fmt::format(
        "    '{} '*) if [[ $word == -* ]]; then words=\"{}\"; else words=\"{}\"; fi ;;\n",
        command.name, options,
        command.operands.find("DESIGN") == std::string::npos ? "" : "$designs");
  }
  return fmt::format(R"(# shellcheck shell=bash
_ringvp() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words="{}--help --version"
  local designs="{}"
  local keys="{}"
  ((COMP_CWORD > 1)) && case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}    *) words="" ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _ringvp ringvp
)",
                     names, designs, keys, cases);
}

}  // namespace ringvp::platform
