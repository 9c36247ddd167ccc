#pragma once

#include <boost/property_tree/ptree.hpp>
#include <string>
#include <vector>

#include "platform/base/tool_folder.h"

// Older releases of Verilator write their syntax tree as XML, and newer ones only as JSON.
namespace ringvp::platform {

// It has the shape and the words of the XML, whichever was written.
using SyntaxTree = boost::property_tree::ptree;

// These options make the installed Verilator leave its tree in the folder where it runs.
std::vector<std::string> syntax_tree_options();
SyntaxTree read_syntax_tree(const ToolFolder& folder);

inline std::string attribute(const SyntaxTree& node, const std::string& name) {
  return node.get("<xmlattr>." + name, "");
}

}  // namespace ringvp::platform
