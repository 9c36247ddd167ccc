#include "platform/design/user_blocks/ports.h"

#include "platform/base/input_error.h"
#include "platform/base/strings.h"

namespace ringvp::platform {
namespace {

using Port = Elaboration::Port;

std::string prefix_of(const Elaboration& module, const std::string& anchor) {
  for (const Port& port : module.ports) {
    const std::string name = lower_case(port.name);
    if (name.ends_with(anchor)) return name.substr(0, name.size() - anchor.size());
  }
  return "";
}

const Port* find_port(const Elaboration& module, const std::string& prefix,
                      const models::PortSpec& spec) {
  for (const std::string& name :
       {prefix + spec.name, spec.name, prefix + spec.other_name, spec.other_name}) {
    for (const Port& port : module.ports) {
      if (lower_case(port.name) == lower_case(name)) return &port;
    }
  }
  return nullptr;
}

std::string bits(unsigned width) {
  return width == 0 ? "1 to 32 bits" : fmt::format("{} bit{}", width, width == 1 ? "" : "s");
}

}  // namespace

std::map<std::string, Port> match_ports(const Elaboration& module,
                                        const models::Interface& interface) {
  const std::string prefix = prefix_of(module, lower_case(interface.anchor));
  std::map<std::string, Port> ports;
  for (const models::PortSpec& spec : interface.ports) {
    const char* direction =
        spec.direction == models::PortSpec::Direction::input ? "input" : "output";
    const Port* port = find_port(module, prefix, spec);
    if (port == nullptr && spec.is_optional) continue;
    if (port == nullptr) {
      throw InputError("{}: the module {} lacks the port {}, an {} of {}", module.place, module.top,
                       spec.name, direction, bits(spec.width));
    }
    if (port->direction != direction) {
      throw InputError("{}: {} is an {}, and must be an {}", port->place, port->name,
                       port->direction, direction);
    }
    if (port->width != 0 && (spec.width == 0 ? port->width > 32 : port->width != spec.width)) {
      throw InputError("{}: {} has {}, and must have {}", port->place, port->name,
                       bits(port->width), bits(spec.width));
    }
    ports[spec.name] = *port;
  }
  return ports;
}

}  // namespace ringvp::platform
