#include "platform/simulation/host/firmware_files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <random>
#include <tuple>

namespace ringvp::platform {
namespace {

// Messages name a file as the user would. The dot keeps a file called "-" a file.
std::string from_working_folder(const std::string& place) {
  std::error_code unknown;
  const std::string path = std::filesystem::proximate(place, unknown);
  return unknown ? place : path == "-" ? "./-" : path;
}

}  // namespace

FirmwareFiles::~FirmwareFiles() {
  for (const auto& [name, host_name] : temporaries_) std::ignore = sandbox_.remove(host_name);
}

std::string FirmwareFiles::temporary_name(unsigned number) {
  std::string name = fmt::format("ringvp-temporary-{:03}", number);
  std::random_device entropy;
  temporaries_.try_emplace(name, fmt::format(".ringvp-{:08x}{:08x}.part", entropy(), entropy()));
  return name;
}

std::string FirmwareFiles::drafted(const std::string& name) const {
  constexpr std::string_view kSuffix = ".ringvp-draft";
  if (!name.ends_with(kSuffix)) return "";
  std::string place = sandbox_.resolve(name.substr(0, name.size() - kSuffix.size()));
  std::error_code absent;
  const std::filesystem::file_status status = std::filesystem::status(place, absent);
  return exists(status) && !is_regular_file(status) ? "" : place;
}

std::string FirmwareFiles::on_host(const std::string& name) const {
  if (const auto found = temporaries_.find(name); found != temporaries_.end()) return found->second;
  const auto draft = drafts_.find(drafted(name));
  return draft == drafts_.end() ? name : draft->second.draft_path();
}

// Only a file that is there is an input: firmware may look before it makes one.
void FirmwareFiles::note_if_present(const std::string& path) const {
  const std::string place = sandbox_.resolve(path);
  if (access(place.c_str(), F_OK) == 0) note_input(from_working_folder(place));
}

void FirmwareFiles::cut_short(const std::vector<std::string>& arguments) {
  drafts_.clear();
  for (const std::string& argument : arguments) note_if_present(argument);
}

int FirmwareFiles::open(const std::string& name, int flags) {
  if (const std::string place = drafted(name); !place.empty() && (flags & O_CREAT) != 0) {
    drafts_.try_emplace(place, from_working_folder(place));
  }
  const std::string path = on_host(name);
  if ((flags & O_ACCMODE) == O_RDONLY) note_if_present(path);
  return sandbox_.open(path, flags);
}

int FirmwareFiles::remove(const std::string& name) {
  return drafts_.erase(drafted(name)) != 0 ? 0 : sandbox_.remove(on_host(name));
}

int FirmwareFiles::rename(const std::string& from, const std::string& to) {
  const auto draft = drafts_.find(drafted(from));
  if (draft == drafts_.end() || draft->first != sandbox_.resolve(to)) {
    return sandbox_.rename(on_host(from), on_host(to));
  }
  draft->second.commit();
  drafts_.erase(draft);
  return 0;
}

}  // namespace ringvp::platform
