#include "platform/simulation/acquisition/export_activity.h"

#include <cstring>

#include "platform/chip/chip.h"
#include "platform/chip/slot_banks.h"
#include "platform/design/components.h"
#include "platform/design/memory_map.h"

namespace ringvp::platform {
namespace {

const std::string kTop;

std::uint32_t word_in(std::span<const std::uint8_t> bytes, std::size_t first) {
  std::uint32_t word = 0;
  if (first < bytes.size())
    std::memcpy(&word, &bytes[first], std::min<std::size_t>(4, bytes.size() - first));
  return word;
}

// The block holds what firmware writes there. Keccak's state is its twin's, and a flag may change
// by itself.
bool is_operand(const models::regs::RegisterSpec& spec, const std::string& block) {
  return spec.writable != 0 && spec.offset > models::regs::accelerator::interrupt_enable.offset &&
         block != "keccak";
}

std::vector<std::string> scope_of(const std::string& block) {
  if (block.empty()) return {"ringvp", "accelerators"};
  return {"ringvp", "accelerators", block + ".block"};
}

}  // namespace

ExportActivity::ExportActivity(Simulation& simulation, const traces::ComponentSet& components,
                               std::uint64_t half_period)
    : design_(simulation.design()), half_period_(half_period) {
  const auto is_wanted = [&](const std::string& name) {
    return components.contains(*simulation.costs().tariff.find(name));
  };
  for (const models::BlockDescriptor& block : design_.blocks) {
    const std::string& name = block.device.name;
    if (!design_.has_rtl(block) || !is_wanted(block.component())) continue;
    for (const models::BlockPart& part :
         find_block(simulation.chip().subsystem().blocks(), name)->parts()) {
      if (part.declaration != nullptr) twins_[part.probe] = {&block, part.declaration};
    }
    if (!block.rtl) continue;
    for (const char* flag : {"busy", "start", "last"}) declare(name, flag, 1);
    declare(name, "command", 8);
    for (const models::regs::RegisterSpec& spec : block.device.registers) {
      if (is_operand(spec, name))
        declare(name, spec.name, std::bit_width(spec.writable), spec.count);
    }
  }
  if (twins_.empty() && nets_.empty()) return;
  for (const char* flag :
       {"reset", "psel", "penable", "pwrite", "dma_request", "dma_write", "dma_ready", "dma_error"})
    declare(kTop, flag, 1);
  for (const char* word : {"pwdata", "prdata", "dma_address"}) declare(kTop, word, 32);
  for (const char* beat : {"dma_write_data", "dma_read_data"})
    declare(kTop, beat, 32, beat_bits(design_) / 32);
  declare(kTop, "paddr", 21);
  declare(kTop, "pstrb", 4);
}

void ExportActivity::declare(const std::string& block, const std::string& name, unsigned width,
                             unsigned words) {
  nets_[{block, name}] = Net(words, Word{std::vector<traces::NetActivity::Bit>(width)});
}

// A burst is reported at its end, so what began before a stretch counts from the stretch's start.
void ExportActivity::set(Word& word, Cycles at, std::uint32_t value) {
  at = std::max(at, word.since);
  for (std::size_t bit = 0; is_open_ && bit < word.bits.size(); ++bit) {
    word.bits[bit].high += (word.value >> bit & 1) * (at - word.since);
    word.bits[bit].toggles += (word.value ^ value) >> bit & 1;
  }
  word.value = value;
  word.since = at;
}

void ExportActivity::set(const std::string& block, const std::string& name, Cycles at,
                         std::uint32_t value, unsigned word) {
  const auto found = nets_.find({block, name});
  if (found != nets_.end()) set(found->second.at(word), at, value);
}

void ExportActivity::pulse(const std::string& block, const std::string& name, Cycles first,
                           Cycles cycles) {
  const auto found = nets_.find({block, name});
  if (found == nets_.end()) return;
  Word& flag = found->second[0];
  set(flag, first, 1);
  // A pulse that follows another at once only makes it longer.
  if (is_open_ && flag.fell == first) flag.bits[0].toggles -= 2;
  set(flag, first + cycles, 0);
  flag.fell = is_open_ ? first + cycles : kNever;
}

void ExportActivity::transferred(std::string_view initiator, const models::Transfer& transfer,
                                 Cycles cycles, bool succeeded) {
  const bool is_inside =
      transfer.address - memory_map::kAccelerators < memory_map::kAcceleratorsSize;
  if (is_inside && initiator == models::Cpu::kName) access(transfer);
  if (is_inside && transfer.write && succeeded) store(transfer);
  if (!is_inside && initiator != models::Cpu::kName) burst(transfer, cycles);
}

void ExportActivity::access(const models::Transfer& transfer) {
  const unsigned lane = transfer.address % 4;
  pulse(kTop, "psel", transfer.at, 2);
  pulse(kTop, "penable", transfer.at + 1, 1);
  set(kTop, "pwrite", transfer.at, transfer.write ? 1 : 0);
  set(kTop, "paddr", transfer.at, transfer.address - lane);
  set(kTop, "pstrb", transfer.at, transfer.write ? ((1U << transfer.bytes.size()) - 1) << lane : 0);
  set(kTop, transfer.write ? "pwdata" : "prdata", transfer.at + (transfer.write ? 0 : 1),
      word_in(transfer.bytes, 0) << 8 * lane);
  if (!transfer.write) set(kTop, "prdata", transfer.at + 2, 0);
}

void ExportActivity::burst(const models::Transfer& transfer, Cycles cycles) {
  const unsigned width = beat_bits(design_) / 8;
  for (const char* flag : {"dma_request", "dma_ready"})
    pulse(kTop, flag, transfer.first_cycle, cycles);
  if (transfer.write) pulse(kTop, "dma_write", transfer.first_cycle, cycles);
  for (std::size_t first = 0; first < transfer.bytes.size(); first += width) {
    const Cycles at = transfer.first_cycle + first / width * transfer.cycles_per_beat;
    set(kTop, "dma_address", at, transfer.address + first);
    for (unsigned word = 0; word < width / 4; ++word)
      set(kTop, transfer.write ? "dma_write_data" : "dma_read_data", at,
          word_in(transfer.bytes, first + 4 * word), word);
  }
}

void ExportActivity::store(const models::Transfer& transfer) {
  for (const models::BlockDescriptor& block : design_.blocks) {
    const models::regs::Device& device = block.device;
    if (transfer.address == device.base + models::regs::accelerator::command.offset)
      commands_[device.name] = transfer.bytes[0];
    for (const models::regs::RegisterSpec& spec : device.registers) {
      const std::uint32_t index = (transfer.address - device.base - spec.offset) / 4;
      if (index < spec.count)
        set(device.name, spec.name, transfer.at, word_in(transfer.bytes, 0) & spec.writable, index);
    }
  }
}

void ExportActivity::completed(const models::Operation& operation) {
  const std::string& block =
      std::ranges::find(design_.blocks, operation.block, &models::BlockDescriptor::component)
          ->device.name;
  set(block, "command", operation.first, commands_[block]);
  pulse(block, "start", operation.first - 1, 1);
  pulse(block, "busy", operation.first, operation.cycles);
  pulse(block, "last", operation.first + operation.cycles - 1, 1);
}

void ExportActivity::open(Cycles first) {
  for (auto& [name, net] : nets_) {
    for (Word& word : net) word.since = first;
  }
  is_open_ = true;
}

void ExportActivity::close(Cycles end) {
  for (auto& [name, net] : nets_) {
    for (Word& word : net) set(word, end, word.value);
  }
  is_open_ = false;
}

traces::NetActivity ExportActivity::clock(Scope scope, Cycles cycles) const {
  return {{std::move(scope), "clk", 1}, {{2 * cycles, cycles * half_period_}}};
}

std::vector<traces::NetActivity> ExportActivity::nets(
    const std::vector<traces::NetActivity>& recorded, std::uint64_t duration) const {
  if (nets_.empty()) return {};
  const Cycles cycles = duration / (2 * half_period_);
  std::vector all = {clock(scope_of(kTop), cycles)};
  for (const auto& [name, words] : nets_) {
    traces::NetActivity& net =
        all.emplace_back(traces::NetActivity{{scope_of(name.first), name.second}});
    for (const Word& word : words) {
      for (const auto [toggles, high] : word.bits)
        net.bits.push_back({toggles, std::min(duration, 2 * half_period_ * high)});
    }
  }
  for (const auto& [probe, twin] : twins_) {
    const unsigned instances = twin.declaration->instances;
    for (unsigned number = 0; number < instances; ++number) {
      const auto& rtl = twin.block->rtl;
      Scope scope = scope_of((rtl ? "" : "user_") + twin.block->device.name);
      std::ranges::move(rtl ? rtl->path(design_, twin.declaration->name, number) : Scope{"core"},
                        std::back_inserter(scope));
      all.push_back(clock(scope, design_.clock_gating ? twin.clocked : cycles));
      for (const auto& [variable, bits] : recorded) {
        if (variable.probe != probe) continue;
        const std::span own =
            std::span(bits).subspan(number * bits.size() / instances, bits.size() / instances);
        // A user's multiplier has its memory pins among its own nets too.
        const bool is_own = variable.scope[1] == twin.block->component();
        if (!is_own && twin.declaration->clock_signal) continue;
        Scope inner = scope;
        if (is_own) inner.insert(inner.end(), variable.scope.begin() + 2, variable.scope.end());
        all.push_back({{inner, variable.name}, {own.begin(), own.end()}});
      }
    }
  }
  std::ranges::stable_sort(all, {},
                           [](const traces::NetActivity& net) { return net.variable.scope; });
  return all;
}

}  // namespace ringvp::platform
