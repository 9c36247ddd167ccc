#pragma once

#include <string>
#include <utility>
#include <vector>
#include "platform/base/toml_file.h"
#include "platform/design/technology/technology.h"

namespace ringvp::platform {

// The numbers of a technology file, each with its key. Reading, scaling and writing go by these.
using NamedFigures = std::vector<std::pair<std::string, double*>>;

NamedFigures figures_of(Technology& technology);  // with those of its `cpus`
// A file need not state these, and a calibration does not.
NamedFigures optional_figures_of(Technology& technology);
NamedFigures figures_of(Calibration& calibration);
NamedFigures figures_of(CpuCalibration& cpu);
NamedFigures figures_of(Macro& macro);

// All of the following throw InputError with the entry's line.
double amount(const TomlEntry& entry);
unsigned whole_amount(const TomlEntry& entry);
std::string text_of(const TomlEntry& entry);

// Sets the figure that the entry names. `others` are the valid keys that are not figures.
void assign(const NamedFigures& figures, const TomlEntry& entry,
            std::initializer_list<const char*> others);

void require_all(const NamedFigures& figures, const std::vector<TomlEntry>& entries,
                 const std::string& where, std::string_view advice);

}  // namespace ringvp::platform
