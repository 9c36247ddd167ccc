#include "platform/workflows/calibration/library_figures.h"

#include "platform/workflows/calibration/gates/circuit.h"

namespace ringvp::platform {
namespace {

// A NAND toggling in the process of the figures below: osu018's, divided by 32.
constexpr double kGateAt45nmPj = 0.06565 / 32;

double mean_of(ByEdge<double> values) { return (values[kRise] + values[kFall]) / 2; }

// A flip-flop drives both inputs of a NAND, which drives both inputs of another. Its
// second output, if it has one, drives nothing and still switches.
void measure_cells(const CellLibrary& library, Technology& technology) {
  enum : Net { clock = 2, data, held, gated, unused, inverse, nets };
  const LibraryCell& nand = library.cells.at(library.nand);
  const LibraryCell& flip_flop = library.cells.at(library.flip_flop);
  Instance flop{&flip_flop, std::vector<Net>(flip_flop.inputs.size()),
                std::vector<Net>(flip_flop.outputs.size(), inverse)};
  flop.inputs[flip_flop.flip_flop->clock] = clock;
  flop.inputs[flip_flop.flip_flop->data] = data;
  flop.outputs[0] = held;
  const Circuit circuit = analyse_circuit(
      {nets, {flop, {&nand, {held, held}, {gated}}, {&nand, {gated, gated}, {unused}}}, clock},
      library);
  technology.cells = {.gate_toggle_pj = mean_of(circuit.edge_pj[gated]),
                      .gate_leakage_nw = nand.leakage_nw,
                      .flop_clock_pj = circuit.clock_pj,
                      .flop_toggle_pj = mean_of(circuit.edge_pj[data]) +
                                        mean_of(circuit.edge_pj[held]) +
                                        mean_of(circuit.edge_pj[inverse]),
                      .flop_ge = flip_flop.area / nand.area};
}

}  // namespace

// docs/energy.md gives the source of each figure.
Technology library_figures(const CellLibrary& library) {
  Technology technology;
  technology.corner = {library.volts, library.celsius};
  technology.macros = library.macros;
  measure_cells(library, technology);
  const auto& cells = technology.cells;
  const double pj = cells.gate_toggle_pj / kGateAt45nmPj;
  technology.sram = {.access_pj = 1.36 * pj,
                     .pin_toggle_pj = 0.0136 * pj,
                     .area_ge = 3155 / 0.798,
                     .leakage_nw_per_ge = cells.gate_leakage_nw / 10,
                     .overwrite_pj = 0.0136 * pj};
  technology.cpu = {.clock_pj = 10 * pj, .toggle_pj = 0.43 * pj, .area_ge = 26600};
  technology.bus = {.toggle_pj = 0.045 * pj, .wire_ge = 10};
  constexpr double kControllerFlops = 320;
  technology.controller = {.clock_pj = kControllerFlops * cells.flop_clock_pj,
                           .toggle_pj = cells.flop_toggle_pj + 10 * cells.gate_toggle_pj,
                           .area_ge = kControllerFlops * (cells.flop_ge + kLogicGePerBit)};
  return technology;
}

}  // namespace ringvp::platform
