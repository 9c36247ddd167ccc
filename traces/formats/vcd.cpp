#include <fmt/format.h>

#include <array>
#include <cstring>
#include <optional>
#include <utility>

#include "traces/formats/waves.h"

namespace ringvp::traces {
namespace {

class VcdWriter final : public WaveWriter {
 public:
  VcdWriter(const WaveLayout& layout, Write write) : write_(std::move(write)) {
    std::string header =
        fmt::format("$version ringvp $end\n$timescale {} $end\n", layout.timescale());
    std::size_t widest = 0;
    layout.walk([&](const std::string& name) { header += "$scope module " + name + " $end\n"; },
                [&](std::size_t index) {
                  header += declare(layout.variables[index]);
                  widest = std::max(widest, layout.variables[index].width);
                },
                [&] { header += "$upscope $end\n"; });
    write_(header + "$enddefinitions $end\n");
    unknown_.assign(widest + WaveValue::kSlack, 'x');
    buffer_.resize(kBufferBytes + widest + 4 * WaveValue::kSlack);
    next_ = buffer_.data();
  }

  void open(std::uint64_t time, std::span<const WaveValue> values) override {
    const bool first = !closed_;
    if (!first && *closed_ < time) {
      stamp(*closed_);
      for (const WaveValue& value : values) put({{{value.variable, unknown_.data()}}});
    }
    stamp(time);
    if (first) put_text("$dumpvars\n");
    put(values);
    if (first) put_text("$end\n");
  }
  void change(std::uint64_t time, std::span<const WaveValue> values) override {
    stamp(time);
    put(values);
  }
  void close(std::uint64_t time) override { closed_ = time; }
  void finish() override {
    stamp(*closed_);
    flush(next_);
  }

 private:
  static constexpr std::size_t kBufferBytes = 1 << 17;

  // What surrounds a variable's digits.
  struct Line {
    std::uint32_t width;
    std::uint16_t lead;  // 1 for the b of a vector
    std::uint16_t tail_size;
    std::array<char, 8> tail;
  };

  std::string declare(const WaveLayout::Variable& variable) {
    // Codes are made of letters, which no reader takes for a keyword or a time.
    std::string code;
    for (std::size_t rest = lines_.size() + 1; rest != 0; rest = (rest - 1) / 52) {
      code += static_cast<char>(((rest - 1) % 52 < 26 ? 'A' : 'a' - 26) + (rest - 1) % 52);
    }
    const bool vector = variable.width > 1;
    const std::string tail = (vector ? " " : "") + code + "\n";
    Line& line = lines_.emplace_back(Line{static_cast<std::uint32_t>(variable.width), vector,
                                          static_cast<std::uint16_t>(tail.size())});
    tail.copy(line.tail.data(), line.tail.size());
    return fmt::format("$var wire {} {} {}{} $end\n", variable.width, code, variable.name,
                       vector ? fmt::format(" [{}:0]", variable.width - 1) : "");
  }

  void stamp(std::uint64_t time) {
    if (std::exchange(time_, time) == time) return;
    const fmt::format_int digits(time);
    *next_++ = '#';
    put_text({digits.data(), digits.size()});
    *next_++ = '\n';
  }

  void put_text(std::string_view text) { next_ += text.copy(next_, text.size()); }

  // Copies have fixed sizes, and what they write too much is overwritten.
  void put(std::span<const WaveValue> values) {
    char* out = next_;
    const char* const full = buffer_.data() + kBufferBytes;
    const Line* const lines = lines_.data();
    for (const auto [variable, digits] : values) {
      const Line line = lines[variable];
      *out = 'b';
      out += line.lead;
      std::memcpy(out, digits, 16);
      for (std::size_t i = 16; i < line.width; i += 16) std::memcpy(out + i, digits + i, 16);
      out += line.width;
      std::memcpy(out, line.tail.data(), line.tail.size());
      out += line.tail_size;
      if (out >= full) out = flush(out);
    }
    next_ = out;
  }

  char* flush(const char* end) {
    write_({buffer_.data(), static_cast<std::size_t>(end - buffer_.data())});
    return buffer_.data();
  }

  Write write_;
  std::vector<Line> lines_;
  std::string unknown_;
  std::vector<char> buffer_;
  char* next_ = nullptr;
  std::optional<std::uint64_t> time_, closed_;
};

}  // namespace

std::unique_ptr<WaveWriter> make_vcd_writer(const WaveLayout& layout, Write write) {
  return std::make_unique<VcdWriter>(layout, std::move(write));
}

}  // namespace ringvp::traces
