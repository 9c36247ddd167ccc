#include <ringvp/accelerator.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "models/subsystem/subsystem.h"
#include "platform/base/input_error.h"
#include "platform/chip/configuration_of.h"
#include "platform/chip/costs.h"
#include "platform/chip/memory_map.h"

namespace ringvp {
namespace {

Design design_of(const std::string& name, const std::vector<std::string>& texts) {
  Settings settings;
  for (const std::string& text : texts) settings.push_back(parse_setting(text));
  return resolve(read_design(name), settings);
}

Clock clock_of(const Design& design) {
  const std::uint64_t units_per_second = sc_core::sc_time(1, sc_core::SC_SEC).value();
  if (design.clock_hz() > units_per_second) {
    throw InputError(
        "a cycle at clock.mhz = {} is shorter than SystemC's time resolution of {}; choose a finer "
        "one with sc_set_time_resolution",
        design.clock_mhz, sc_core::sc_get_time_resolution().to_string());
  }
  return {units_per_second, design.clock_hz()};
}

}  // namespace

class AcceleratorSubsystem::Inside : public sc_core::sc_module, private Monitor {
 public:
  Inside(const sc_core::sc_module_name& name, AcceleratorSubsystem& outside, const Design& design,
         std::uint64_t seed)
      : sc_module(name),
        context_{clock_of(design), *this},
        configuration_("config", context_, configuration_of(design, seed)),
        ports_{&outside.controller_interrupt, &outside.sampler_interrupt,
               &outside.multiplier_interrupt, &outside.keccak_interrupt} {
    outside.target.bind(entrance_);
    entrance_.register_b_transport(this, &Inside::enter);
    entrance_.register_transport_dbg(this, &Inside::enter_debug);
    inward_.bind(router_.in);
    router_.map(regs::config::base, regs::config::size).bind(configuration_.socket);
    router_.map_the_rest().bind(exit_);
    exit_.register_b_transport(this, &Inside::leave);
    outward_.bind(outside.dma);
    if (design.hardware.multiplier) add_accelerators(design);

    // One process drives the ports, whichever process raises a line.
    sc_core::sc_spawn_options method;
    method.spawn_method();
    method.set_sensitivity(&levels_changed_);
    sc_core::sc_spawn([this] { drive_ports(); }, "drive_ports", &method);
  }

  double energy_nj() {
    if (!subsystem_) return 0;
    Activity activity{.cycles = context_.clock.now()};
    subsystem_->schedule().catch_up(activity.cycles);
    activity.read_counts(tariff_);
    const Energy energy = price(tariff_, activity);
    return energy.total.energy_nj() - energy.components[index_of(Component::bus)].energy_nj() -
           energy.components[index_of(Component::ram)].energy_nj();
  }

 private:
  void add_accelerators(const Design& design) {
    subsystem_ = std::make_unique<Subsystem>("blocks", context_, design.hardware, router_);
    tariff_ = costs_of(*subsystem_, design).tariff;
    for (Accelerator* block : subsystem_->blocks()) {
      const unsigned line =
          memory_map::source_of(block->component()) - memory_map::source_of(Component::controller);
      block->interrupt = [this, line](Cycles at, bool level) {
        if (std::exchange(levels_[line], level) == level) return;
        levels_changed_.notify(level ? context_.clock.until(at) : sc_core::SC_ZERO_TIME);
      };
    }
  }

  void drive_ports() {
    for (std::size_t line = 0; line < ports_.size(); ++line) ports_[line]->write(levels_[line]);
  }

  // Returns the address that it had.
  static std::uint64_t move_to_base(tlm::tlm_generic_payload& payload) {
    const std::uint64_t address = payload.get_address();
    payload.set_address(base_address + address % window_size);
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

  Context context_;
  tlm_utils::simple_target_socket<Inside> entrance_{"entrance"};
  tlm_utils::simple_initiator_socket<Inside> inward_{"inward"};
  Router router_{"router"};
  tlm_utils::simple_target_socket<Inside> exit_{"exit"};
  tlm_utils::simple_initiator_socket<Inside> outward_{"outward"};
  Configuration configuration_;
  std::unique_ptr<Subsystem> subsystem_;
  Tariff tariff_;
  std::array<sc_core::sc_out<bool>*, 4> ports_;
  std::array<bool, 4> levels_{};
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

double AcceleratorSubsystem::energy_nj() { return inside_->energy_nj(); }

}  // namespace ringvp
