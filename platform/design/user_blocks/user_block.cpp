#include "platform/design/user_blocks/user_block.h"

#include <regex>

#include "models/verilog/apb_peripheral.h"
#include "models/verilog/instruction_unit.h"
#include "models/verilog/socket.h"
#include "platform/base/input_error.h"
#include "platform/design/user_blocks/user_keys.h"

namespace ringvp::platform {
namespace {

using Kind = UserBlock::Kind;

std::string literal_of(const models::Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "1'b1" : "1'b0";
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{:#}", *real);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) {
    if (*whole != static_cast<std::int32_t>(*whole))
      return fmt::format("64'sh{:x}", static_cast<std::uint64_t>(*whole));
    return *whole < 0 ? fmt::format("32'sh{:x}", static_cast<std::uint32_t>(*whole))
                      : std::to_string(*whole);
  }
  const auto& text = std::get<std::string>(value);
  static const std::regex sized(R"(\d{1,5}'s?(b[01_]+|o[0-7_]+|d[\d_]+|h[\da-f_]+))",
                                std::regex::icase);
  constexpr std::size_t kLongest = 4096;
  if (text.size() > kLongest)
    throw InputError("a parameter's value may have at most {} bytes", kLongest);
  return std::regex_match(text, sized) ? text : '"' + text + '"';
}

UserBlock block_named(const std::string& name, const models::KeyValues& keys) {
  const std::string start = fmt::format("block.{}.", name), parameters = start + "parameters.";
  for (const char* needed : {"kind", "sources"}) {
    if (!keys.contains(start + needed))
      throw InputError("the block {} needs the key {}{}", name, start, needed);
  }
  const std::string kind = keys.word(start + "kind");
  UserBlock block{.name = name,
                  .kind = kind == "instruction"  ? Kind::instruction
                          : kind == "peripheral" ? Kind::peripheral
                                                 : Kind::multiplier,
                  .sources = std::get<std::vector<std::string>>(keys.at(start + "sources")),
                  .top = keys.word(start + "top"),
                  .slot = keys.number(start + "slot")};
  if (block.slot != 0 && block.kind != Kind::peripheral)
    throw InputError("{}slot cannot be used: only a peripheral has a slot", start);
  for (const auto& [key, value] : keys) {
    if (key.starts_with(parameters))
      block.parameters[key.substr(parameters.size())] = literal_of(value);
  }
  return block;
}

void refuse_taken_name(const UserBlock& block, std::vector<std::string> taken) {
  // These devices and interrupt lines are no components, but have names in logs and waveforms.
  taken.insert(taken.end(),
               {"clint", "config", "external", "finisher", "plic", "software", "timer", "uart"});
  if (block.kind == Kind::multiplier) std::erase(taken, "multiplier");
  if (std::ranges::count(taken, block.name) != 0)
    throw InputError("a block cannot be called {}: a part of the chip has that name", block.name);
}

void refuse_taken_place(const UserBlock& block, const UserBlocks& earlier) {
  for (const auto& other : earlier) {
    if (other->kind != block.kind || other->slot != block.slot) continue;
    throw InputError("the blocks {} and {} {}", other->name, block.name,
                     block.kind == Kind::peripheral ? fmt::format("both have slot = {}", block.slot)
                     : block.kind == Kind::instruction
                         ? "both want the opcode custom-0; put them in one module"
                         : "both want the multiplier's place");
  }
}

template <typename Shell>
models::BlockDescriptor descriptor_of(const std::shared_ptr<UserBlock>& block,
                                      const models::regs::Device& device) {
  block->interface = Shell::interface();
  return {.device = device, .make = [block](const models::BlockContext& context) {
            return models::make_block<Shell>(context, block->load().module);
          }};
}

void replace_multiplier(const std::shared_ptr<UserBlock>& block, const models::Parameters& chip,
                        std::vector<models::BlockDescriptor>& blocks) {
  const auto ours = std::ranges::find(blocks, "multiplier", &models::BlockDescriptor::component);
  if (ours == blocks.end()) {
    throw InputError(
        "the block {} would take the multiplier's place, and this design has no multiplier",
        block->name);
  }
  block->interface = ours->socket->interface(chip);
  for (const auto& [name, value] : ours->socket->parameters(chip)) {
    if (block->parameters.contains(name)) {
      throw InputError(
          "block.{}.parameters.{} cannot be used: a multiplier gets it from the design's keys",
          block->name, name);
    }
    block->offered[name] = std::to_string(value);
  }
  ours->own_component = block->name;
  ours->socket->plug_in(*ours, [block] { return block->load().module; });
}

}  // namespace

UserBlocks add_user_blocks(const models::Parameters& chip,
                           const std::vector<std::string>& components,
                           std::vector<models::BlockDescriptor>& blocks) {
  using models::ApbPeripheral;
  UserBlocks own;
  for (const auto& [key, value] : chip.keys) {
    if (!is_user_key(key) || (!own.empty() && own.back()->name == block_of_key(key))) continue;
    const auto block = std::make_shared<UserBlock>(block_named(block_of_key(key), chip.keys));
    refuse_taken_name(*block, components);
    refuse_taken_place(*block, own);
    own.push_back(block);
    if (block->kind == Kind::multiplier) {
      replace_multiplier(block, chip, blocks);
    } else if (block->kind == Kind::instruction) {
      blocks.push_back(descriptor_of<models::InstructionUnit>(block, {block->name}));
    } else {
      blocks.push_back(descriptor_of<ApbPeripheral>(
          block, {.name = block->name,
                  .base = ApbPeripheral::kBase + block->slot * ApbPeripheral::kSlotBytes,
                  .size = ApbPeripheral::kSlotBytes,
                  .interrupt_line = ApbPeripheral::kFirstLine + block->slot}));
    }
  }
  return own;
}

}  // namespace ringvp::platform
