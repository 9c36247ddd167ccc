#include "tests/rtl/lockstep.h"

#include <random>
#include <sstream>
#include <stdexcept>

namespace ringvp::models {
namespace {

class Comparison final : public traces::ProbeListener {
 public:
  Comparison(traces::Probe& probe, Twin& twin, const std::function<void(Cycles)>& each_cycle)
      : probe_(probe), twin_(twin), each_cycle_(each_cycle) {
    probe_.set_listener(this);
  }
  ~Comparison() override { probe_.set_listener(nullptr); }

  void chunk(const traces::Probe& /*probe*/, Cycles /*first*/, std::size_t count) override {
    for (std::size_t row = 0; row < count; ++row, ++cycle_) {
      each_cycle_(cycle_);
      for (std::size_t index = 0; index < probe_.signals().size(); ++index) compare(index, row);
      twin_.tick();
    }
  }
  void change(const traces::Probe& /*probe*/, std::size_t /*signal*/, Cycles /*at*/,
              std::uint32_t /*value*/, unsigned /*amount*/) override {}
  void clocked(const traces::Probe& /*probe*/, Cycles /*first*/, Cycles /*count*/) override {}

  [[nodiscard]] Cycles compared() const { return cycle_; }

 private:
  void compare(std::size_t index, std::size_t row) {
    const traces::Signal& signal = probe_.signals()[index];
    if (!signal.is_wire()) return;
    if (twin_.width(signal.name) != signal.width * signal.copies) {
      throw std::runtime_error("the twin has no net " + signal.name + " of the declared width");
    }
    for (unsigned copy = 0; copy < signal.copies; ++copy) {
      const std::size_t at = row * signal.copies + copy;
      for (unsigned plane = 0; plane < signal.planes(); ++plane) {
        expect(signal, copy, 16 * plane, std::min(16U, signal.width - 16 * plane),
               probe_.column(index, plane)[at]);
      }
      if (signal.kind != traces::SignalKind::products) continue;
      const unsigned bits = probe_.signals()[signal.left].width;
      for (unsigned j = 0; j < probe_.signals()[signal.right].width; ++j) {
        const bool selected = (probe_.values(signal.right).get(at) >> j & 1) != 0;
        expect(signal, copy, j * bits, bits, selected ? probe_.values(signal.left).get(at) : 0);
      }
    }
  }

  void expect(const traces::Signal& signal, unsigned copy, unsigned first, unsigned bits,
              unsigned model) {
    const std::uint64_t net = twin_.get(signal.name, copy * signal.width + first, bits);
    if (net == model) return;
    std::ostringstream message;
    message << "cycle " << cycle_ << ", " << signal.name << ", copy " << copy << ", from bit "
            << first << ": the model has " << model << ", the twin " << net;
    throw std::runtime_error(message.str());
  }

  traces::Probe& probe_;
  Twin& twin_;
  const std::function<void(Cycles)>& each_cycle_;
  Cycles cycle_ = 0;
};

}  // namespace

void run_in_lockstep(Datapath& datapath, Twin& twin, Cycles cycles,
                     const std::function<void(Cycles)>& each_cycle) {
  Comparison comparison(datapath.probe(), twin, each_cycle);
  std::minstd_rand splits(cycles);
  for (Cycles left = cycles; left != 0;) {
    const Cycles step = 1 + splits() % left;
    datapath.advance(step);
    left -= step;
  }
  if (comparison.compared() != cycles) throw std::runtime_error("the probe hid some cycles");
}

}  // namespace ringvp::models
