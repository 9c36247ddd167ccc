#include "platform/workflows/export/rtl_sources.h"

#include <fmt/format.h>

#include <set>

#include "models/subsystem/bundled_blocks.h"
#include "platform/base/assets.h"
#include "platform/base/input_error.h"
#include "platform/base/strings.h"
#include "platform/base/text_file.h"
#include "platform/chip/chip.h"
#include "platform/chip/slot_banks.h"

namespace ringvp::platform {
namespace {

using models::RtlConstant;

std::string declaration_of(const RtlConstant& constant) {
  const auto& [name, bits, values] = constant;
  if (bits <= 1)
    return fmt::format("localparam {} {} = {};", bits == 0 ? "int" : "bit", name, values[0]);
  std::string text = fmt::format("localparam [{}:0] {} = ", bits * values.size() - 1, name);
  if (values.size() == 1) return fmt::format("{}{}'d{};", text, bits, values[0]);
  text += '{';
  for (std::size_t i = values.size(); i-- != 0;) {
    text += fmt::format("{}{}'d{}{}", (values.size() - 1 - i) % 6 == 0 ? "\n    " : " ", bits,
                        values[i], i == 0 ? "\n  };" : ",");
  }
  return text;
}

std::vector<RtlConstant> shared_constants(Simulation& simulation) {
  using Kind = models::SmallFormat::Kind;
  const Design& design = simulation.design();
  const SlotBanks banks = slot_banks(simulation.chip().subsystem(), design);
  std::vector constants = {
      RtlConstant::number("N", design.ring.n),
      RtlConstant::number("Q", design.ring.q),
      RtlConstant::flag("SIGNS", design.needs.signs),
      RtlConstant::number("BUS_BITS", beat_bits(design)),
      RtlConstant::flag("GATES_CLOCKS", design.clock_gating),
      RtlConstant::number("WIDE_SLOTS", design.needs.wide_slots),
      RtlConstant::number("SMALL_SLOTS", design.needs.small_slots),
      RtlConstant::number("SMALL_BITS", design.small.bits(design.ring)),
      RtlConstant::flag("SMALL_IS_NARROW", design.small.kind != Kind::residue),
      RtlConstant::flag("SMALL_IS_SIGNED", design.small.kind == Kind::sign_magnitude),
      RtlConstant::number("BYTE_SLOT_WORDS", models::PolyRam::words_of_byte_slot(design.ring)),
      RtlConstant::number("BANKS", banks.count),
      RtlConstant::flag("SKEWED", banks.skewed),
      RtlConstant::flag("TWO_PORTS", banks.has_two_ports)};
  for (const models::BlockDescriptor& block : models::bundled_blocks()) {
    const std::string& name = block.device.name;
    const bool is_there = find_block(simulation.chip().subsystem().blocks(), name) != nullptr;
    constants.push_back(RtlConstant::flag("HAS_" + upper_case(name), is_there));
  }
  return constants;
}

std::vector<RtlConstant> configuration_constants(Simulation& simulation) {
  namespace config = models::regs::config;
  std::vector<RtlConstant> constants;
  for (const models::regs::RegisterSpec& spec : config::all) {
    if (spec == config::identity || spec == config::entropy) continue;
    const auto words = simulation.chip().subsystem().configuration().words_of(spec);
    constants.push_back({"CONFIG_" + upper_case(spec.name), 32, {words.begin(), words.end()}});
  }
  return constants;
}

std::string design_parameters(Simulation& simulation) {
  std::string text;
  const auto add = [&](const std::string& title, const std::vector<RtlConstant>& constants) {
    text += fmt::format("{}// {}", text.empty() ? "" : "\n\n  ", title);
    for (const RtlConstant& constant : constants) text += "\n  " + declaration_of(constant);
  };
  add("The ring, the bus, polynomial RAM and the blocks.", shared_constants(simulation));
  for (const models::BlockDescriptor& block : simulation.design().blocks) {
    if (block.rtl)
      add("Of the " + block.device.name + " block.", block.rtl->constants(simulation.design()));
  }
  add("What the configuration registers read as.", configuration_constants(simulation));
  return text;
}

}  // namespace

Design exportable(Design design) {
  if (design.blocks.empty()) {
    throw InputError("this design has no accelerators to export; `ringvp designs` lists others");
  }
  for (const models::BlockDescriptor& block : design.blocks) {
    if (!design.has_rtl(block))
      throw InputError("the block {} has no RTL to export", block.device.name);
    if (!block.rtl || !block.rtl->refusal) continue;
    if (const auto reason = block.rtl->refusal(design))
      throw InputError("this design cannot be exported: {}", *reason);
  }
  design.power_gating = false;
  return design;
}

Files rtl_sources(Simulation& simulation, const UserRtl& users) {
  std::set<std::string> folders = {"shared", "top"};
  for (const models::BlockDescriptor& block : simulation.design().blocks) {
    if (block.rtl) folders.insert(block.device.name);
  }
  const std::map<std::string, std::string> values = {{"PARAMETERS", design_parameters(simulation)},
                                                     {"USER_PORTS", users.ports},
                                                     {"USER_BLOCKS", users.instances}};
  Files files;
  for (const std::string& folder : folders) {
    for (const auto& entry : std::filesystem::directory_iterator(asset_path("rtl/" + folder))) {
      if (entry.path().extension() != ".sv") continue;
      files.emplace_back("rtl" / (folder / entry.path().filename()),
                         filled_in(read_file(entry.path(), 1), values));
    }
  }
  std::ranges::sort(files);
  std::stable_partition(files.begin(), files.end(), [](const auto& file) {
    return file.second.find("\nendpackage") != std::string::npos;
  });
  files.insert(files.end(), users.wrappers.begin(), users.wrappers.end());
  users.make_room_in(files);
  files.insert(files.end(), users.sources.begin(), users.sources.end());
  return files;
}

}  // namespace ringvp::platform
