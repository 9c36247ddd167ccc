#include "models/verilog/apb_peripheral.h"

#include <fmt/core.h>

namespace ringvp::models {
namespace {

TappedModule tapped_peripheral(const VerilogModule& module) {
  TappedModule tapped(module);
  tapped.declaration.is_never_gated = !module.ports.contains("busy");
  return tapped;
}

}  // namespace

Interface ApbPeripheral::interface() {
  using enum PortSpec::Direction;
  return {.clock = "PCLK",
          .reset = "PRESETn",
          .reset_is_low = true,
          .anchor = "PSEL",
          .ports = {{"PCLK", input},
                    {"PRESETn", input},
                    {"PSEL", input},
                    {"PENABLE", input},
                    {"PWRITE", input},
                    {"PADDR", input, 0},
                    {"PWDATA", input, 32},
                    {"PSTRB", input, 4, true},
                    {"PPROT", input, 3, true},
                    {"PRDATA",
                     output,
                     32,
                     false,
                     "",
                     {{"PENABLE", true}, {"PREADY", true}, {"PWRITE", false}}},
                    {"PREADY", output, 1, false, "", {{"PENABLE", true}}},
                    {"PSLVERR", output, 1, true, "", {{"PENABLE", true}, {"PREADY", true}}},
                    {"irq", output, 1, true},
                    {"busy", output, 1, true}}};
}

ApbPeripheral::ApbPeripheral(const sc_core::sc_module_name& name, const BlockContext& context,
                             const VerilogModule& module)
    : ClockedBlock(name, context, tapped_peripheral(module)),
      psel_(circuit().port("PSEL")),
      penable_(circuit().port("PENABLE")),
      pwrite_(circuit().port("PWRITE")),
      paddr_(circuit().port("PADDR")),
      pwdata_(circuit().port("PWDATA")),
      pstrb_(circuit().port("PSTRB")),
      prdata_(circuit().port("PRDATA")),
      pready_(circuit().port("PREADY")),
      pslverr_(circuit().port("PSLVERR")) {}

template <typename Sample>
tlm::tlm_response_status ApbPeripheral::transfer(const Access& access, Sample sample) {
  Circuit& block = circuit();
  const unsigned lane = access.offset % 4;
  std::uint32_t word = 0;
  if (access.write) {
    std::memcpy(&word, access.bytes.data(), access.bytes.size());
    block.set(pwdata_, word << 8 * lane);
  }
  block.set(pstrb_, access.write ? ((1U << access.bytes.size()) - 1) << lane : 0);
  block.set(paddr_, access.offset - lane);
  block.set(pwrite_, access.write ? 1 : 0);
  block.set(psel_, 1);
  bool is_ready = false, fails = false;
  while (!is_ready && sample()) {
    is_ready = block.get(penable_) != 0 && block.get(pready_) != 0;
    fails = block.get(pslverr_) != 0;
    word = block.get(prdata_) >> 8 * lane;
    block.edge();
    block.set(penable_, 1);
  }
  block.set(psel_, 0);
  block.set(penable_, 0);
  if (!access.write) std::memcpy(access.bytes.data(), &word, access.bytes.size());
  return is_ready && fails ? tlm::TLM_GENERIC_ERROR_RESPONSE : tlm::TLM_OK_RESPONSE;
}

tlm::tlm_response_status ApbPeripheral::access(const Access& access) {
  constexpr Cycles kShortestTransfer = 2, kLongestLook = 1024;
  if (access.offset % 4 + access.bytes.size() > 4) return tlm::TLM_BURST_ERROR_RESPONSE;
  tlm::tlm_response_status status = tlm::TLM_COMMAND_ERROR_RESPONSE;
  if (access.debug) {
    if (access.write) return status;
    catch_up(access.at);
    circuit().try_out([&] {
      Cycles cycles = 0;
      status = transfer(access, [&] {
        circuit().settle();
        return ++cycles <= kLongestLook;
      });
    });
    return status;
  }
  if (access.write && access.bytes.size() != 4 && pstrb_.width == 0) {
    context_.listener.misuse(
        access.at, "no strobes",
        fmt::format("the block {} has no PSTRB, so it takes this write for a whole word",
                    component()));
  }
  const std::uint32_t address = device().base + access.offset;
  if (access.write) held_ = held_ | secrets().any_of(address, access.bytes.size());
  if (!access.write) secrets().fill(address, access.bytes.size(), held_);
  open(access.at);
  status = transfer(access, [this] { return sample("PREADY"); });
  wait_states_ = std::max(close() - access.at, kShortestTransfer) - kShortestTransfer;
  return status;
}

}  // namespace ringvp::models
