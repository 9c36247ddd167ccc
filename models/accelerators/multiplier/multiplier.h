#pragma once

#include <memory>

#include "models/accelerators/multiplier/datapaths/multiplier_datapath.h"
#include "models/block/datapath_block.h"

namespace ringvp {

class Multiplier : public DatapathBlock {
 public:
  Multiplier(const sc_core::sc_module_name& name, const Context& context, const Hardware& hardware,
             Schedule& schedule, PolyRam& polyram);

  [[nodiscard]] Datapath& datapath() override { return *datapath_; }

 private:
  void start(std::uint32_t code, Cycles at) override;
  void check_width(const char* operand, ConstPolynomial values, Cycles at);

  MultiplierConfig config_;
  SmallFormat small_;
  std::unique_ptr<MultiplierDatapath> datapath_;
};

}  // namespace ringvp
