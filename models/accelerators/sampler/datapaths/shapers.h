#pragma once

#include <memory>

#include "models/accelerators/sampler/datapaths/random_source.h"

namespace ringvp::models {

// The pipeline stages that turn each lane's random bits into a sign and a magnitude.
class Shaper {
 public:
  struct Shape {
    unsigned random_bits;  // that a lane takes in a cycle
    unsigned stages;       // registers between those bits and the signal `shaped`
    unsigned largest;      // magnitude
  };

  virtual ~Shaper() = default;
  [[nodiscard]] Shape shape() const { return shape_; }

  // Fills the stages' signals, and `shaped` with twice the magnitude, plus 1 if the sign is minus.
  // The registers hold their values unless `enabled`.
  virtual void simulate(traces::Probe& probe, std::size_t cycles, RandomWords random, bool enabled,
                        std::uint16_t* shaped) = 0;

 protected:
  explicit Shaper(Shape shape) : shape_(shape) {}

 private:
  Shape shape_;
};

// Names the twin, and adds the shaper's own parameters and signals.
std::unique_ptr<Shaper> make_shaper(const Noise& noise, unsigned lanes, Declaration& declaration);

}  // namespace ringvp::models
