#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace ringvp::traces {

// Do all executions follow the instruction and data addresses of the first?
class FlowTest {
 public:
  struct Step {
    std::uint32_t pc;
    std::uint32_t address;  // of its load or store, or else 0

    bool operator==(const Step&) const = default;
  };
  // An instruction at which executions part.
  struct Parting {
    enum class Kind { branch, address };

    std::uint32_t pc;
    Kind kind;
    std::uint64_t instruction;  // the fewest that came before it
    std::uint64_t executions;   // that part there
  };

  void step(Step step) {
    const bool is_usual =
        has_reference_ && position_ < reference_.size() && reference_[position_] == step;
    is_usual ? void(++position_) : take_unusual(step);
  }
  // Each execution ends with one of these.
  void end();
  void drop();

  [[nodiscard]] std::size_t instructions() const { return reference_.size(); }
  [[nodiscard]] std::uint64_t differing() const { return differing_; }
  // The earliest first. An execution is followed past a data address, but not past a branch.
  [[nodiscard]] std::vector<Parting> partings() const;

 private:
  using Place = std::pair<std::uint32_t, Parting::Kind>;

  void take_unusual(Step step);
  void part_at_branch();

  std::vector<Step> reference_;
  bool has_reference_ = false;
  std::map<Place, Parting> partings_;
  std::uint64_t differing_ = 0;
  // These describe the present execution.
  std::size_t position_ = 0;
  bool lost_ = false;
  std::map<Place, std::uint64_t> found_;
};

}  // namespace ringvp::traces
