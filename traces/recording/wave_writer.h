#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ringvp::traces {

class Probe;

// The variables of a waveform, and its unit of time.
struct WaveLayout {
  struct Variable {
    std::vector<std::string> scope;  // from the top down
    std::string name;
    std::size_t width;
    const Probe* probe = nullptr;  // that has the wire
  };

  std::vector<Variable> variables;  // those of one scope are together
  int exponent = -12;               // a unit of time is 10^exponent seconds, from -12 to -9
  std::uint64_t half_period = 1;

  [[nodiscard]] std::string timescale() const {
    return exponent == -9 ? "1 ns" : "1" + std::string(exponent + 12, '0') + " ps";
  }

  // Calls enter(name), declare(index) and leave() in the order of the hierarchy.
  template <typename Enter, typename Declare, typename Leave>
  void walk(Enter enter, Declare declare, Leave leave) const {
    std::vector<std::string> open;
    for (std::size_t i = 0; i < variables.size(); ++i) {
      const std::vector<std::string>& scope = variables[i].scope;
      const std::size_t shared = std::ranges::mismatch(open, scope).in1 - open.begin();
      for (; open.size() > shared; open.pop_back()) leave();
      while (open.size() < scope.size()) enter(open.emplace_back(scope[open.size()]));
      declare(i);
    }
    for (; !open.empty(); open.pop_back()) leave();
  }
};

struct WaveValue {
  // The digits may be read this far past their end.
  static constexpr std::size_t kSlack = 32;

  std::size_t variable;
  const char* digits;  // '0' or '1', the most significant first
};

// A file format for waveforms. Time never goes back.
class WaveWriter {
 public:
  virtual ~WaveWriter() = default;
  // A stretch starts with every variable's value. Nothing is known of the time between two.
  virtual void open(std::uint64_t time, std::span<const WaveValue> values) = 0;
  virtual void change(std::uint64_t time, std::span<const WaveValue> values) = 0;
  virtual void close(std::uint64_t time) = 0;
  // Call this after the last stretch, of which there must be at least one.
  virtual void finish() = 0;
};

}  // namespace ringvp::traces
