#include "platform/workflows/export/exported_files.h"

#include <fmt/format.h>

#include "platform/base/assets.h"
#include "platform/base/text_file.h"
#include "platform/chip/slot_banks.h"

namespace ringvp::platform {

Files companions_of(const Files& sources, const Design& design, const UserRtl& users) {
  std::string list, blocks;
  for (const std::string& folder : users.include_folders)
    list += fmt::format("+incdir+{}\n", folder);
  for (const auto& [path, text] : sources) list += path.string() + '\n';
  for (const models::BlockDescriptor& block : design.blocks) {
    const models::regs::Device& device = block.device;
    if (device.size == 0) continue;
    const std::string wire =
        block.rtl ? fmt::format("interrupts[{}]", std::countr_zero(device.presence_bit))
                  : device.name + "_irq";
    blocks += fmt::format("| {} | `{:#010x}` | `{}` | {} |\n", block.component(), device.base, wire,
                          device.interrupt_line);
  }
  const std::map<std::string, std::string> values = {
      {"BLOCKS", blocks},
      {"USER_REPLAYS", users.replays},
      {"BUS_BITS", std::to_string(beat_bits(design))},
      {"PERIOD_NS", fmt::format("{:.4f}", 1000 / design.clock_mhz)}};
  const auto from_template = [&](const std::string& name) {
    return filled_in(read_file(asset_path("export/" + name), 1), values);
  };
  Files files = {
      {"README.md", from_template("README.md")},
      {"constraints.sdc", from_template("constraints.sdc")},
      {"design.toml", to_toml(design)},
      {"files.f", list},
      {"include/ringvp/registers.h", read_file(asset_path("sdk/include/ringvp/registers.h"), 1)},
      {"test/bench.sv",
       from_template("bench.sv") + (users.replays.empty() ? "" : from_template("port_replay.sv"))},
      {"unannotated.txt", from_template("unannotated.txt")}};
  files.insert(files.end(), users.attachments.begin(), users.attachments.end());
  return files;
}

}  // namespace ringvp::platform
