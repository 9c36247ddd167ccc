#include "tests/rtl/twin.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace ringvp::models {
namespace {

namespace fs = std::filesystem;

// Follows the generated sources, in the same translation unit. Ports are in the first scope.
constexpr const char* kEntryPoints = R"(
#include "verilated_syms.h"
static VerilatedContext& context = *new VerilatedContext;
static Vtwin& twin = *new Vtwin(&context);
#pragma GCC visibility push(default)
extern "C" void twin_evaluate() { twin.eval(); }
extern "C" void* twin_find(const char* name, unsigned* width) {
  for (const char* path : {"TOP.TOP", "TOP." MODULE}) {
    const VerilatedScope* scope = context.scopeFind(path);
    const VerilatedVar* net = scope ? scope->varFind(name) : nullptr;
    if (!net) continue;
    *width = net->packed().elements();
    return net->datap();
  }
  return nullptr;
}
)";

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

void run(const std::vector<std::string>& words, const fs::path& log) {
  std::string command;
  for (const std::string& word : words) command += shell_word(word) + " ";
  // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted
  if (std::system((command + ">" + shell_word(log) + " 2>&1").c_str()) == 0) return;
  std::ostringstream message;
  message << command << "\n" << std::ifstream(log).rdbuf();
  throw std::runtime_error(message.str());
}

fs::path folder_of(const std::string& twin) {
  for (const auto& entry :
       fs::recursive_directory_iterator(RINGVP_SOURCE_DIR "/models/accelerators")) {
    if (entry.path().filename() == twin + ".sv") return entry.path().parent_path();
  }
  throw std::runtime_error("no block has the twin " + twin);
}

fs::path build(const Declaration& declaration, std::map<std::string, std::string> parameters,
               const fs::path& folder) {
  const fs::path rtl = folder_of(declaration.name);
  // A flag gets 32 bits on the command line. The export's lint checks the widths.
  std::vector<std::string> verilator = {RINGVP_VERILATOR,
                                        "--cc",
                                        "--public-flat-rw",
                                        "-Wno-UNOPTFLAT",
                                        "-Wno-WIDTH",
                                        "--prefix",
                                        "Vtwin",
                                        "--Mdir",
                                        folder,
                                        "-y",
                                        rtl,
                                        "-y",
                                        fs::path(RINGVP_SOURCE_DIR) / "models/block/rtl",
                                        rtl / (declaration.name + ".sv")};
  for (const auto& [name, value] : declaration.parameters) parameters[name] = std::to_string(value);
  for (const auto& [name, value] : parameters) {
    verilator.push_back(std::string("-G").append(name).append("=").append(value));
  }
  run(verilator, folder / "log");

  std::string source = "#define MODULE \"" + declaration.name + "\"\n";
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".cpp") source += "#include \"" + file.filename().string() + "\"\n";
  }
  std::ofstream(folder / "twin.cpp") << source << kEntryPoints;
  const std::string headers = RINGVP_VERILATOR_INCLUDE;
  run({RINGVP_COMPILER, "-std=c++17", "-w", "-shared", "-fPIC", "-I" + headers,
       "-I" + headers + "/vltstd", folder / "twin.cpp", RINGVP_VERILATED, "-o", folder / "twin.so"},
      folder / "log");
  return folder / "twin.so";
}

}  // namespace

Twin::Twin(const Declaration& declaration, const std::map<std::string, std::string>& literals)
    : module_(declaration.name) {
  std::string folder = fs::temp_directory_path() / "ringvp-twin-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("cannot create " + folder);
  library_ = dlopen(build(declaration, literals, folder).c_str(), RTLD_NOW | RTLD_NODELETE);
  if (library_ == nullptr) throw std::runtime_error(dlerror());
  fs::remove_all(folder);
  evaluate_ = reinterpret_cast<decltype(evaluate_)>(dlsym(library_, "twin_evaluate"));
  find_ = reinterpret_cast<decltype(find_)>(dlsym(library_, "twin_find"));
  set("reset", 1);
  tick();
  set("reset", 0);
}

Twin::~Twin() { dlclose(library_); }

Twin::Net Twin::find(const std::string& name) const {
  const auto [entry, fresh] = nets_.try_emplace(name);
  Net& net = entry->second;
  if (fresh) net.bytes = static_cast<std::uint8_t*>(find_(name.c_str(), &net.width));
  return net;
}

Twin::Net Twin::require(const std::string& name) const {
  const Net net = find(name);
  if (net.bytes == nullptr) throw std::runtime_error(module_ + " has no net named " + name);
  return net;
}

unsigned Twin::width(const std::string& net) const { return find(net).width; }

std::uint64_t Twin::get(const std::string& net, unsigned first, unsigned count) {
  if (!std::exchange(settled_, true)) evaluate_();
  const auto [bytes, width] = require(net);
  std::uint64_t value = 0;
  for (unsigned bit = first; bit < std::min(first + count, width); ++bit) {
    value |= static_cast<std::uint64_t>(bytes[bit / 8] >> bit % 8 & 1) << (bit - first);
  }
  return value;
}

void Twin::set(const std::string& port, std::uint64_t value, unsigned first, unsigned count) {
  const auto [bytes, width] = require(port);
  for (unsigned bit = first; bit < std::min(first + count, width); ++bit, value >>= 1) {
    bytes[bit / 8] = (bytes[bit / 8] & ~(1U << bit % 8)) | (value & 1) << bit % 8;
  }
  settled_ = false;
}

void Twin::tick() {
  if (!settled_) evaluate_();
  for (const unsigned level : {1, 0}) {
    set("clk", level);
    evaluate_();
  }
  settled_ = true;
}

}  // namespace ringvp::models
