#include "platform/workflows/export/port_recording.h"

#include "platform/base/input_error.h"
#include "platform/workflows/export/user_rtl.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kMostVectorMib = 256;

std::string line_of(const models::VerilogCycle& cycle, const models::VerilogModule& module,
                    const std::vector<models::PortSpec>& ports) {
  std::string inputs, counted, outputs;
  for (const models::PortSpec& port : ports) {
    const bool is_input = port.direction == models::PortSpec::Direction::input;
    const bool counts = module.is_valid_output(port, cycle.state);
    const bool has_value = counts || (is_input && module.ports.contains(port.name));
    (is_input ? inputs : outputs) += fmt::format(
        "{:0{}b}", has_value ? module.ports.at(port.name).in(cycle.state) : 0, port.width);
    if (!is_input) counted.append(port.width, counts ? '1' : '0');
  }
  return fmt::format("{} {} {} {}\n", cycle.at, inputs, counted, outputs);
}

}  // namespace

PortRecording::PortRecording(const Design& design) {
  for (const auto& block : design.user_blocks) {
    if (block->kind == UserBlock::Kind::multiplier) continue;
    const models::VerilogModule module = block->load().module;
    block->on_cycle = [module, ports = exported_ports(module),
                       &lines = lines_[block->name]](const models::VerilogCycle& cycle) {
      if (cycle.kind == models::VerilogCycle::Kind::counted && lines.size() <= kMostVectorMib << 20)
        lines += line_of(cycle, module, ports);
    };
  }
}

Files PortRecording::vectors() const {
  Files files;
  for (const auto& [block, lines] : lines_) {
    if (lines.size() > kMostVectorMib << 20) {
      throw InputError(
          "a test bench holds at most {} MiB for the block {}; end the run sooner with "
          "--max-cycles",
          kMostVectorMib, block);
    }
    files.emplace_back(fmt::format("test/{}_ports.txt", block), lines);
  }
  return files;
}

}  // namespace ringvp::platform
