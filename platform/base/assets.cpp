#include "platform/base/assets.h"

#include <dlfcn.h>

#include <filesystem>

#include "platform/base/input_error.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;

// Looks upwards from the library or program that holds this code, so a prefix may be moved.
fs::path find_share() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&asset_path), &library);
  const bool shared = library.dli_fname != nullptr &&
                      fs::path(library.dli_fname).filename().string().starts_with("libringvp");
  const fs::path binary = fs::canonical(shared ? library.dli_fname : "/proc/self/exe");
  for (fs::path folder = binary.parent_path();; folder = folder.parent_path()) {
    std::error_code unreadable;
    if (fs::exists(folder / "share/ringvp/designs", unreadable)) return folder / "share/ringvp";
    if (!folder.has_relative_path()) break;
  }
  throw InputError("the installation is incomplete: no share/ringvp belongs to {}",
                   binary.string());
}

}  // namespace

std::string asset_path(std::string_view relative) {
  static const fs::path share = find_share();
  return share / relative;
}

}  // namespace ringvp::platform
