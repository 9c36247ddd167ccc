#pragma once

#include <toml++/toml.h>

#include <string>
#include <vector>

namespace ringvp::platform {

// Reads at most 4 MiB, as `read_text` does. Throws InputError with the line and the cause.
toml::table read_toml(const std::string& path);

// A table is written as a document, with its keys sorted, and anything else as a value.
std::string toml_text(const toml::node& node);

// "file:line", for messages.
std::string location_of(const toml::node& node);

// `flatten` passes over a key whose value is {}. Only a heading may have nothing under it.
void refuse_empty_tables(const toml::table& table, bool top = true);

struct TomlEntry {
  std::string key;  // dotted, in lower case
  const toml::node* node;
};

// Every value that is not a table, in the file's order. Refuses a key that is there twice.
std::vector<TomlEntry> flatten(const toml::table& table);

}  // namespace ringvp::platform
