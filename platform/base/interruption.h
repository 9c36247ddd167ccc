#pragma once

namespace ringvp::platform {

// The exit status after Ctrl-C, as shells report it.
inline constexpr int kInterruptedStatus = 130;

// Makes Ctrl-C, termination and hang-up set a flag, so that work can end in good order; blocking
// calls then return early. A closed pipe or a file-size limit becomes an error of the write.
void catch_interruptions();
bool interrupted();
// Throws InputError if so.
void stop_if_interrupted();

// False if an interruption comes first, even one that came just before the call.
bool wait_until_readable(int descriptor);

}  // namespace ringvp::platform
