// A user's Verilog in the multiplier's place. Its ports are those of rtl/mac_multiplier.sv.
#include <fmt/core.h>

#include "models/accelerators/multiplier/multiplier.h"
#include "models/verilog/circuit.h"
#include "models/verilog/socket.h"

namespace ringvp::models {
namespace {

TappedModule tapped_multiplier(const VerilogModule& module, const Parameters& parameters) {
  using enum traces::SignalKind;
  const unsigned lanes = multiplier_config(parameters).lanes;
  const unsigned wide = parameters.ring.bits(), small = parameters.small.bits(parameters.ring);
  TappedModule tapped(module);
  tapped.declaration.memory_ports = lanes;
  for (const char* port : {"d_address", "d_data"}) tapped.add_memory_pins(port, 1);
  for (const char* port : {"b_address", "b_data", "u_data", "v_data", "w_data"})
    tapped.add_memory_pins(port, lanes);
  tapped.add_accesses({"d_reads", wide, reads}, "read_d", 1);
  tapped.add_accesses({"b_reads", small, reads}, "read_b", lanes);
  tapped.add_accesses({"u_reads", wide, reads}, "read_u", 1);
  tapped.add_accesses({"v_reads", small, reads}, "read_v", 1);
  tapped.add_accesses({"w_writes", wide, writes}, "write", 1);
  return tapped;
}

// An operation on copies of its polynomials. Operands that share a slot share their copy.
class CopiedOperation {
 public:
  void take(const Multiplication& original) {
    copies_.clear();
    const auto copy = [&](ConstPolynomial values) {
      if (values.empty()) return Polynomial();
      return Polynomial(
          copies_.try_emplace(values.data(), values.begin(), values.end()).first->second);
    };
    operation = {original.command, original.negate,  copy(original.d), copy(original.b),
                 copy(original.u), copy(original.v), copy(original.w)};
    for (const Polynomial& erased : original.erased) operation.erased.push_back(copy(erased));
  }

  Multiplication operation;

 private:
  std::map<const Coefficient*, std::vector<Coefficient>> copies_;
};

std::vector<Polynomial> results_of(const Multiplication& operation) {
  return operation.w.empty() ? operation.erased : std::vector{operation.w};
}

// The circuit runs ahead on copies of the operands. When it is done, its result is held to that of
// the design's own multiplier, and stored.
class VerilogMultiplier final : public MultiplierDatapath {
 public:
  VerilogMultiplier(const TappedModule& tapped, const BlockContext& context)
      : MultiplierDatapath(tapped.declaration),
        circuit_(tapped, probe(), context.chip),
        config_(multiplier_config(context.parameters)),
        small_(context.parameters.small),
        has_two_ports_(context.parameters.needs.separate_transforms),
        reference_(multiplier_kind(config_.kind).make(config_)) {
    circuit_.never_rewind();
    reference_->probe().set_counting(false);
  }

  Cycles start(const Multiplication& operation) override {
    targets_ = results_of(operation);
    theirs_.take(operation);
    ours_.take(operation);
    results_ = results_of(theirs_.operation);
    small_b_.clear();
    for (const Coefficient value : operation.b) small_b_.push_back(as_small(value));
    cycles_ = 0;
    is_running_ = true;
    circuit_.set(circuit_.port("command"), static_cast<unsigned>(operation.command) + 1);
    circuit_.set(circuit_.port("negate"), operation.negate ? 1 : 0);
    circuit_.set(circuit_.port("add_u"), operation.u.empty() ? 0 : 1);
    circuit_.set(circuit_.port("add_v"), operation.v.empty() ? 0 : 1);
    circuit_.set(start_, 1);
    circuit_.settle();
    circuit_.lead_in();
    circuit_.edge();
    circuit_.set(start_, 0);
    run_ahead();
    return circuit_.recorded();
  }

  [[nodiscard]] Cycles cycles_left() const override { return circuit_.recorded(); }
  void forget() override {
    is_running_ = false;
    circuit_.power_on();
  }

 private:
  std::size_t simulate(std::size_t most) override {
    const std::size_t cycles = circuit_.replay(most);
    if (circuit_.recorded() != 0) return cycles;
    is_running_ ? run_ahead() : store_results();
    return cycles;
  }

  void run_ahead() {
    // A multiplier that takes a cycle for each bit of each product needs less than half of this.
    const Cycles most_cycles = Cycles{64} * config_.ring.n * config_.ring.n;
    do {
      circuit_.settle();
      circuit_.record();
      is_running_ = circuit_.get(last_) == 0;
      if (is_running_ && ++cycles_ == most_cycles) {
        circuit_.give_up("last",
                         fmt::format("never ends: last is still low after {} cycles", cycles_));
      }
      access_memory();
    } while (is_running_ && !circuit_.is_broken() && circuit_.recorded() < circuit_.capacity());
    is_running_ = is_running_ && !circuit_.is_broken();
  }

  // Requests are those before the clock's edge, and read data come after it.
  void access_memory() {
    const bool reads_d = circuit_.get(read_d_) != 0;
    const Coefficient d =
        reads_d ? at(theirs_.operation.d, circuit_.get(d_address_), "d_address") : 0;
    const unsigned b_lanes = circuit_.get(read_b_) != 0 ? config_.lanes : 0;
    for (unsigned lane = 0; lane < b_lanes; ++lane)
      b_read_[lane] = at(small_b_, circuit_.get(b_address_, lane, d_address_.width), "b_address");
    if (circuit_.any(read_u_) || circuit_.any(read_v_)) read_addends();
    if (circuit_.any(write_)) write();

    circuit_.edge();
    if (reads_d) circuit_.set(d_data_, d);
    for (unsigned lane = 0; lane < b_lanes; ++lane)
      circuit_.set(b_data_, lane, small_bits_, b_read_[lane]);
    for (const Addend& addend : addends_)
      circuit_.set(*addend.port, addend.lane, addend.port->width / config_.lanes, addend.value);
    addends_.clear();
  }

  void read_addends() {
    const Multiplication& operation = theirs_.operation;
    for (unsigned lane = 0; lane < config_.lanes; ++lane) {
      const std::uint64_t index = circuit_.get(addend_address_) - lane;
      if (circuit_.get(read_u_, lane, 1) != 0)
        addends_.push_back(
            {&u_data_, lane, at(operation.u, index, "addend_address"), operation.u.data()});
      if (circuit_.get(read_v_, lane, 1) != 0)
        addends_.push_back({&v_data_, lane, as_small(at(operation.v, index, "addend_address")),
                            operation.v.data()});
    }
  }

  // An operand that the operation lacks reads as 0.
  Coefficient at(ConstPolynomial values, std::uint64_t index, const char* address) {
    if (index < values.size()) [[likely]]
      return values[index];
    is_within(index, address);
    return 0;
  }

  void write() {
    for (const Polynomial& result : results_) {
      if (!has_two_ports_ && std::ranges::count(addends_, result.data(), &Addend::slot) != 0) {
        circuit_.give_up(
            "write",
            "reads U or V and writes W in one cycle, but they share a slot, which has one port");
      }
      for (unsigned lane = 0; lane < config_.lanes; ++lane) {
        const std::uint64_t index = circuit_.get(w_address_) - lane;
        if (circuit_.get(write_, lane, 1) != 0 && is_within(index, "w_address"))
          result[index] = circuit_.get(w_data_, lane, d_data_.width);
      }
    }
  }

  bool is_within(std::uint64_t index, const char* address) {
    if (index < config_.ring.n) return true;
    circuit_.give_up(address,
                     fmt::format("asks for coefficient {} through {}, and n is {}",
                                 static_cast<std::int64_t>(index), address, config_.ring.n));
    return false;
  }

  [[nodiscard]] std::uint32_t as_small(Coefficient value) const {
    if (small_.kind != SmallFormat::Kind::sign_magnitude) return small_.narrow(config_.ring, value);
    const int centred = config_.ring.centre(value);
    return (centred < 0 ? 1U << small_.magnitude_bits : 0) |
           (std::abs(centred) & small_.max(config_.ring));
  }

  void store_results() {
    reference_->advance(reference_->start(ours_.operation));
    const std::vector<Polynomial> expected = results_of(ours_.operation);
    for (std::size_t i = 0; i < results_.size(); ++i) {
      const auto [given, right] = std::ranges::mismatch(results_[i], expected[i]);
      if (given == results_[i].end()) {
        std::ranges::copy(results_[i], targets_[i].begin());
        continue;
      }
      const auto command = static_cast<unsigned>(ours_.operation.command) + 1;
      circuit_.give_up(
          "w_data",
          fmt::format(
              "gives a wrong product: after {}, coefficient {} of W is {}, and should be {}",
              name_of(static_cast<regs::MultiplierCommand>(command)), given - results_[i].begin(),
              *given, *right));
    }
    circuit_.tell_all();
  }

  struct Addend {
    const VerilogNet* port;
    unsigned lane;
    Coefficient value;
    const Coefficient* slot;
  };

  Circuit circuit_;
  MultiplierConfig config_;
  SmallFormat small_;
  unsigned small_bits_ = small_.bits(config_.ring);
  bool has_two_ports_;
  std::unique_ptr<MultiplierDatapath> reference_;
  const VerilogNet start_ = circuit_.port("start"), last_ = circuit_.port("last"),
                   read_d_ = circuit_.port("read_d"), read_b_ = circuit_.port("read_b"),
                   read_u_ = circuit_.port("read_u"), read_v_ = circuit_.port("read_v"),
                   write_ = circuit_.port("write"), d_address_ = circuit_.port("d_address"),
                   b_address_ = circuit_.port("b_address"),
                   addend_address_ = circuit_.port("addend_address"),
                   w_address_ = circuit_.port("w_address"), d_data_ = circuit_.port("d_data"),
                   b_data_ = circuit_.port("b_data"), u_data_ = circuit_.port("u_data"),
                   v_data_ = circuit_.port("v_data"), w_data_ = circuit_.port("w_data");

  CopiedOperation theirs_, ours_;
  std::vector<Polynomial> results_, targets_;
  std::vector<Coefficient> small_b_, b_read_ = std::vector<Coefficient>(config_.lanes);
  std::vector<Addend> addends_;
  Cycles cycles_ = 0;
  bool is_running_ = false;
};

Interface multiplier_interface(const Parameters& parameters) {
  using enum PortSpec::Direction;
  const unsigned lanes = multiplier_config(parameters).lanes;
  const unsigned address = std::bit_width(parameters.ring.n - 1);
  const unsigned wide = parameters.ring.bits(), small = parameters.small.bits(parameters.ring);
  return {.clock = "clk",
          .reset = "reset",
          .anchor = "d_address",
          .ports = {{"clk", input},
                    {"reset", input},
                    {"start", input},
                    {"command", input, 3, !parameters.needs.separate_transforms},
                    {"negate", input},
                    {"add_u", input},
                    {"add_v", input},
                    {"last", output},
                    {"read_d", output, 1, false, "read"},
                    {"d_address", output, address},
                    {"d_data", input, wide},
                    {"read_b", output, 1, false, "read"},
                    {"b_address", output, lanes * address},
                    {"b_data", input, lanes * small},
                    {"read_u", output, lanes},
                    {"read_v", output, lanes},
                    {"addend_address", output, address},
                    {"u_data", input, lanes * wide},
                    {"v_data", input, lanes * small},
                    {"write", output, lanes},
                    {"w_address", output, address},
                    {"w_data", output, lanes * wide, false, "", {{"write", true}}}}};
}

std::map<std::string, unsigned> multiplier_parameters(const Parameters& parameters) {
  return {{"N", parameters.ring.n},
          {"Q", parameters.ring.q},
          {"LANES", multiplier_config(parameters).lanes},
          {"MAGNITUDE_BITS", parameters.small.magnitude_bits}};
}

void plug_in(BlockDescriptor& multiplier, const std::function<VerilogModule()>& load) {
  multiplier.make = [load](const BlockContext& context) {
    const TappedModule tapped = tapped_multiplier(load(), context.parameters);
    return make_block<Multiplier>(context, std::make_unique<VerilogMultiplier>(tapped, context));
  };
  multiplier.twin.reset();
  multiplier.rtl = multiplier_rtl(true);
}

}  // namespace

const VerilogSocket multiplier_socket{multiplier_interface, multiplier_parameters, plug_in};

}  // namespace ringvp::models
