#include "traces/formats/timeline.h"

#include <fmt/core.h>

#include <cmath>

namespace ringvp::traces {
namespace {

std::string json_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ';
    escaped += special ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

}  // namespace

Timeline::Timeline(std::string_view title, double clock_mhz, Write write)
    : clock_mhz_(clock_mhz), write_(std::move(write)) {
  write_(
      fmt::format("{{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
                  R"({{"ph":"M","pid":1,"tid":0,"name":"process_name","args":{{"name":"{}"}}}})",
                  json_text(title)));
}

std::size_t Timeline::track_number(std::string_view category, std::string_view track) {
  // Thread 1 would be taken for the process's main one.
  const auto [place, is_new] =
      tracks_.try_emplace(fmt::format("{}: {}", category, track), tracks_.size() + 2);
  if (is_new) {
    write_(
        fmt::format(",\n"
                    R"({{"ph":"M","pid":1,"tid":{},"name":"thread_name","args":{{"name":"{}"}}}})",
                    place->second, json_text(place->first)));
  }
  return place->second;
}

void Timeline::slice(std::string_view category, std::string_view track, std::string_view name,
                     Cycles first, Cycles cycles, std::string_view fields) {
  // Viewers count in nanoseconds. Rounding both ends keeps neighbours from overlapping.
  const auto nanoseconds = [&](Cycles cycle) {
    return static_cast<std::uint64_t>(std::round(static_cast<double>(cycle) * 1000 / clock_mhz_));
  };
  const std::uint64_t start = nanoseconds(first);
  const std::uint64_t length = nanoseconds(first + cycles) - start;
  const std::size_t number = track_number(category, track);
  write_(
      fmt::format(",\n"
                  R"({{"ph":"X","pid":1,"tid":{},"cat":"{}","name":"{}","ts":{}.{:03},)"
                  R"("dur":{}.{:03},"args":{{"cycle":{},"cycles":{}{}{}}}}})",
                  number, category, json_text(name), start / 1000, start % 1000, length / 1000,
                  length % 1000, first, cycles, fields.empty() ? "" : ",", fields));
}

void Timeline::finish() { write_("\n]}\n"); }

}  // namespace ringvp::traces
