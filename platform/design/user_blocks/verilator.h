#pragma once

#include "platform/base/tool_folder.h"
#include "platform/design/user_blocks/user_block.h"

// Turns a user's Verilog into a library, and keeps that. All of this throws InputError.
namespace ringvp::platform {

// Tools see a block's files in this folder, so their messages name it.
inline constexpr std::string_view kCopiedSources = "ringvp-sources/";
void copy_sources(const Sources& sources, const ToolFolder& folder);
// Puts the files' own paths into such a message.
std::string with_real_paths(std::string text, const std::filesystem::path& root);

// Those of Verilator and of the compiler. The error says what to install.
const std::string& tool_versions();

struct VerilatedBlock {
  const models::verilated::Library* library;
  Elaboration elaboration;
};

// `identity` stands for the sources and the parameters.
VerilatedBlock verilate(const UserBlock& block, const Sources& sources,
                        const std::string& identity);

}  // namespace ringvp::platform
