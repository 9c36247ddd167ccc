#include <ringvp/accelerator.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "models/subsystem/subsystem.h"
#include "platform/base/input_error.h"
#include "platform/chip/costs.h"

namespace ringvp {
namespace {

platform::Design design_of(const std::string& name, const std::vector<std::string>& texts) {
  platform::Settings settings;
  for (const std::string& text : texts) settings.push_back(platform::parse_setting(text));
  platform::Design design = platform::resolve(platform::read_design(name), settings);
  // Memory and supplies are the host platform's.
  design.flash = {};
  design.power_gating = false;
  return design;
}

models::Clock clock_of(const platform::Design& design) {
  const std::uint64_t units_per_second = sc_core::sc_time(1, sc_core::SC_SEC).value();
  if (design.clock_hz() > units_per_second) {
    throw platform::InputError(
        "a cycle at clock.mhz = {} is shorter than SystemC's time resolution of {}; choose a finer "
        "one with sc_set_time_resolution",
        design.clock_mhz, sc_core::sc_get_time_resolution().to_string());
  }
  return {units_per_second, design.clock_hz()};
}

}  // namespace

class AcceleratorSubsystem::Inside : public sc_core::sc_module, private models::DeviceListener {
 public:
  Inside(const sc_core::sc_module_name& name, AcceleratorSubsystem& outside,
         const platform::Design& design, std::uint64_t seed)
      : sc_module(name),
        context_{clock_of(design), *this},
        subsystem_("blocks", context_, design, design.blocks, seed, router_),
        tariff_(platform::costs_of(subsystem_, design).tariff),
        ports_{{"controller", &outside.controller_interrupt},
               {"sampler", &outside.sampler_interrupt},
               {"multiplier", &outside.multiplier_interrupt},
               {"keccak", &outside.keccak_interrupt}} {
    outside.target.bind(entrance_);
    entrance_.register_b_transport(this, &Inside::enter);
    entrance_.register_transport_dbg(this, &Inside::enter_debug);
    inward_.bind(router_.in);
    router_.map_the_rest().bind(exit_);
    exit_.register_b_transport(this, &Inside::leave);
    outward_.bind(outside.dma);
    for (const auto& block : subsystem_.blocks()) connect_interrupt(*block);

    // One process drives the ports, whichever process raises a line.
    sc_core::sc_spawn_options method;
    method.spawn_method();
    method.set_sensitivity(&levels_changed_);
    sc_core::sc_spawn([this] { drive_ports(); }, "drive_ports", &method);
  }

  double energy_nj() {
    traces::Activity activity{.cycles = context_.clock.now()};
    subsystem_.schedule().catch_up(activity.cycles);
    activity.read_counts(tariff_);
    const traces::Energy energy = traces::price(tariff_, activity);
    double sum = 0;
    for (std::size_t i = 0; i < tariff_.components.size(); ++i) {
      if (tariff_.components[i].in_core()) sum += energy.components[i].energy_nj();
    }
    return sum;
  }

  [[nodiscard]] const sc_core::sc_signal<bool>& interrupt_of(const std::string& block) const {
    if (!lines_.contains(block)) throw platform::InputError("the design has no block {}", block);
    return lines_.at(block).signal;
  }

  std::uint32_t execute(unsigned function, std::uint32_t a, std::uint32_t b,
                        sc_core::sc_time& delay) {
    models::Coprocessor* unit = subsystem_.coprocessor();
    if (unit == nullptr)
      throw platform::InputError("the design has no block of the kind instruction");
    const auto [value, cycles] = unit->execute(function, a, b, context_.clock.arrive(delay));
    delay += context_.clock.duration(cycles);
    return value;
  }

 private:
  struct Line {
    sc_core::sc_signal<bool> signal;
    sc_core::sc_out<bool>* port = nullptr;  // The installed header has one for some blocks.
    bool level = false;
  };

  void connect_interrupt(models::Accelerator& block) {
    Line& line = lines_[block.component()];
    if (ports_.contains(block.device().name))
      line.port = ports_.extract(block.device().name).mapped();
    block.interrupt = [this, &line](Cycles at, bool level) {
      if (std::exchange(line.level, level) == level) return;
      levels_changed_.notify(level ? context_.clock.until(at) : sc_core::SC_ZERO_TIME);
    };
  }

  void drive_ports() {
    for (const auto& [absent_block, port] : ports_) port->write(false);
    for (auto& [block, line] : lines_) {
      line.signal.write(line.level);
      if (line.port != nullptr) line.port->write(line.level);
    }
  }

  // Returns the address that it had.
  std::uint64_t move_to_base(tlm::tlm_generic_payload& payload) const {
    constexpr std::uint32_t kWithPeripherals = 0x0200'0000;
    const std::uint64_t address = payload.get_address();
    const std::uint64_t wide = base_address + address % kWithPeripherals;
    const bool is_mapped = std::ranges::any_of(subsystem_.blocks(), [&](const auto& block) {
      return wide - block->device().base < block->device().size;
    });
    payload.set_address(is_mapped ? wide : base_address + address % window_size);
    return address;
  }
  void enter(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const std::uint64_t address = move_to_base(payload);
    inward_->b_transport(payload, delay);
    payload.set_address(address);
  }
  unsigned enter_debug(tlm::tlm_generic_payload& payload) {
    const std::uint64_t address = move_to_base(payload);
    const unsigned moved = inward_->transport_dbg(payload);
    payload.set_address(address);
    return moved;
  }
  void leave(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (payload.get_address() - base_address < window_size) {
      return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }
    outward_->b_transport(payload, delay);
  }

  void misuse(Cycles /*at*/, std::string_view /*kind*/, const std::string& message) override {
    SC_REPORT_WARNING("/ringvp/misuse", message.c_str());
  }

  void printed(const std::string& text) override {
    SC_REPORT_INFO("/ringvp/verilog", text.c_str());
  }
  void broke_down(const std::string& message) override {
    SC_REPORT_ERROR("/ringvp/verilog", message.c_str());
  }

  models::Context context_;
  tlm_utils::simple_target_socket<Inside> entrance_{"entrance"};
  tlm_utils::simple_initiator_socket<Inside> inward_{"inward"};
  models::Router router_{"router"};
  tlm_utils::simple_target_socket<Inside> exit_{"exit"};
  tlm_utils::simple_initiator_socket<Inside> outward_{"outward"};
  models::Subsystem subsystem_;
  traces::Tariff tariff_;
  std::map<std::string, sc_core::sc_out<bool>*> ports_;  // that no block has taken
  std::map<std::string, Line> lines_;
  sc_core::sc_event levels_changed_;
};

AcceleratorSubsystem::AcceleratorSubsystem(const sc_core::sc_module_name& name,
                                           const std::string& design,
                                           const std::vector<std::string>& settings,
                                           std::uint64_t seed)
    : sc_module(name),
      target("target"),
      dma("dma"),
      controller_interrupt("controller_interrupt"),
      sampler_interrupt("sampler_interrupt"),
      multiplier_interrupt("multiplier_interrupt"),
      keccak_interrupt("keccak_interrupt"),
      inside_(std::make_unique<Inside>("inside", *this, design_of(design, settings), seed)) {}

AcceleratorSubsystem::~AcceleratorSubsystem() = default;

const sc_core::sc_signal<bool>& AcceleratorSubsystem::interrupt_of(const std::string& block) const {
  return inside_->interrupt_of(block);
}

std::uint32_t AcceleratorSubsystem::execute(unsigned function, std::uint32_t a, std::uint32_t b,
                                            sc_core::sc_time& delay) {
  return inside_->execute(function, a, b, delay);
}

double AcceleratorSubsystem::energy_nj() { return inside_->energy_nj(); }

}  // namespace ringvp
