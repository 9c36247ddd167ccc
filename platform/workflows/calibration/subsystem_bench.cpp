#include "platform/workflows/calibration/subsystem_bench.h"

#include <fmt/core.h>

#include "platform/base/interruption.h"
#include "platform/design/memory_map.h"

namespace ringvp::platform {
namespace {

class SubsystemBench {
 public:
  SubsystemBench(const Netlist& netlist, const Circuit& circuit, const BusTraffic& traffic)
      : netlist_(netlist),
        gates_(netlist, circuit),
        traffic_(traffic),
        memories_(netlist.memories.size()) {
    for (const Netlist::Memory& memory : netlist.memories) contents_.emplace_back(memory.words);
    set("reset", 1);
    for (int i = 0; i < 3; ++i) gates_.cycle();
    set("reset", 0);
    set("dma_ready", 1);
    for (int i = 0; i < 3; ++i) idle_pj_ = gates_.cycle();
  }

  RegionAtGates run_until(Cycles end) {
    RegionAtGates region{.in_accesses_pj = std::vector<double>(netlist_.parts.size()),
                         .memories = std::vector<RegionAtGates::MemoryUse>(memories_.size())};
    region.parts.resize(netlist_.parts.size());
    gates_.take_spent();
    while (cycle_ < end) {
      if (cycle_ % 1024 == 0) stop_if_interrupted();
      drive_apb();
      const bool is_idle = gates_.cycle() == idle_pj_ && phase_ == Phase::idle;
      const std::vector<GateSimulator::Spent> spent = gates_.take_spent();
      // While all is still, each cycle until the next access is the same.
      const Cycles next =
          next_access_ < traffic_.accesses.size() ? traffic_.accesses[next_access_].setup : end;
      const Cycles cycles = is_idle ? std::clamp(next, cycle_ + 1, end) - cycle_ : 1;
      for (std::size_t i = 0; i < spent.size(); ++i) {
        region.parts[i].clock_pj += static_cast<double>(cycles) * spent[i].clock_pj;
        region.parts[i].logic_pj += spent[i].logic_pj;
        if (phase_ != Phase::idle)
          region.in_accesses_pj[i] += spent[i].clock_pj + spent[i].logic_pj;
      }
      check_interrupts();
      finish_apb();
      serve_dma();
      for (std::size_t i = 0; i < memories_.size(); ++i) serve_memory(i, region.memories[i]);
      cycle_ += cycles;
    }
    return region;
  }

 private:
  // The cycle after an access still belongs to it, since its wires return to rest.
  enum class Phase { idle, setup, access, after };
  struct Pins {
    std::uint64_t read_address = 0, read_data = 0, write_address = 0, write_data = 0;
  };

  void set(std::span<const Net> nets, std::uint64_t value) {
    for (const Net net : nets) gates_.set(net, (std::exchange(value, value >> 1) & 1) != 0);
  }
  void set(const char* port, std::uint64_t value) { set(netlist_.inputs.at(port), value); }
  [[nodiscard]] std::uint64_t get(std::span<const Net> nets) const {
    std::uint64_t value = 0;
    for (std::size_t bit = 0; bit < nets.size(); ++bit)
      value |= std::uint64_t{gates_.value(nets[bit])} << bit;
    return value;
  }
  [[nodiscard]] std::uint64_t get(const char* port) const { return get(netlist_.outputs.at(port)); }

  void require(bool is_equal, const char* what) const {
    if (is_equal) return;
    throw NetlistMismatch(
        fmt::format("in cycle {} the netlist's {} differs from the model's", cycle_, what));
  }

  void drive_apb() {
    const bool is_due =
        next_access_ < traffic_.accesses.size() && traffic_.accesses[next_access_].setup <= cycle_;
    if (phase_ == Phase::setup) {
      phase_ = Phase::access;
    } else if (phase_ != Phase::access && is_due) {
      phase_ = Phase::setup;
      const BusTraffic::Access& access = traffic_.accesses[next_access_];
      set("pwrite", access.write ? 1 : 0);
      set("paddr", access.address);
      set("pstrb", access.write ? access.strobes : 0);
      if (access.write) set("pwdata", access.data);
      namespace config = models::regs::config;
      if (memory_map::kAccelerators + access.address == config::base + config::entropy.offset)
        set("entropy", access.data);
    }
    set("psel", phase_ == Phase::setup || phase_ == Phase::access ? 1 : 0);
    set("penable", phase_ == Phase::access ? 1 : 0);
  }

  void finish_apb() {
    if (phase_ == Phase::after) phase_ = Phase::idle;
    if (phase_ != Phase::access || get("pready") == 0) return;
    const BusTraffic::Access& access = traffic_.accesses[next_access_++];
    for (unsigned byte = 0; byte < 4 && !access.write; ++byte) {
      const bool is_read = (access.strobes >> byte & 1) != 0;
      require(!is_read || ((get("prdata") ^ access.data) >> 8 * byte & 0xff) == 0, "prdata");
    }
    phase_ = Phase::after;
  }

  void check_interrupts() {
    for (; next_levels_ < traffic_.levels.size() && traffic_.levels[next_levels_].from <= cycle_;
         ++next_levels_)
      interrupts_ = traffic_.levels[next_levels_].interrupts;
    require(get("interrupts") == interrupts_, "interrupts");
  }

  void serve_dma() {
    if (get("dma_request") == 0) return;
    require(next_beat_ < traffic_.beats.size(), "dma_request");
    const BusTraffic::Beat& beat = traffic_.beats[next_beat_++];
    require(get("dma_address") == beat.address && (get("dma_write") != 0) == beat.write,
            "dma_address");
    const std::span read(netlist_.inputs.at("dma_read_data"));
    const std::span written(netlist_.outputs.at("dma_write_data"));
    for (std::size_t i = 0; i < beat.bytes.size(); ++i) {
      if (!beat.write) set(read.subspan(8 * i, 8), beat.bytes[i]);
      require(!beat.write || get(written.subspan(8 * i, 8)) == beat.bytes[i], "dma_write_data");
    }
  }

  // A pin counts when the memory takes its value.
  void serve_memory(std::size_t index, RegionAtGates::MemoryUse& use) {
    const Netlist::Memory& memory = netlist_.memories[index];
    Pins& pins = memories_[index];
    const auto take = [&](std::uint64_t& pin, std::uint64_t value) {
      use.pin_toggles += std::popcount(std::exchange(pin, value) ^ value);
      return value;
    };
    if (get(memory.read) != 0) {
      const std::uint64_t address = take(pins.read_address, get(memory.read_address));
      set(memory.read_data, take(pins.read_data, contents_[index][address % memory.words]));
      ++use.reads;
    }
    const std::uint64_t parts = get(memory.write);
    if (parts == 0) return;
    std::uint64_t& word =
        contents_[index][take(pins.write_address, get(memory.write_address)) % memory.words];
    const std::uint64_t data = take(pins.write_data, get(memory.write_data));
    const std::size_t width = memory.write_data.size() / memory.write.size();
    for (std::size_t part = 0; part < memory.write.size(); ++part) {
      const std::uint64_t mask = (parts >> part & 1) * ((std::uint64_t{1} << width) - 1)
                                 << part * width;
      word = (word & ~mask) | (data & mask);
    }
    ++use.writes;
  }

  const Netlist& netlist_;
  GateSimulator gates_;
  const BusTraffic& traffic_;
  std::vector<Pins> memories_;
  std::vector<std::vector<std::uint64_t>> contents_;
  double idle_pj_ = 0;
  Cycles cycle_ = 0;
  Phase phase_ = Phase::idle;
  std::size_t next_access_ = 0, next_beat_ = 0, next_levels_ = 0;
  std::uint32_t interrupts_ = 0;
};

}  // namespace

std::vector<RegionAtGates> replay(const Netlist& netlist, const Circuit& circuit,
                                  const ModelRun& run) {
  SubsystemBench bench(netlist, circuit, run.traffic);
  std::vector<RegionAtGates> regions;
  for (const ModelRun::Region& region : run.regions) {
    bench.run_until(region.first);
    regions.push_back(bench.run_until(region.end));
  }
  return regions;
}

}  // namespace ringvp::platform
