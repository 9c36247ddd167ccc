#pragma once

#include <random>

#include "models/bus/register_file.h"
#include "models/subsystem/hardware.h"

namespace ringvp {

// Tells firmware its design, and gives it entropy.
class Configuration : public RegisterFile {
 public:
  struct Contents {
    regs::Scheme scheme;
    regs::Partition partition;
    unsigned rank;
    Noise noise;
    Hardware hardware;
    std::uint32_t clock_khz;
    std::uint64_t seed;
  };

  Configuration(const sc_core::sc_module_name& name, const Context& context,
                const Contents& contents);

  // The entropy starts again, so that firmware repeats its run.
  void reset(Cycles at) override;

 private:
  std::uint32_t read(const Spec& spec, unsigned index, const Access& access) override;

  std::uint64_t seed_;
  std::mt19937_64 entropy_;
};

}  // namespace ringvp
