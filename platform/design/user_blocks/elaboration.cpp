#include "platform/design/user_blocks/elaboration.h"

#include <boost/describe.hpp>

#include "platform/base/input_error.h"
#include "platform/base/json.h"
#include "platform/design/user_blocks/syntax_tree.h"

namespace ringvp::platform {

BOOST_DESCRIBE_STRUCT(Elaboration::Port, (), (name, direction, place, width))
BOOST_DESCRIBE_STRUCT(Elaboration, (),
                      (top, place, ports, parameters, registers, no_nets, has_processes,
                       possible_loops, undriven))

namespace {

using Tree = SyntaxTree;

// A target is the last operand of its assignment, and the first of each selection from it.
void add_targets(const std::string& type, const Tree& node, std::set<std::string>& names) {
  if (type == "varref") names.insert(attribute(node, "name"));
  for (const auto& [inner_type, inner] : node) {
    if (inner_type == "<xmlattr>") continue;
    add_targets(inner_type, inner, names);
    if (type != "concat") break;
  }
}

struct Uses {
  std::set<std::string> registers, counters, mentioned;
  std::set<std::string> readable, perhaps_genvars;
};

void add_uses(const Tree& node, Uses& uses) {
  for (const auto& [type, inner] : node) {
    if (type == "assigndly") add_targets(inner.back().first, inner.back().second, uses.registers);
    // A loop ends in the statement that steps its counter.
    if (type == "while" && !inner.back().second.empty() &&
        inner.back().second.back().first == "assign") {
      const auto& [target_type, target] = inner.back().second.back().second.back();
      add_targets(target_type, target, uses.counters);
    }
    if (type == "varref") uses.mentioned.insert(attribute(inner, "name"));
    add_uses(inner, uses);
  }
}

class Reader {
 public:
  explicit Reader(const Tree& xml) {
    for (const auto& [type, file] : xml.get_child("files"))
      files_[attribute(file, "id")] = attribute(file, "filename");
    for (const auto& [type, node] : xml.get_child("netlist.typetable"))
      types_[attribute(node, "id")] = {type, &node};
    const Tree* top = nullptr;
    for (const auto& [type, node] : xml.get_child("netlist")) {
      modules_[attribute(node, "name")] = &node;
      // Modules are sorted from the top down.
      if (type == "module" && top == nullptr) top = &node;
    }
    if (top == nullptr) throw InputError("its sources have no module");
    found.top = attribute(*top, "origName");
    found.place = place_of(*top);
    read_interface(*top);
    read_module(*top, "");
  }

  Elaboration found;

 private:
  [[nodiscard]] std::string place_of(const Tree& node) const {
    const std::string location = attribute(node, "loc");
    const std::size_t comma = location.find(',');
    return fmt::format("{}:{}", files_.at(location.substr(0, comma)),
                       std::stoi(location.substr(comma + 1)));
  }

  void read_interface(const Tree& module) {
    for (const auto& [type, node] : module) {
      if (type != "var") continue;
      if (attribute(node, "param") == "true") found.parameters[attribute(node, "name")];
      if (attribute(node, "dir").empty()) continue;
      const auto& [kind, data] = types_.at(attribute(node, "dtype_id"));
      const int span = data->get("<xmlattr>.left", 0) - data->get("<xmlattr>.right", 0);
      found.ports.push_back({attribute(node, "name"), attribute(node, "dir"), place_of(node),
                             kind == "basicdtype" ? std::abs(span) + 1U : 0});
    }
  }

  void read_module(const Tree& module, const std::string& scope) {
    Uses uses;
    add_uses(module, uses);
    read_scope(module, scope, uses);
    // Verilator 5.006 cannot make a genvar readable, and tells variables apart only by name.
    for (const std::string& name : uses.perhaps_genvars) uses.readable.erase(name);
    found.readable[attribute(module, "origName")].merge(uses.readable);
  }

  void read_scope(const Tree& parent, const std::string& scope, Uses& uses) {
    for (const auto& [type, node] : parent) {
      const std::string name = attribute(node, "name");
      found.has_processes |= type == "always";
      if (type == "var") {
        read_variable(node, scope, uses);
        if (!attribute(parent, "origName").empty() || uses.registers.contains(name)) continue;
        if (attribute(node, "vartype") == "integer")
          uses.perhaps_genvars.insert(attribute(node, "origName"));
      } else if (type == "instance") {
        read_module(*modules_.at(attribute(node, "defName")), scope + name + '.');
      } else if (type != "func" && type != "task") {
        read_scope(node, type == "begin" && !name.empty() ? scope + name + '.' : scope, uses);
      }
    }
  }

  void read_variable(const Tree& node, const std::string& scope, Uses& uses) {
    const std::string name = attribute(node, "name");
    if (attribute(node, "param") == "true" || attribute(node, "localparam") == "true") return;
    if (!is_of_fixed_size(attribute(node, "dtype_id"))) {
      throw InputError("{}: {} is a string, a queue or the like, which no hardware has",
                       place_of(node), name);
    }
    const auto data_type = types_.find(attribute(node, "dtype_id"));
    if (data_type != types_.end() && data_type->second.first == "ifacerefdtype") return;
    const bool is_port = !attribute(node, "dir").empty();
    const bool is_register = uses.registers.contains(name);
    if (is_register) found.registers.insert(scope + name);
    if (!is_register && (is_port ? !scope.empty() : uses.counters.contains(name))) {
      found.no_nets.insert(scope + name);
    } else if (is_register || is_port || uses.mentioned.contains(name)) {
      uses.readable.insert(attribute(node, "origName"));
    }
  }

  // Only then is a copy of the state's bytes a copy of the state.
  [[nodiscard]] bool is_of_fixed_size(const std::string& id) const {
    if (!types_.contains(id)) return true;
    const auto& [kind, data] = types_.at(id);
    for (const char* growing :
         {"queuedtype", "dynarraydtype", "assocarraydtype", "classrefdtype"}) {
      if (kind == growing) return false;
    }
    return attribute(*data, "name") != "string" &&
           is_of_fixed_size(data->get("<xmlattr>.sub_dtype_id", "none"));
  }

  std::map<std::string, std::string> files_;
  std::map<std::string, std::pair<std::string, const Tree*>> types_;
  std::map<std::string, const Tree*> modules_;
};

}  // namespace

Elaboration read_elaboration(const ToolFolder& folder) {
  return Reader(read_syntax_tree(folder)).found;
}

std::string to_json(const Elaboration& elaboration) {
  return json::serialize(json::value_from(elaboration));
}

Elaboration elaboration_from_json(const std::string& text) {
  return json::value_to<Elaboration>(json::parse(text));
}

}  // namespace ringvp::platform
