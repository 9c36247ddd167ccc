#include "traces/formats/saif.h"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <utility>

namespace ringvp::traces {
namespace {

// The dots and brackets of a generated scope are part of an instance's name.
std::string escaped(const std::string& name) {
  std::string text;
  for (const char character : name) {
    if (character == '.' || character == '[' || character == ']') text += '\\';
    text += character;
  }
  return text;
}

class SaifWriter final : public WaveWriter {
 public:
  SaifWriter(const WaveLayout& layout, Write write, FurtherNets further)
      : layout_(layout), write_(std::move(write)), further_(std::move(further)) {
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
    std::vector<NetActivity> nets;
    nets.reserve(nets_.size());
    for (std::size_t index = 0; index < nets_.size(); ++index) nets.push_back(activity_of(index));
    std::ranges::move(further_(nets, duration_), std::back_inserter(nets));
    WaveLayout whole;
    for (const NetActivity& net : nets) whole.variables.push_back(net.variable);

    std::string indent;
    bool in_nets = false;
    const auto end_nets = [&] {
      if (std::exchange(in_nets, false)) write_(indent + ")\n");
    };
    whole.walk(
        [&](const std::string& name) {
          end_nets();
          write_(indent + "(INSTANCE " + escaped(name) + "\n");
          indent += "  ";
        },
        [&](std::size_t index) {
          if (!std::exchange(in_nets, true)) write_(indent + "(NET\n");
          write_net(nets[index], indent + "  ");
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

  [[nodiscard]] NetActivity activity_of(std::size_t index) const {
    const auto& [digits, bits] = nets_[index];
    NetActivity net{layout_.variables[index]};
    for (std::size_t place = bits.size(); place-- != 0;)
      net.bits.push_back(
          {bits[place].toggles, bits[place].high + (digits[place] == '1' ? duration_ : 0)});
    return net;
  }

  void write_net(const NetActivity& net, const std::string& indent) {
    for (std::size_t number = 0; number < net.bits.size(); ++number) {
      const auto [toggles, high] = net.bits[number];
      write_(fmt::format("{}({}{} (T0 {}) (T1 {}) (TX 0) (TC {}) (IG 0))\n", indent,
                         net.variable.name,
                         net.bits.size() == 1 ? "" : fmt::format("\\[{}\\]", number),
                         duration_ - high, high, toggles));
    }
  }

  const WaveLayout& layout_;
  Write write_;
  FurtherNets further_;
  std::vector<Net> nets_;
  std::uint64_t duration_ = 0;  // of the closed stretches
  std::uint64_t skipped_ = 0;   // the time outside stretches so far
};

}  // namespace

std::unique_ptr<WaveWriter> make_saif_writer(const WaveLayout& layout, Write write,
                                             FurtherNets further) {
  return std::make_unique<SaifWriter>(layout, std::move(write), std::move(further));
}

}  // namespace ringvp::traces
