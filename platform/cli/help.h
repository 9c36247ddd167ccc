#pragma once

#include <string>

#include "platform/cli/command.h"

// The table of commands, in each of its forms.
namespace ringvp::platform {

std::string general_help();
std::string help_for(const Command& command);
std::string manual_page();
std::string bash_completion();

// Words broken into lines of at most 100 columns, all but the first indented.
std::string wrapped(const std::string& text, std::size_t indent);

}  // namespace ringvp::platform
