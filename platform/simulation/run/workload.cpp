#include "platform/simulation/run/workload.h"

#include <cmath>
#include <cstdlib>

#include "platform/base/assets.h"
#include "platform/base/input_error.h"
#include "platform/design/isa_name.h"

namespace ringvp::platform {

Until parse_until(const std::string& text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string::npos) return {text};
  const std::string count = text.substr(colon + 1);
  char* end = nullptr;
  const double number = std::strtod(count.c_str(), &end);
  // The colon is part of a name such as pq::infer, which `strtod` would take for infinity.
  if (!count.empty() && count.find_first_of("0123456789+-. ") != 0) return {text};
  if (*end != 0 || !(number >= 1 && number < 1e18) || number != std::floor(number) || colon == 0) {
    throw InputError("until '{}': expected REGION or REGION:N, with N from 1 on", text);
  }
  return {text.substr(0, colon), static_cast<std::uint64_t>(number)};
}

std::string Workload::first_image(bool has_flash, models::Isa isa) const {
  using enum models::Extension;
  if (!firmware.empty()) return firmware;
  std::string built_for;
  for (const models::Isa richer : {models::Isa{zbb}, models::Isa{zba, zbb}}) {
    if (isa.includes(richer)) built_for = '-' + name_of(richer);
  }
  return asset_path(fmt::format("firmware/ringvp{}{}.elf", built_for, has_flash ? "-flash" : ""));
}

}  // namespace ringvp::platform
