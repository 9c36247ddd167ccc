// The text files that users write. The first byte names the format.
#include "platform/base/input_error.h"
#include "platform/design/design.h"
#include "platform/design/technology/technology.h"
#include "platform/design/user_blocks/sources.h"
#include "platform/simulation/host/intel_hex.h"
#include "platform/workflows/calibration/liberty/cell_library.h"
#include "platform/workflows/study/study_file.h"
#include "tests/fuzz/firmware_reader.h"
#include "tests/fuzz/fuzzing.h"

namespace ringvp::platform {
namespace {

// Without separators, the files that it names are bundled ones or in the scratch folder.
std::string confined_file(const std::string& name, std::string text) {
  std::ranges::replace_if(text, [](char c) { return c == '/' || c == '\\'; }, '_');
  return scratch_file(name, text);
}

std::string toml_file(const std::string& text) { return confined_file("input.toml", text); }

void read_as_design(const std::string& path) {
  const std::string printed = to_toml(resolve(read_design(path)));
  try {
    require(to_toml(resolve(read_design(scratch_file("printed.toml", printed)))) == printed,
            "a printed design means the same");
  } catch (const InputError& error) {
    require(false, error.what());
  }
}

void read_as_study(const std::string& path) {
  const Study study = read_study(path, {}, {});
  const Point last = study.point(study.points() - 1);
  resolve(*last.source, last.settings);
}

}  // namespace

void fuzz(Choices choices) try {
  const std::uint8_t format = choices.byte();
  const std::string text(choices.take());
  if (format == 'd') read_as_design(toml_file(text));
  if (format == 's') read_as_study(toml_file(text));
  if (format == 't') to_toml(read_technology(toml_file(text)));
  if (format == 'v') read_sources({confined_file("input.v", text)});
  if (format == 'x') parse_intel_hex(text, "input.hex");
  if (format == 'l') read_cell_library({scratch_file("input.lib", text)});
  if (format == 'p' || format == 'h') read_as_firmware(text, format == 'h');
} catch (const InputError& error) {
  require(*error.what() != 0, "a refusal has a reason");
}

}  // namespace ringvp::platform
