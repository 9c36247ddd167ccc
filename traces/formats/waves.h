#pragma once

#include <memory>

#include "traces/formats/write.h"
#include "traces/recording/wave_writer.h"

// The waveform formats. The layout must outlive its writer.
namespace ringvp::traces {

// Between two stretches every value is x.
std::unique_ptr<WaveWriter> make_vcd_writer(const WaveLayout& layout, Write write);

// The same, compressed. The library makes the file itself, at `path`, so that must be no device.
// Throws std::runtime_error, in which the file is called `shown_path`.
std::unique_ptr<WaveWriter> make_fst_writer(const WaveLayout& layout, const std::string& path,
                                            const std::string& shown_path);

}  // namespace ringvp::traces
