#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <utility>

#include "traces/formats/waves.h"

namespace ringvp::traces {
namespace {

class SaifWriter final : public WaveWriter {
 public:
  SaifWriter(const WaveLayout& layout, Write write) : layout_(layout), write_(std::move(write)) {
    for (const WaveLayout::Variable& variable : layout.variables) {
      nets_.push_back(
          {std::string(variable.width + WaveValue::kSlack, '0'), std::vector<Bit>(variable.width)});
    }
  }

  void open(std::uint64_t time, std::span<const WaveValue> values) override {
    skipped_ = time - duration_;
    for (const WaveValue& value : values) update(value, duration_, 0);
  }
  void change(std::uint64_t time, std::span<const WaveValue> values) override {
    for (const WaveValue& value : values) update(value, time - skipped_, 1);
  }
  void close(std::uint64_t time) override { duration_ = time - skipped_; }

  void finish() override {
    write_(fmt::format(
        "(SAIFILE\n(SAIFVERSION \"2.0\")\n(DIRECTION \"backward\")\n(DESIGN \"ringvp\")\n"
        "(PROGRAM_NAME \"ringvp\")\n(DIVIDER / )\n(TIMESCALE {})\n(DURATION {})\n",
        layout_.timescale(), duration_));
    std::string indent;
    bool in_nets = false;
    const auto end_nets = [&] {
      if (std::exchange(in_nets, false)) write_(indent + ")\n");
    };
    layout_.walk(
        [&](const std::string& name) {
          end_nets();
          write_(indent + "(INSTANCE " + name + "\n");
          indent += "  ";
        },
        [&](std::size_t index) {
          if (!std::exchange(in_nets, true)) write_(indent + "(NET\n");
          write_net(index, indent + "  ");
        },
        [&] {
          end_nets();
          indent.resize(indent.size() - 2);
          write_(indent + ")\n");
        });
    write_(")\n");
  }

 private:
  struct Bit {
    std::uint64_t toggles = 0;
    std::uint64_t high = 0;  // the times of its falls minus those of its rises
  };
  struct Net {
    std::string digits;
    std::vector<Bit> bits;  // in the order of the digits
  };

  // Compares eight digits at a time. Those of 0 and 1 differ in their lowest bit.
  void update(const WaveValue& value, std::uint64_t time, unsigned toggles) {
    Net& net = nets_[value.variable];
    const std::size_t width = net.bits.size();
    for (std::size_t first = 0; first < width; first += 8) {
      std::uint64_t before = 0;
      std::uint64_t after = 0;
      std::memcpy(&before, &net.digits[first], 8);
      std::memcpy(&after, value.digits + first, 8);
      std::memcpy(&net.digits[first], &after, 8);
      std::uint64_t changed = (before ^ after) & 0x0101010101010101;
      if (width - first < 8) changed &= (std::uint64_t{1} << 8 * (width - first)) - 1;
      for (; changed != 0; changed &= changed - 1) {
        const int place = std::countr_zero(changed);
        Bit& bit = net.bits[first + place / 8];
        bit.toggles += toggles;
        bit.high += time - (after >> place & 1) * 2 * time;
      }
    }
  }

  void write_net(std::size_t index, const std::string& indent) {
    const auto& [scope, name, width] = layout_.variables[index];
    for (std::size_t number = 0; number < width; ++number) {
      const std::size_t place = width - 1 - number;
      const Bit& bit = nets_[index].bits[place];
      const std::uint64_t high = bit.high + (nets_[index].digits[place] == '1' ? duration_ : 0);
      write_(fmt::format("{}({}{} (T0 {}) (T1 {}) (TX 0) (TC {}) (IG 0))\n", indent, name,
                         width == 1 ? "" : fmt::format("\\[{}\\]", number), duration_ - high, high,
                         bit.toggles));
    }
  }

  const WaveLayout& layout_;
  Write write_;
  std::vector<Net> nets_;
  std::uint64_t duration_ = 0;  // of the closed stretches
  std::uint64_t skipped_ = 0;   // the time outside stretches so far
};

}  // namespace

std::unique_ptr<WaveWriter> make_saif_writer(const WaveLayout& layout, Write write) {
  return std::make_unique<SaifWriter>(layout, std::move(write));
}

}  // namespace ringvp::traces
