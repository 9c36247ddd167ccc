#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ringvp::traces {

// An SVG picture with two axes. What is drawn is given in the axes' units.
class Chart {
 public:
  struct Axis {
    std::string label;
    double low, high;
    bool of_exponents = false;  // Its units are powers of ten, and its ticks show 10^x.
  };
  struct Point {
    double x, y;
  };

  // Above the plot there is room for `lanes` rows of bars.
  Chart(std::string_view title, Axis x, Axis y, unsigned lanes = 0);

  void area(std::span<const Point> outline, std::string_view colour);
  void line(std::span<const Point> points, std::string_view colour);
  void dot(Point centre, std::string_view colour, std::string_view tooltip);
  void dashed_level(double y, std::string_view colour);
  // The name is shown if it fits, and always as a tooltip.
  void bar(unsigned lane, double from, double to, std::string_view name);
  void legend(std::string_view name, std::string_view colour);

  [[nodiscard]] std::string svg() const;
  // Draws this chart with another under it.
  [[nodiscard]] std::string svg_above(const Chart& lower) const;

 private:
  [[nodiscard]] double x_of(double x) const;
  [[nodiscard]] double y_of(double y) const;
  [[nodiscard]] double height() const;
  [[nodiscard]] std::string points_of(std::span<const Point> points) const;
  void draw_axes();

  Axis x_, y_;
  double top_;
  unsigned legend_entries_ = 0;
  std::string body_;
};

}  // namespace ringvp::traces
