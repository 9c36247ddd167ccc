// Runs a raw image on Ibex's netlist. Prints each cycle's energy, and the address of any store in
// it.
#include <fmt/core.h>

#include <bit>

#include "platform/base/text_file.h"
#include "platform/workflows/calibration/gates/synthesis.h"
#include "platform/workflows/calibration/ibex_bench.h"

namespace ringvp::platform {
namespace {

void print_energies(const char* liberty, const char* ibex, const char* image, const char* cycles) {
  const CellLibrary library = read_cell_library({liberty});
  const Netlist netlist = IbexSynthesis(ibex, library).run({}, ToolFolder());
  std::string bytes = read_file(image, 16);
  bytes.resize(std::bit_ceil(bytes.size()));
  const IbexRun run = run_ibex(netlist, analyse_circuit(netlist, library),
                               {bytes.begin(), bytes.end()}, std::stoul(cycles));
  std::vector<std::uint32_t> stored(run.energy_pj.size());
  for (const Store& store : run.stores) stored[store.cycle] = store.word_address;
  for (std::size_t i = 0; i < stored.size(); ++i)
    fmt::print("{} {}\n", run.energy_pj[i], stored[i]);
}

}  // namespace
}  // namespace ringvp::platform

extern "C" int sc_main(int argc, char** argv) {
  if (argc != 5) {
    fmt::print(stderr, "usage: ibex_energy LIBERTY IBEX IMAGE CYCLES\n");
    return 2;
  }
  ringvp::platform::print_energies(argv[1], argv[2], argv[3], argv[4]);
  return 0;
}
