#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace ringvp::platform {

// Something that the user can mend. The program prints it and exits with status 2.
class InputError : public std::runtime_error {
 public:
  template <typename... Values>
  explicit InputError(fmt::format_string<Values...> format, Values&&... values)
      : std::runtime_error(fmt::format(format, std::forward<Values>(values)...)) {}
};

}  // namespace ringvp::platform
