#include "platform/design/design.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "models/subsystem/bundled_blocks.h"
#include "platform/base/input_error.h"
#include "platform/design/components.h"
#include "platform/design/isa_name.h"
#include "platform/design/keys.h"
#include "platform/design/layers.h"
#include "platform/design/memory_map.h"
#include "platform/design/user_blocks/user_keys.h"

namespace ringvp::platform {
namespace {

void refuse_for(const std::optional<std::string>& reason) {
  if (reason) throw InputError("{}", *reason);
}

void read_keys(Design& design) {
  const models::KeyValues& keys = design.keys;
  for (const models::Key& key : design_keys()) {
    if (keys.contains(key.name)) design.values.push_back({key.name, keys.at(key.name)});
  }
  for (const auto& [name, value] : keys) {
    if (is_user_key(name)) design.values.push_back({name, value});
  }
  design.scheme = &scheme_named(keys.word("scheme.kind"));
  design.scheme_code = design.scheme->code;
  design.partition = keys.choice<models::regs::Partition>("scheme.partition");
  design.ring = {keys.number("ring.n"), keys.number("ring.q")};
  design.noise = design.scheme->noise(keys);
  design.cpu = {*isa_named(keys.word("cpu.isa")), keys.word("cpu.multiplier") == "single-cycle"};
  design.bus_width_bits = keys.number("bus.width_bits");
  design.ram_wait_states = keys.number("ram.wait_states");
  design.polyram_of_flops = keys.word("polyram.kind") == "flops";
  design.ram_kib = keys.number("ram.kib");
  design.ram_ports = keys.number("ram.ports");
  design.flash = {memory_map::kFlash, keys.number("flash.kib") * 1024,
                  keys.number("flash.wait_states")};
  design.uart_baud = keys.number("uart.baud");
  design.power_gating = keys.flag("power.gating");
  design.clock_mhz = keys.real("clock.mhz");
  design.clock_gating = keys.flag("clock.gating");
  design.technology = keys.word("energy.technology");
}

void choose_blocks(Design& design) {
  if (design.partition != models::regs::Partition::software)
    design.needs = design.scheme->needs(design);
  for (const models::BlockDescriptor& block : models::bundled_blocks()) {
    if (!block.is_wanted(design)) continue;
    design.blocks.push_back(block);
    if (block.small_format) design.small = block.small_format(design);
  }
  for (const models::BlockDescriptor& block : design.blocks) {
    if (block.refusal) refuse_for(block.refusal(design));
  }
}

// Only the scheme that settles a key beyond its range may have that value.
void check_ranges(const Design& design) {
  for (const models::Key& key : design_keys()) {
    if (key.type != models::Key::Type::integer || design.scheme->fixed_keys.contains(key.name) ||
        design.keys.number(key.name) <= key.max) {
      continue;
    }
    throw InputError("in {}, {} cannot be {}; it takes {}", design.scheme->title, key.name,
                     design.keys.number(key.name), valid_values(key));
  }
}

void check_noise(const Design& design) {
  const int largest = models::distribution_of(design.noise).max();
  if (2 * largest < static_cast<int>(design.ring.q)) return;
  throw InputError(
      "noise reaches {}, which wraps round ring.q = {}: raise ring.q, or lower sampler.sigma or "
      "sampler.magnitude_bits",
      largest, design.ring.q);
}

void warn_of_idle_keys(Design& design) {
  if (design.bus_width_bits != models::Parameters().bus_width_bits &&
      std::ranges::none_of(design.blocks, &models::BlockDescriptor::has_dma)) {
    design.warnings.push_back(fmt::format(
        "bus.width_bits = {} has no effect: only the controller's DMA moves more than a word at a "
        "time, and this design has no controller",
        design.bus_width_bits));
  }
  if (design.flash.wait_states != 0 && design.flash.size == 0) {
    design.warnings.push_back(fmt::format(
        "flash.wait_states = {} has no effect, since flash.kib = 0", design.flash.wait_states));
  }
}

}  // namespace

bool Design::has_rtl(const models::BlockDescriptor& block) const {
  return block.rtl || std::ranges::count(user_blocks, block.device.name, &UserBlock::name) != 0;
}

Design resolve(const DesignSource& source, const Settings& overrides) {
  Design design{.name = source.name};
  for (const Setting& given : overrides) {
    const Setting setting = checked(given);
    std::erase_if(design.settings, [&](const Setting& old) { return old.key == setting.key; });
    design.settings.push_back(setting);
  }
  std::vector<Settings> layers = source.layers;
  layers.push_back(design.settings);
  design.keys = merge_layers(layers);
  read_keys(design);
  check_ranges(design);
  if (design.scheme->refusal != nullptr) refuse_for(design.scheme->refusal(design));
  check_noise(design);
  choose_blocks(design);
  design.user_blocks = add_user_blocks(design, bundled_components(), design.blocks);
  warn_of_idle_keys(design);
  return design;
}

// The tables keep the order of the keys, which toml++ would sort.
std::string to_toml(const Design& design) {
  std::vector<std::pair<std::string, std::map<std::string, std::string>>> tables;
  for (const Setting& setting : design.values) {
    const std::size_t dot = setting.key.find('.', is_user_key(setting.key) ? sizeof "block" : 0);
    const std::string name = setting.key.substr(0, dot);
    if (tables.empty() || tables.back().first != name) tables.push_back({name, {}});
    tables.back().second[setting.key.substr(dot + 1)] = toml_text(setting.value);
  }
  std::string text;
  for (const auto& [name, keys] : tables) {
    text += fmt::format("{}[{}]\n", text.empty() ? "" : "\n", name);
    for (const auto& [key, value] : keys) text += fmt::format("{} = {}\n", key, value);
  }
  return text;
}

}  // namespace ringvp::platform
