#pragma once

#include "models/block/descriptor.h"
#include "models/verilog/module.h"

namespace ringvp::models {

// How a user's Verilog takes the place of a block's datapath.
struct VerilogSocket {
  Interface (*interface)(const Parameters&);
  // The module gets those of these parameters that it declares.
  std::map<std::string, unsigned> (*parameters)(const Parameters&);
  void (*plug_in)(BlockDescriptor& block, const std::function<VerilogModule()>& load);
};

}  // namespace ringvp::models
