#pragma once

#include <string>

// Keeps outputs from replacing what users cannot make again. All of this throws InputError.
namespace ringvp::platform {

// What an output may replace besides an earlier output.
enum class MayReplace { nothing_else, technology };

// Refuses an input of this command, a file that the shell has open for it, an ELF file, and a
// design, study or technology file.
void check_replaceable(const std::string& path, MayReplace allowed = MayReplace::nothing_else);

// Inputs are opened both before and after outputs, so whichever comes second is refused.
void note_input(const std::string& path);
void forget_inputs();
// `place` is the path with links resolved. Two outputs cannot have one place.
void claim_output(const std::string& place, const std::string& path, MayReplace allowed);
void release_output(const std::string& place);

// Whether the program was started with this descriptor open.
bool is_inherited(int descriptor);

}  // namespace ringvp::platform
