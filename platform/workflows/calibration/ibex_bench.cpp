#include "platform/workflows/calibration/ibex_bench.h"

#include <cstring>
#include <utility>

namespace ringvp::platform {

IbexRun run_ibex(const Netlist& netlist, const Circuit& circuit, std::vector<std::uint8_t> memory,
                 std::size_t cycles) {
  GateSimulator gates(netlist, circuit);
  const auto set = [&](const char* port, std::uint32_t value) {
    for (const Net net : netlist.inputs.at(port))
      gates.set(net, (std::exchange(value, value >> 1) & 1) != 0);
  };
  const auto get = [&](const char* port) {
    std::uint32_t value = 0;
    unsigned bit = 0;
    for (const Net net : netlist.outputs.at(port)) value |= (gates.value(net) ? 1U : 0U) << bit++;
    return value;
  };
  const auto place_of = [&](std::uint32_t address) {
    return &memory[(address & ~3U) % memory.size()];
  };
  const auto word_at = [&](std::uint32_t address) {
    std::uint32_t word = 0;
    std::memcpy(&word, place_of(address), sizeof word);
    return word;
  };

  gates.cycle();
  set("reset_n", 1);
  IbexRun run;
  for (std::size_t cycle = 0; cycle < cycles; ++cycle) {
    run.energy_pj.push_back(gates.cycle());
    run.clock_pj.push_back(gates.clock_pj());
    // Memory answers in the next cycle, and holds its outputs until it is read again.
    set("fetched", get("fetch"));
    if (get("fetch") != 0) set("instruction", word_at(get("fetch_address")));
    set("accessed", get("access"));
    if (get("access") == 0) continue;
    const std::uint32_t address = get("address");
    if (get("write") == 0) {
      set("read_data", word_at(address));
      continue;
    }
    Store& store = run.stores.emplace_back(Store{cycle, address & ~3U, 0});
    for (unsigned lane = 0; lane < 4; ++lane) {
      if ((get("enables") >> lane & 1) == 0) continue;
      store.data |= get("write_data") & 0xffU << 8 * lane;
      place_of(address)[lane] = store.data >> 8 * lane;
    }
  }
  return run;
}

}  // namespace ringvp::platform
