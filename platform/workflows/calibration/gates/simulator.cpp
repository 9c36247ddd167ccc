#include "platform/workflows/calibration/gates/simulator.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace ringvp::platform {

GateSimulator::GateSimulator(const Netlist& netlist, const Circuit& circuit)
    : circuit_(circuit),
      clock_(netlist.clock),
      gates_(netlist.nets),
      pulses_(netlist.nets),
      spent_(netlist.parts.size()) {
  for (const auto& [net, part] : netlist.owners) gates_[net].part = part;
  const auto ticks = [&](double ns) {
    const double exact = ns / circuit.critical_path_ns * kPathTicks;
    return static_cast<std::uint16_t>(std::clamp<long>(std::lround(exact), 1, kPathTicks));
  };
  std::uint16_t input_delay = kPathTicks / 4;
  std::vector<std::vector<Reader>> readers_of(netlist.nets);
  for (const auto& [cell, inputs, outputs] : netlist.instances) {
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const auto net = static_cast<std::uint32_t>(outputs[i]);
      Gate& gate = gates_[net];
      gate.function = cell->outputs[i].function;
      gate.delay = {ticks(circuit.delay_ns[net][kRise]), ticks(circuit.delay_ns[net][kFall])};
      for (std::size_t pin = 0; pin < inputs.size(); ++pin)
        readers_of[inputs[pin]].push_back({net, 1U << pin});
      if (!cell->flip_flop) continue;
      registers_.push_back({net, inputs[cell->flip_flop->clock], &*cell->flip_flop});
      input_delay = std::min({input_delay, gate.delay[kRise], gate.delay[kFall]});
    }
  }
  for (const auto& [name, nets] : netlist.inputs) {
    for (const Net net : nets) gates_[net].delay = {input_delay, input_delay};
  }
  gates_[1].function = ~TruthTable{0};
  for (std::uint32_t net = 0; net < gates_.size(); ++net) {
    gates_[net].first_reader = readers_.size();
    gates_[net].readers = readers_of[net].size();
    readers_.insert(readers_.end(), readers_of[net].begin(), readers_of[net].end());
    touch(net);
  }
  settle();
}

void GateSimulator::set(Net input, bool value) { set_state(input, value); }

double GateSimulator::cycle(bool has_edge) {
  pulses_[clock_] = has_edge;
  clock_pj_ = has_edge ? circuit_.pulse_pj(clock_) : 0;
  spent_[0].clock_pj += clock_pj_;
  for (const auto [from, to, enable] : circuit_.clock_tree) {
    pulses_[to] = pulses_[from] && value(enable);
    if (!pulses_[to]) continue;
    clock_pj_ += circuit_.pulse_pj(to);
    spent_[gates_[to].part].clock_pj += circuit_.pulse_pj(to);
  }
  for (const auto [output, clock, flop] : registers_) {
    const TruthTable sampled = pulses_[clock] ? flop->next : kInputTables[kState];
    set_state(output,
              (((sampled | flop->preset) & ~flop->clear) >> gates_[output].inputs & 1) != 0);
  }
  return clock_pj_ + settle();
}

void GateSimulator::set_state(Net net, bool state) {
  Gate& gate = gates_[net];
  if ((gate.inputs >> kState != 0) == state) return;
  gate.inputs ^= 1U << kState;
  touch(net);
}

inline void GateSimulator::touch(std::uint32_t net) {
  if (!std::exchange(gates_[net].touched, true)) touched_.push_back(net);
}

// A change that is no longer wanted stays in the wheel, and is known there by its time.
void GateSimulator::evaluate_touched() {
  for (const std::uint32_t net : touched_) {
    Gate& gate = gates_[net];
    gate.touched = false;
    if (((gate.function >> gate.inputs & 1) != 0) == gate.value) {
      gate.due = 0;
    } else if (gate.due == 0) {
      gate.due = now_ + gate.delay[gate.value ? kFall : kRise];
      wheel_[gate.due % (kPathTicks + 1)].push_back(net);
      ++waiting_;
    }
  }
  touched_.clear();
}

double GateSimulator::settle() {
  double energy_pj = 0;
  now_ = 0;
  evaluate_touched();
  while (waiting_ != 0) {
    std::vector<std::uint32_t>& due = wheel_[++now_ % (kPathTicks + 1)];
    if (due.empty()) continue;
    for (const std::uint32_t net : due) {
      Gate& gate = gates_[net];
      if (gate.due != now_) continue;
      gate.due = 0;
      gate.value = !gate.value;
      const double edge_pj = circuit_.edge_pj[net][gate.value ? kRise : kFall];
      energy_pj += edge_pj;
      spent_[gate.part].logic_pj += edge_pj;
      for (const Reader reader : std::span(readers_).subspan(gate.first_reader, gate.readers)) {
        gates_[reader.gate].inputs ^= reader.pin_mask;
        touch(reader.gate);
      }
    }
    waiting_ -= due.size();
    due.clear();
    evaluate_touched();
  }
  return energy_pj;
}

}  // namespace ringvp::platform
