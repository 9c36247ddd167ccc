#include "traces/formats/chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace ringvp::traces {
namespace {

// Lengths are in pixels.
constexpr double kLeft = 64;
constexpr double kPlotWidth = 780;
constexpr double kPlotHeight = 260;
constexpr double kRightMargin = 116;
constexpr double kTitleHeight = 36;
constexpr double kLineHeight = 18;
constexpr double kBottomMargin = 48;
constexpr double kLetterWidth = 7;

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = c == '<' || c == '>' || c == '&';
    escaped += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string text_at(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor,
                     xml_text(text));
}

// Multiples of 1, 2 or 5 times a power of ten.
std::vector<double> ticks_of(const Chart::Axis& axis, double most) {
  const double least_step = std::max((axis.high - axis.low) / most, axis.of_exponents ? 1.0 : 0.0);
  const double power = std::pow(10, std::floor(std::log10(least_step)));
  const double ratio = least_step / power;
  const double step = power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
  std::vector<double> ticks;
  for (auto i = std::llround(std::ceil(axis.low / step)); i * step <= axis.high; ++i) {
    ticks.push_back(i * step);
  }
  return ticks;
}

std::string document(double height, const std::string& body) {
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='12' fill='#222'>\n"
      "<rect width='{0}' height='{1}' fill='#fff'/>\n{2}</svg>\n",
      kLeft + kPlotWidth + kRightMargin, height, body);
}

}  // namespace

Chart::Chart(std::string_view title, Axis x, Axis y, unsigned lanes)
    : x_(std::move(x)), y_(std::move(y)), top_(kTitleHeight + lanes * kLineHeight + 4) {
  for (Axis* axis : {&x_, &y_}) {
    if (!(axis->high > axis->low)) axis->high = axis->low + 1;
  }
  body_ = fmt::format("<title>{0}</title>\n<text x='{1}' y='22' font-size='15'>{0}</text>\n",
                      xml_text(title), kLeft);
  draw_axes();
}

double Chart::x_of(double x) const {
  return kLeft + (x - x_.low) / (x_.high - x_.low) * kPlotWidth;
}

double Chart::y_of(double y) const {
  return top_ + (y_.high - y) / (y_.high - y_.low) * kPlotHeight;
}

void Chart::draw_axes() {
  const double bottom = top_ + kPlotHeight;
  for (const double y : ticks_of(y_, 8)) {
    body_ += fmt::format("<path d='M{} {:.1f}h{}' stroke='#ddd'/>\n", kLeft, y_of(y), kPlotWidth);
    body_ += text_at(kLeft - 6, y_of(y) + 4, "end",
                     fmt::format("{:.10g}", y_.of_exponents ? std::pow(10, y) : y));
  }
  for (const double x : ticks_of(x_, 10)) {
    body_ += fmt::format("<path d='M{:.1f} {}v5' stroke='#555'/>\n", x_of(x), bottom);
    body_ += text_at(x_of(x), bottom + kLineHeight, "middle",
                     fmt::format("{:.12g}", x_.of_exponents ? std::pow(10, x) : x));
  }
  body_ += fmt::format("<path d='M{} {}v{}h{}' fill='none' stroke='#555'/>\n", kLeft, top_,
                       kPlotHeight, kPlotWidth);
  body_ += text_at(kLeft + kPlotWidth / 2, bottom + 2 * kLineHeight + 2, "middle", x_.label);
  body_ += "<g transform='rotate(-90)'>" +
           text_at(-top_ - kPlotHeight / 2, kLineHeight, "middle", y_.label) + "</g>\n";
}

std::string Chart::points_of(std::span<const Point> points) const {
  std::string text;
  for (const auto [x, y] : points) text += fmt::format("{:.1f},{:.1f} ", x_of(x), y_of(y));
  return text;
}

void Chart::area(std::span<const Point> outline, std::string_view colour) {
  body_ += fmt::format("<polygon fill='{}' points='{}'/>\n", colour, points_of(outline));
}

void Chart::line(std::span<const Point> points, std::string_view colour) {
  body_ +=
      fmt::format("<polyline fill='none' stroke='{}' points='{}'/>\n", colour, points_of(points));
}

void Chart::dot(Point centre, std::string_view colour, std::string_view tooltip) {
  body_ += fmt::format(
      "<circle cx='{:.1f}' cy='{:.1f}' r='3' fill='{}' opacity='0.7'><title>{}</title></circle>\n",
      x_of(centre.x), y_of(centre.y), colour, xml_text(tooltip));
}

void Chart::dashed_level(double y, std::string_view colour) {
  body_ += fmt::format("<path d='M{} {:.1f}h{}' stroke='{}' stroke-dasharray='6 4'/>\n", kLeft,
                       y_of(y), kPlotWidth, colour);
}

void Chart::bar(unsigned lane, double from, double to, std::string_view name) {
  const double left = x_of(std::max(from, x_.low));
  const double width = std::max(x_of(std::min(to, x_.high)) - left, 0.5);
  const double y = kTitleHeight + lane * kLineHeight;
  body_ += fmt::format(
      "<rect x='{:.1f}' y='{}' width='{:.1f}' height='{}' fill='#e4e8ee' stroke='#8893a2' "
      "stroke-width='.5'><title>{}</title></rect>\n",
      left, y, width, kLineHeight - 2, xml_text(name));
  if (width >= kLetterWidth * name.size())
    body_ += text_at(left + width / 2, y + 12, "middle", name);
}

void Chart::legend(std::string_view name, std::string_view colour) {
  const double x = kLeft + kPlotWidth + 14;
  const double y = top_ + kLineHeight * legend_entries_++;
  body_ += fmt::format("<rect x='{}' y='{}' width='12' height='12' fill='{}'/>\n", x, y, colour);
  body_ += text_at(x + 17, y + 10, "start", name);
}

double Chart::height() const { return top_ + kPlotHeight + kBottomMargin; }

std::string Chart::svg() const { return document(height(), body_); }

std::string Chart::svg_above(const Chart& lower) const {
  return document(
      height() + lower.height(),
      fmt::format("{}<g transform='translate(0 {})'>\n{}</g>\n", body_, height(), lower.body_));
}

}  // namespace ringvp::traces
