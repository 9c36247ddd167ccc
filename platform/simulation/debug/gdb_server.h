#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "platform/simulation/debug/gdb_breakpoints.h"
#include "platform/simulation/debug/gdb_connection.h"
#include "platform/simulation/debug/gdb_reset.h"
#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// Lets GDB control a simulation, from before its first instruction. Time stands still at a halt,
// and breakpoints are not written to memory, so debugging changes no figure.
class GdbServer : public RunObserver {
 public:
  // Owns the socket.
  GdbServer(Simulation& simulation, int socket);
  GdbServer(const GdbServer&) = delete;
  GdbServer& operator=(const GdbServer&) = delete;
  ~GdbServer() override;

  void reached(std::uint32_t pc) override;
  void transferred(std::string_view initiator, const models::Transfer& transfer, Cycles cycles,
                   bool succeeded) override;
  void tick() override;
  bool rescues(const Exit& exit) override;
  void finished(const Outcome& outcome) override;

 private:
  // Serves packets until the debugger resumes or leaves.
  void halt(const std::string& reason);
  // Halts when no instruction is about to start: in a sleep, or after a trap.
  void halt_between_instructions(const std::string& reason);
  // A packet that resumes has no answer.
  std::optional<std::string> answer(std::string_view packet);
  std::optional<std::string> resume(std::string_view packet);
  std::string answer_query(std::string_view packet);
  std::string monitor(std::string_view command);
  bool modify(char kind, std::string_view request);
  bool change_breakpoint(std::string_view request, bool insert);
  std::optional<std::string> watchpoint_ahead(std::uint32_t pc);
  void halt_at_next_instruction(std::optional<std::string> reason);
  void detach();

  Simulation& simulation_;
  GdbConnection connection_;
  GdbBreakpoints breakpoints_;
  GdbReset reset_;
  std::optional<std::string> pending_halt_;
  std::optional<std::uint32_t> step_starts_at_;  // A step does not end before it has begun.
  std::string reason_;
  bool resumed_ = false;   // the debugger awaits the reason for a halt
  bool modified_ = false;  // it has written something during this halt
  Cycles polled_at_ = 0;
};

}  // namespace ringvp::platform
