#include "platform/design/user_blocks/syntax_tree.h"

#include <boost/property_tree/xml_parser.hpp>
#include <map>

#include "platform/base/json.h"
#include "platform/base/strings.h"
#include "platform/base/text_file.h"

namespace ringvp::platform {
namespace {

bool writes_xml() {
  static const bool writes = ToolFolder().succeeds({"verilator", "--xml-only", "--version"});
  return writes;
}

json::object read_json(const std::filesystem::path& path) {
  constexpr std::size_t kLargestTreeMib = 1024;
  json::parse_options options;
  options.max_depth = 4096;
  options.allow_invalid_utf8 = true;
  return json::parse(read_file(path, kLargestTreeMib), {}, options).as_object();
}

std::string text_at(const json::object& node, std::string_view key) {
  const json::value* value = node.if_contains(key);
  return value != nullptr && value->is_string() ? value->get_string().c_str() : "";
}

std::string element_of(const json::object& node) {
  if (text_at(node, "keyword") == "cont_assign") return "contassign";
  static const std::map<std::string, std::string> renamed = {
      {"cell", "instance"}, {"genblock", "begin"}, {"loop", "while"}};
  const std::string type = lower_case(text_at(node, "type"));
  return renamed.contains(type) ? renamed.at(type) : type;
}

SyntaxTree attributes_of(const json::object& node) {
  SyntaxTree attributes;
  for (const auto& [name, key] : {std::pair("name", "name"),
                                  {"origName", "origName"},
                                  {"id", "addr"},
                                  {"defName", "modp"},
                                  {"dtype_id", "dtypep"},
                                  {"sub_dtype_id", "refDTypep"},
                                  {"vartype", "dtypeName"}}) {
    attributes.put(name, text_at(node, key));
  }
  // An instance names its module by address.
  if (node.contains("level")) attributes.put("name", text_at(node, "addr"));
  std::string location = text_at(node, "loc");
  std::ranges::replace(location, ':', ',');
  attributes.put("loc", location);
  attributes.put("param", text_at(node, "varType") == "GPARAM");
  attributes.put("localparam", text_at(node, "varType") == "LPARAM");
  if (const std::string direction = text_at(node, "direction"); direction != "NONE")
    attributes.put("dir", lower_case(direction));
  if (const std::string range = text_at(node, "range"); !range.empty()) {
    attributes.put("left", range.substr(0, range.find(':')));
    attributes.put("right", range.substr(range.find(':') + 1));
  }
  return attributes;
}

SyntaxTree as_xml(const json::object& node) {
  SyntaxTree tree;
  tree.put_child("<xmlattr>", attributes_of(node));
  SyntaxTree& body = element_of(node) == "while" ? tree.put_child("begin", {}) : tree;
  for (const auto& [key, value] : node) {
    if (!value.is_array()) continue;
    for (const json::value& inner : value.get_array())
      body.push_back({element_of(inner.as_object()), {}})->second = as_xml(inner.as_object());
  }
  return tree;
}

}  // namespace

std::vector<std::string> syntax_tree_options() {
  if (writes_xml()) return {"--xml-only", "--xml-output", "tree.xml"};
  return {"--json-only", "--json-only-output", "tree.json", "--json-only-meta-output",
          "files.json"};
}

SyntaxTree read_syntax_tree(const ToolFolder& folder) {
  SyntaxTree tree;
  if (writes_xml()) {
    boost::property_tree::read_xml(folder.path("tree.xml").string(), tree);
    return tree.get_child("verilator_xml");
  }
  tree.put_child("netlist", as_xml(read_json(folder.path("tree.json"))));
  const json::object meta = read_json(folder.path("files.json"));
  for (const auto& [id, file] : meta.at("files").as_object()) {
    SyntaxTree& entry = tree.add_child("files.file", {});
    entry.put("<xmlattr>.id", std::string(id));
    entry.put("<xmlattr>.filename", text_at(file.as_object(), "filename"));
  }
  return tree;
}

}  // namespace ringvp::platform
