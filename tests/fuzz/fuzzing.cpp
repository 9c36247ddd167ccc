#include "tests/fuzz/fuzzing.h"

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace ringvp::platform {

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

const std::string& scratch_folder() {
  static const std::string folder = [] {
    std::string path = std::filesystem::temp_directory_path() / "ringvp-fuzz-XXXXXX";
    require(mkdtemp(path.data()) != nullptr, "there is a temporary folder");
    return std::filesystem::canonical(path).string();
  }();
  [[maybe_unused]] static const int registered =
      std::atexit([] { std::filesystem::remove_all(folder); });
  return folder;
}

std::string scratch_file(const std::string& name, std::string_view bytes) {
  std::string path = scratch_folder() + "/" + name;
  std::filesystem::remove(path);  // some file systems flush a file that is truncated
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

}  // namespace ringvp::platform

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  ringvp::platform::fuzz(ringvp::platform::Choices({bytes, size}));
  return 0;
}

// SystemC's library wants one, but libFuzzer has the program's `main`.
extern "C" int sc_main(int /*argc*/, char** /*argv*/) { return 1; }
