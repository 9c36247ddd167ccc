#pragma once

#include <random>

#include "models/block/descriptor.h"
#include "models/bus/register_file.h"

namespace ringvp::models {

// Tells firmware its design, and gives it entropy.
class Configuration : public RegisterFile {
 public:
  Configuration(const sc_core::sc_module_name& name, const Context& context,
                const Parameters& parameters, std::span<const BlockDescriptor> blocks,
                std::uint64_t seed);

  [[nodiscard]] std::span<const std::uint32_t> words_of(const Spec& spec) {
    return {&word(spec), spec.count};
  }
  // The entropy starts again, so that firmware repeats its run.
  void reset(Cycles at) override;

 private:
  std::uint32_t read(const Spec& spec, unsigned index, const Access& access) override;

  std::uint64_t seed_;
  std::mt19937_64 entropy_;
};

}  // namespace ringvp::models
