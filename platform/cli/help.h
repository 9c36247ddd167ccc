#pragma once

#include <string>

#include "platform/cli/command.h"

// The table of commands, in each of its forms.
namespace ringvp::platform {

std::string general_help();
std::string help_for(const Command& command);
std::string manual_page();
std::string bash_completion();

}  // namespace ringvp::platform
