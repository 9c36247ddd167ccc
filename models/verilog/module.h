#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "models/verilog/library.h"
#include "traces/signal.h"

namespace ringvp::models {

// A net or a memory of a user's module, and where it lies in an instance's state.
struct VerilogNet {
  std::string name;  // with dots between its scopes
  std::size_t offset = 0;
  unsigned width = 0;  // An optional port that is absent has none, and reads as 0.
  unsigned words = 1;
  unsigned word_bytes = 0;
  bool is_register = false;

  // This is for a net of at most 64 bits.
  [[nodiscard, gnu::always_inline]] std::uint64_t in(const std::uint8_t* state) const {
    if (word_bytes == 1) return state[offset];
    if (word_bytes == 2) return load<std::uint16_t>(state);
    if (word_bytes == 4) return load<std::uint32_t>(state);
    return word_bytes == 0 ? 0 : load<std::uint64_t>(state);
  }
  // Gives at most 32 bits, from `first` on.
  [[nodiscard, gnu::always_inline]] std::uint32_t in(const std::uint8_t* state, std::size_t first,
                                                     unsigned count) const {
    const bool is_short = word_bytes <= 8 && words == 1;
    const std::uint64_t bits =
        is_short ? in(state) >> first : load<std::uint64_t>(state + first / 8) >> first % 8;
    return bits & ((std::uint64_t{1} << count) - 1);
  }

 private:
  template <typename Word>
  [[nodiscard]] Word load(const std::uint8_t* state) const {
    Word word;
    std::memcpy(&word, state + offset, sizeof word);
    return word;
  }
};

// A port that a kind of block must have, or may.
struct PortSpec {
  enum class Direction { input, output };

  std::string name;
  Direction direction;
  unsigned width = 1;  // 0 allows any up to 32
  bool is_optional = false;
  std::string other_name;
  // An output means something only while these ports have these levels.
  std::map<std::string, bool> valid_while;
};

struct Interface {
  std::string clock, reset;
  bool reset_is_low = false;
  std::string anchor;  // What stands before this name in a port's may stand before the others too.
  std::vector<PortSpec> ports;
};

// One cycle of an instance, once its logic has settled.
struct VerilogCycle {
  enum class Kind { reset, lead_in, counted };

  Kind kind;
  Cycles at;  // of a counted one
  const std::uint8_t* state;
  bool follows_edge;  // Otherwise the clock has stood still since the cycle before.
};

// A user's Verilog, built and loaded, with its ports checked.
struct VerilogModule {
  // Whether the module has this output, and it means something in that cycle.
  [[nodiscard]] bool is_valid_output(const PortSpec& port, const std::uint8_t* state) const {
    return port.direction == PortSpec::Direction::output && ports.contains(port.name) &&
           std::ranges::all_of(port.valid_while, [&](const auto& level) {
             return (ports.at(level.first).in(state, 0, 1) != 0) == level.second;
           });
  }

  std::string block;     // the component's name
  std::string top;       // the module's
  std::string identity;  // It changes with the sources and the parameters.
  const verilated::Library* library = nullptr;
  std::string folder;
  Interface interface;
  std::map<std::string, VerilogNet> ports;  // by their names in `interface`
  std::vector<VerilogNet> nets;             // whose toggles count
  std::vector<std::uint64_t> visible;       // The state's other bits are Verilator's own.
  bool has_processes = false;               // It has an `always` block, and so may have state.

  // These read like "mine.v:12". The module's own is under the empty name.
  std::map<std::string, std::string> places;
  std::string possible_loop;
  std::vector<std::string> warnings;
  std::function<std::string(std::string)> with_real_paths;

  std::function<void(const VerilogCycle&)> on_cycle;
};

}  // namespace ringvp::models
