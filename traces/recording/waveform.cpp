#include "traces/recording/waveform.h"

#include <cmath>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace ringvp::traces {
namespace {

using Digits = std::array<char, 8>;
constexpr std::array<Digits, 256> kDigitsOfByte = [] {
  std::array<Digits, 256> table{};
  for (unsigned i = 0; i < 256 * 8; ++i) table[i / 8][i % 8] = (i / 8 << i % 8 & 0x80) ? '1' : '0';
  return table;
}();

// For 1 to 16 bits. Always writes 16 characters.
char* put_digits(char* out, unsigned value, unsigned width) {
  value <<= 16 - width;
  std::memcpy(out, &kDigitsOfByte[value >> 8 & 0xff], 8);
  std::memcpy(out + 8, &kDigitsOfByte[value & 0xff], 8);
  return out + width;
}

void put_wire(char* out, const std::uint16_t* row, std::size_t plane_stride, unsigned width,
              unsigned copies) {
  const unsigned top = (width - 1) / 16;
  for (unsigned copy = copies; copy-- > 0;) {
    out = put_digits(out, row[top * plane_stride + copy], width - 16 * top);
    for (unsigned plane = top; plane-- > 0;) {
      out = put_digits(out, row[plane * plane_stride + copy], 16);
    }
  }
}

bool wire_changed(const std::uint16_t* row, std::size_t plane_stride, unsigned width,
                  unsigned copies) {
  for (unsigned bit = 0; bit < width; bit += 16, row += plane_stride) {
    const std::uint16_t* before = row - copies;
    for (unsigned copy = 0; copy < copies; ++copy) {
      if (row[copy] != before[copy]) return true;
    }
  }
  return false;
}

// One cycle of a factor of an AND array, which has one plane or two.
struct Factor {
  const std::uint16_t* row;
  std::size_t plane_stride;
  unsigned width;

  [[nodiscard]] std::uint64_t operator[](std::ptrdiff_t copy) const {
    return width <= 16 ? row[copy] : row[copy] | std::uint32_t{(row + plane_stride)[copy]} << 16;
  }
};

void put_products(char* out, Factor left, Factor right, unsigned copies) {
  std::array<std::array<char, 32>, 2> rows{};
  rows[0].fill('0');
  for (unsigned copy = copies; copy-- > 0;) {
    put_wire(rows[1].data(), left.row + copy, left.plane_stride, left.width, 1);
    const std::uint64_t selected = right[copy];
    for (unsigned bit = right.width; bit-- > 0; out += left.width) {
      std::memcpy(out, &rows[selected >> bit & 1], sizeof rows[0]);
    }
  }
}

bool products_changed(Factor left, Factor right, std::ptrdiff_t copies) {
  const auto factors = [&](std::ptrdiff_t at) {
    return left[at] == 0 || right[at] == 0 ? 0 : left[at] << 32 | right[at];
  };
  for (std::ptrdiff_t copy = 0; copy < copies; ++copy) {
    if (factors(copy) != factors(copy - copies)) return true;
  }
  return false;
}

std::vector<std::uint16_t> copy_columns(const Probe& probe, std::size_t count) {
  std::size_t row = 0;
  for (const Signal& signal : probe.signals()) row += signal.planes() * signal.copies;
  std::vector<std::uint16_t> values;
  values.reserve(row * (count + 1));
  for (std::size_t i = 0; i < probe.signals().size(); ++i) {
    const std::size_t copies = probe.signals()[i].copies;
    for (unsigned plane = 0; plane < probe.signals()[i].planes(); ++plane) {
      const std::uint16_t* column = probe.column(i, plane);
      values.insert(values.end(), column - copies, column + count * copies);
    }
  }
  return values;
}

WaveLayout::Variable in_its_scope(WaveLayout::Variable variable) {
  std::string& name = variable.name;
  for (std::size_t dot = 0; (dot = name.find('.')) != std::string::npos; name.erase(0, dot + 1))
    variable.scope.push_back(name.substr(0, dot));
  return variable;
}

}  // namespace

Waveform::Waveform(const Tariff& tariff, const ComponentSet& components) {
  layout_.half_period = std::max(1LL, std::llround(5e5 / tariff.clock_mhz));
  for (; layout_.exponent < -9 && layout_.half_period % 10 == 0; ++layout_.exponent) {
    layout_.half_period /= 10;
  }
  for (const Tariff::OfProbe& priced : tariff.probes) {
    sources_.push_back(
        {priced.probe, priced.is_datapath, std::vector(priced.probe->signals().size(), kHidden)});
  }
  declare_variables(tariff, components);
  std::erase_if(sources_, [](const Source& source) {
    return std::ranges::all_of(source.variables, [](std::size_t v) { return v == kHidden; });
  });
  for (Source& source : sources_) find_columns(source);
  shown_.resize(layout_.variables.size());
}

// A wire stands under the component that pays for it, so the toggles of a scope are the report's.
void Waveform::declare_variables(const Tariff& tariff, const ComponentSet& components) {
  for (const std::size_t payer : components) {
    for (Source& source : sources_) {
      const Tariff::OfProbe& priced = tariff.probes[&source - sources_.data()];
      const Probe& probe = *source.probe;
      std::vector<std::string> scope = {"ringvp", tariff.components[payer].name};
      if (priced.owner != payer) scope.push_back(tariff.components[priced.owner].name);
      for (std::size_t i = 0; i < probe.signals().size(); ++i) {
        const Signal& signal = probe.signals()[i];
        if (!signal.is_wire() || priced.payer(i) != payer) continue;
        const std::size_t width = std::size_t{signal.width} * signal.copies;
        source.variables[i] = layout_.variables.size();
        layout_.variables.push_back(in_its_scope({scope, signal.name, width, &probe}));
        digits_.emplace_back(width + WaveValue::kSlack, '0');
      }
    }
  }
}

void Waveform::find_columns(Source& source) {
  if (!source.is_datapath) return;
  const std::vector<Signal>& signals = source.probe->signals();
  std::vector<std::size_t> columns = {0};
  for (const Signal& signal : signals) {
    columns.push_back(columns.back() + signal.planes() * signal.copies);
  }
  for (std::size_t i = 0; i < signals.size(); ++i) {
    const std::size_t variable = source.variables[i];
    if (variable == kHidden) continue;
    const Signal& signal = signals[i];
    char* digits = digits_[variable].data();
    source.wires.push_back(signal.kind != SignalKind::products
                               ? Wire{variable, digits, signal.width, signal.copies, columns[i]}
                               : Wire{variable, digits, signals[signal.left].width, signal.copies,
                                      columns[signal.left], signals[signal.right].width,
                                      columns[signal.right]});
  }
}

bool Waveform::wants(const Probe& probe) const {
  return std::ranges::find(sources_, &probe, &Source::probe) != sources_.end();
}

Waveform::Source& Waveform::source_of(const Probe& probe) {
  return *std::ranges::find(sources_, &probe, &Source::probe);
}

void Waveform::chunk(const Probe& probe, Cycles first, std::size_t count) {
  if (count != 0) source_of(probe).chunks.push_back({first, count, copy_columns(probe, count)});
}

void Waveform::change(const Probe& probe, std::size_t signal, Cycles at, std::uint32_t value,
                      unsigned /*amount*/) {
  const std::size_t variable = source_of(probe).variables[signal];
  if (variable != kHidden) events_.push_back({at, static_cast<std::uint32_t>(variable), value});
}

void Waveform::show(const Event& event) {
  const std::array<std::uint16_t, 2> planes = {static_cast<std::uint16_t>(event.value),
                                               static_cast<std::uint16_t>(event.value >> 16)};
  char* digits = digits_[event.variable].data();
  put_wire(digits, planes.data(), 1, layout_.variables[event.variable].width, 1);
  shown_[shown_count_++] = {event.variable, digits};
}

template <bool kOnlyChanges>
void Waveform::show(const Source& source, const Chunk& chunk, std::size_t row) {
  const std::uint16_t* const values = chunk.values.data();
  const std::size_t rows = chunk.count + 1;
  WaveValue* shown = shown_.data() + shown_count_;
  for (const Wire& wire : source.wires) {
    const std::uint16_t* now = values + wire.column * rows + row * wire.copies;
    if (wire.right_width != 0) {
      const Factor left{now, rows * wire.copies, wire.width};
      const Factor right{values + wire.right_column * rows + row * wire.copies, left.plane_stride,
                         wire.right_width};
      if (kOnlyChanges && !products_changed(left, right, wire.copies)) continue;
      put_products(wire.digits, left, right, wire.copies);
    } else if (wire.copies == 1 && wire.width <= 16) {
      if (kOnlyChanges && now[0] == now[-1]) continue;
      put_digits(wire.digits, now[0], wire.width);
    } else {
      if (kOnlyChanges && !wire_changed(now, rows * wire.copies, wire.width, wire.copies)) continue;
      put_wire(wire.digits, now, rows * wire.copies, wire.width, wire.copies);
    }
    *shown++ = {wire.variable, wire.digits};
  }
  shown_count_ = shown - shown_.data();
}

std::span<const WaveValue> Waveform::take_shown() {
  return {shown_.data(), std::exchange(shown_count_, 0)};
}

std::uint64_t Waveform::time_of(Cycles half_cycles) const {
  std::uint64_t time = 0;
  if (__builtin_mul_overflow(half_cycles, layout_.half_period, &time)) {
    throw std::overflow_error("the run is too long for the 64-bit times of a waveform");
  }
  return time;
}

void Waveform::open(Cycles first) {
  for (const Source& source : sources_) {
    if (source.is_datapath) {
      show<false>(source, {first, 0, copy_columns(*source.probe, 0)}, 0);
      continue;
    }
    for (std::size_t i = 0; i < source.variables.size(); ++i) {
      if (source.variables[i] == kHidden) continue;
      show({first, static_cast<std::uint32_t>(source.variables[i]), source.probe->value(i)});
    }
  }
  earliest_ = end_ = std::max(first, end_);
  const std::span<const WaveValue> values = take_shown();
  for (WaveWriter* writer : writers_) writer->open(time_of(2 * earliest_), values);
}

void Waveform::settle(Cycles before) {
  std::ranges::stable_sort(events_, {}, &Event::at);
  shown_.resize(std::max(shown_.size(), layout_.variables.size() + events_.size()));
  const auto next_of = [](const Source& source) {
    return source.chunks.empty() ? kNever : source.chunks.front().first + source.done;
  };
  std::vector<Source*> busy;
  for (Source& source : sources_) {
    if (!source.chunks.empty()) busy.push_back(&source);
  }
  auto event = events_.begin();
  while (true) {
    Cycles cycle = event == events_.end() ? kNever : event->at;
    for (const Source* source : busy) cycle = std::min(cycle, next_of(*source));
    if (cycle >= before) break;
    for (; event != events_.end() && event->at == cycle; ++event) show(*event);
    for (Source* source : busy) {
      if (next_of(*source) != cycle) continue;
      show<true>(*source, source->chunks.front(), ++source->done);
      if (source->done < source->chunks.front().count) continue;
      source->chunks.pop_front();
      source->done = 0;
    }
    if (shown_count_ == 0) continue;
    earliest_ = std::max(earliest_, cycle);
    end_ = earliest_ + 1;
    const std::span<const WaveValue> values = take_shown();
    for (WaveWriter* writer : writers_) {
      writer->change(time_of(2 * earliest_ + 1), values);
    }
  }
  events_.erase(events_.begin(), event);
}

void Waveform::close(Cycles end) {
  settle(kNever);
  end_ = std::max(end_, end);
  for (WaveWriter* writer : writers_) writer->close(time_of(2 * end_));
}

}  // namespace ringvp::traces
