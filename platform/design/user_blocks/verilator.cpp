#include "platform/design/user_blocks/verilator.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "platform/base/assets.h"
#include "platform/base/digest.h"
#include "platform/base/input_error.h"
#include "platform/base/new_files.h"
#include "platform/base/strings.h"
#include "platform/base/suggestions.h"
#include "platform/base/text_file.h"
#include "platform/design/user_blocks/cache.h"
#include "platform/design/user_blocks/ports.h"
#include "platform/design/user_blocks/state_layout.h"
#include "platform/design/user_blocks/syntax_tree.h"

namespace ringvp::platform {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t kLargestBuiltMib = 1024;

constexpr std::array kVerilatorOptions = {
    "--no-timing", "--assert",   "--relative-includes", "-Wno-fatal",
    "-Wno-lint",   "-Wno-style", "-Wwarn-UNDRIVEN",     "-Werror-MULTITOP",
    "--x-assign",  "0",          "--x-initial",         "0"};
constexpr std::array kCompilerOptions = {"-std=c++20", "-w", "-fPIC", "-fvisibility=hidden",
                                         "-fno-strict-aliasing"};

template <typename More>
Words operator+(Words words, const More& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

std::string glue(const std::string& name) { return read_file(asset_path("verilator/" + name), 1); }

std::string last_line_from(const Words& command) {
  const ToolFolder folder;
  folder.run(command);
  const Words lines = folder.log();
  return lines.empty() ? "" : lines.back();
}

// "%Error-KIND: file:line:column: cause" loses its label.
std::string without_label(const std::string& line) { return line.substr(line.find(' ') + 1); }

// None can be written from outside, which would cost far more speed.
std::string readable_nets(const Elaboration& elaboration) {
  std::string text = "`verilator_config\n";
  for (const auto& [module, variables] : elaboration.readable) {
    for (const std::string& variable : variables)
      text += fmt::format("public_flat_rd -module \"{}\" -var \"{}\"\n", module, variable);
  }
  return text;
}

class Build {
 public:
  Build(const UserBlock& block, const Sources& sources)
      : block_(block), options_(kVerilatorOptions.begin(), kVerilatorOptions.end()) {
    copy_sources(sources, folder_);
    for (const std::string& folder : sources.folders())
      options_.push_back(fmt::format("-I{}{}", kCopiedSources, folder));
    if (!block.top.empty()) options_ = options_ + Words{"--top-module", block.top};
    for (std::size_t i = 0; i < sources.listed; ++i)
      options_.push_back(fmt::format("{}{}", kCopiedSources, sources.files[i].name));
  }

  Elaboration elaborate() {
    Elaboration module = read_module();
    const std::map<std::string, std::string> literals = literals_for(module);
    for (const auto& [name, literal] : literals)
      options_.push_back(fmt::format("-G{}={}", name, literal));
    if (!literals.empty()) module = read_module();
    module.parameters = literals;
    if (module.ports.empty()) {
      throw InputError(
          "{}: the module {} has no ports, like a test bench; name the right one with block.{}.top",
          module.place, module.top, block_.name);
    }
    match_ports(module, block_.interface);
    for (const auto& [place, net] : warnings_of("UNDRIVEN")) {
      module.undriven.push_back(fmt::format("{}: nothing drives {} of the block {}, so it is 0",
                                            place, net, block_.name));
    }

    folder_.write("nets.vlt", readable_nets(module));
    run_verilator(
        {"--cc", "--flatten", "-O3", "--prefix", "Vblock", "--Mdir", "generated", "nets.vlt"});
    for (const auto& [place, net] : warnings_of("UNOPTFLAT")) {
      module.possible_loops.push_back(
          fmt::format("{}: the block {} seems to have a combinational loop through {}", place,
                      block_.name, net));
    }
    return module;
  }

  [[nodiscard]] std::string compile() const {
    const std::string headers =
        last_line_from({"verilator", "--getenv", "VERILATOR_ROOT"}) + "/include";
    const Words compiler =
        Words{"c++", "-I" + headers, "-I" + headers + "/vltstd"} + kCompilerOptions;
    folder_.write("library.h", glue("library.h"));
    std::set<std::string> includes;
    for (const auto& entry : std::filesystem::directory_iterator(folder_.path("generated"))) {
      if (entry.path().extension() == ".cpp")
        includes.insert(
            fmt::format("#include \"generated/{}\"\n", entry.path().filename().string()));
    }
    folder_.write(
        "block.cpp",
        filled_in(glue("block.cpp.in"), {{"GENERATED", fmt::to_string(fmt::join(includes, ""))},
                                         {"VARIABLES", variable_rows(folder_.path("generated"))}}));
    folder_.run(compiler + Words{"-O3", "-shared", "-Wl,-z,defs", "-pthread", "block.cpp",
                                 runtime(compiler), "-o", "block.so"});
    return read_file(folder_.path("block.so"), kLargestBuiltMib);
  }

 private:
  // Gives the place and the net of each such warning in Verilator's last run.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> warnings_of(
      const std::string& kind) const {
    std::vector<std::pair<std::string, std::string>> warnings;
    for (const std::string& line : folder_.log()) {
      if (!line.starts_with("%Warning-" + kind)) continue;
      const std::string text = without_label(line);
      warnings.emplace_back(text.substr(0, text.find(": ")), text.substr(text.rfind(": ") + 2));
    }
    return warnings;
  }

  Elaboration read_module() {
    run_verilator(syntax_tree_options());
    return read_elaboration(folder_);
  }

  [[nodiscard]] std::map<std::string, std::string> literals_for(const Elaboration& module) const {
    std::map<std::string, std::string> literals;
    Words names;
    for (const auto& [name, unset] : module.parameters) {
      names.push_back(name);
      if (block_.offered.contains(name)) literals[name] = block_.offered.at(name);
    }
    for (const auto& [wanted, literal] : block_.parameters) {
      auto found = std::ranges::find(names, wanted);
      if (found == names.end()) found = std::ranges::find(names, wanted, upper_case);
      if (found == names.end()) {
        throw InputError("{}: the module {} has no parameter {}; it has {}", module.place,
                         module.top, wanted, names.empty() ? "none" : alternatives(names));
      }
      literals[*found] = literal;
    }
    return literals;
  }

  void run_verilator(const Words& mode) const {
    if (folder_.succeeds(Words{"verilator"} + mode + options_)) return;
    const Words lines = folder_.log();
    const auto error =
        std::ranges::find_if(lines, [](const auto& line) { return line.starts_with("%Error"); });
    throw InputError("{}", error != lines.end() ? without_label(*error)
                                                : "Verilator has failed without a message");
  }

  // It is the same for all blocks, and takes longer than most.
  [[nodiscard]] std::string runtime(const Words& compiler) const {
    const std::string source = glue("runtime.cpp.in");
    const CacheEntry entry(digest_of(fmt::format(
        "{} {} {} {}", tool_versions(), fmt::join(compiler, " "), source, glue("library.h"))));
    if (!entry.has(".o")) {
      folder_.write("runtime.cpp", source);
      folder_.run(compiler + Words{"-c", "runtime.cpp"});
      entry.store(".o", read_file(folder_.path("runtime.o"), kLargestBuiltMib));
    }
    return entry.path(".o");
  }

  const UserBlock& block_;
  ToolFolder folder_;
  Words options_;
};

}  // namespace

void copy_sources(const Sources& sources, const ToolFolder& folder) {
  for (const SourceFile& file : sources.files)
    folder.write(fmt::format("{}{}", kCopiedSources, file.name), file.text);
}

std::string with_real_paths(std::string text, const std::filesystem::path& root) {
  const std::filesystem::path near = root.lexically_proximate(std::filesystem::current_path());
  const std::string folder = near == "." ? "" : (*near.begin() == ".." ? root : near) / "";
  boost::replace_all(text, kCopiedSources, folder);
  return text;
}

const std::string& tool_versions() {
  static const std::string versions = [] {
    if (!is_on_path("verilator") || !is_on_path("c++")) {
      throw InputError(
          "a block of your own needs Verilator and a C++ compiler, and {} is not on the PATH; on "
          "Debian: apt install verilator g++",
          is_on_path("verilator") ? "c++" : "verilator");
    }
    return last_line_from({"verilator", "--version"}) +
           last_line_from({"c++", "-dumpfullversion", "-dumpversion"}) +
           last_line_from({"c++", "-dumpmachine"});
  }();
  return versions;
}

VerilatedBlock verilate(const UserBlock& block, const Sources& sources,
                        const std::string& identity) {
  const CacheEntry entry(digest_of(
      fmt::format("{} {} {} {} {} {} {} {} {}", identity, block.name, to_json({}), tool_versions(),
                  fmt::join(kVerilatorOptions, " "), fmt::join(kCompilerOptions, " "),
                  glue("library.h"), glue("block.cpp.in"), glue("runtime.cpp.in"))));
  if (!entry.has(".json") || !entry.has(".so")) {
    Build build(block, sources);
    entry.store(".json", to_json(build.elaborate()));
    entry.store(".so", build.compile());
  }
  void* library = dlopen(entry.path(".so").c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    throw InputError("{}; set RINGVP_CACHE to a folder from which programs may run", dlerror());
  const auto describe =
      reinterpret_cast<models::verilated::Entry>(dlsym(library, models::verilated::kEntryName));
  return {describe(), elaboration_from_json(read_file(entry.path(".json"), kLargestBuiltMib))};
}

}  // namespace ringvp::platform
