#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// Charges all that the chip does to the line and the function that the CPU is in, and to the calls
// above it.
class Profile : public RunObserver {
 public:
  explicit Profile(Simulation& simulation);

  // Both are for after the run.
  [[nodiscard]] std::string callgrind_text() const;
  // A table of the functions that take the most cycles themselves.
  [[nodiscard]] std::string top_functions() const;

  void reached(std::uint32_t pc) override;
  void retired(const models::Retired& retired) override;
  void trapped(const models::Trap& trap) override;
  void was_reset() override;
  void finished(const Outcome& outcome) override;

 private:
  using Function = const Program::Function*;  // null outside any

  struct Cost {
    std::uint64_t cycles = 0;
    std::uint64_t instructions = 0;
    std::uint64_t picojoules = 0;

    void add_difference(const Cost& end, const Cost& start);
  };
  struct Calls {
    std::uint64_t count = 0;
    Cost cost;
  };
  struct Account {
    std::map<unsigned, Cost> lines;
    std::map<std::pair<unsigned, Function>, Calls> calls;  // by their line, too

    [[nodiscard]] Cost own() const;
  };
  struct Frame {
    Function function;
    std::optional<std::uint32_t> return_address;  // none for a tail call
    Cost at_entry;
    unsigned line = 0;
  };
  // What the last instruction or trap did, to be booked when the next one starts.
  struct Move {
    std::optional<std::uint32_t> link;
    bool returns = false;
  };

  void follow(const Move& move, std::uint32_t pc);
  [[nodiscard]] SourcePlace place_of(Function function) const;
  unsigned line_at(std::uint32_t pc);
  void book();
  void enter(Function function, std::optional<std::uint32_t> return_address);
  void leave_to(std::size_t depth);
  // Static functions that share a name get their file before it.
  [[nodiscard]] std::map<Function, std::string> names() const;
  [[nodiscard]] std::string cost_text(const Cost& cost) const;

  Simulation& simulation_;
  std::map<Function, Account> accounts_;
  std::vector<Frame> stack_;
  std::optional<Move> move_ = Move{};
  Cost total_;
  std::unordered_map<std::uint32_t, unsigned> lines_;  // by address
};

}  // namespace ringvp::platform
