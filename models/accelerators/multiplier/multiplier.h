#pragma once

#include <memory>

#include "models/accelerators/multiplier/datapaths/multiplier_datapath.h"
#include "models/accelerators/multiplier/registers.h"
#include "models/block/datapath_block.h"

namespace ringvp::models {

MultiplierConfig multiplier_config(const Parameters& parameters);

extern const VerilogSocket multiplier_socket;
// A user's multiplier is wired as a serial one is.
BlockDescriptor::Rtl multiplier_rtl(bool is_users);

class Multiplier : public DatapathBlock {
 public:
  Multiplier(const sc_core::sc_module_name& name, const BlockContext& context,
             std::unique_ptr<MultiplierDatapath> datapath);

  [[nodiscard]] Datapath& datapath() override { return *datapath_; }

 private:
  void start(std::uint32_t code, Cycles at) override;
  [[nodiscard]] bool takes_data(const Spec& /*spec*/) const override { return false; }
  void erase(std::string_view name, Cycles at);
  void check_width(const char* operand, ConstPolynomial values, Cycles at);

  MultiplierConfig config_;
  SmallFormat small_;
  bool separate_transforms_;
  std::unique_ptr<MultiplierDatapath> datapath_;
};

}  // namespace ringvp::models
