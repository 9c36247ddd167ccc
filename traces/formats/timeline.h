#pragma once

#include <map>
#include <string>

#include "traces/formats/write.h"
#include "traces/signal.h"

namespace ringvp::traces {

// Slices on named tracks, in the JSON trace event format that Perfetto and Chrome open. They may
// come in any order, but those of one track must not overlap.
class Timeline {
 public:
  Timeline(std::string_view title, double clock_mhz, Write write);

  // `fields` is the inside of a JSON object, or empty.
  void slice(std::string_view category, std::string_view track, std::string_view name, Cycles first,
             Cycles cycles, std::string_view fields = "");
  void finish();

 private:
  std::size_t track_number(std::string_view category, std::string_view track);

  double clock_mhz_;
  Write write_;
  std::map<std::string, std::size_t> tracks_;
};

}  // namespace ringvp::traces
