#include "platform/workflows/calibration/liberty/truth_table.h"

#include <algorithm>

namespace ringvp::platform {
namespace {

// Liberty binds inversion tightest, then XOR, then AND (which may be a space), then OR.
class Expression {
 public:
  Expression(std::string_view text, const Variables& variables)
      : rest_(text), variables_(variables) {}

  std::optional<TruthTable> evaluate() {
    const TruthTable value = disjunction();
    return valid_ && peek() == '\0' ? std::optional(value) : std::nullopt;
  }

 private:
  char peek() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n\\"), rest_.size()));
    return rest_.empty() || !valid_ ? '\0' : rest_[0];
  }

  bool accept(std::string_view marks) {
    if (marks.find(peek()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  TruthTable disjunction() {
    TruthTable value = conjunction();
    while (accept("+|")) value |= conjunction();
    return value;
  }

  TruthTable conjunction() {
    TruthTable value = parity();
    while (accept("*&") || (peek() != '\0' && peek() != '+' && peek() != '|' && peek() != ')')) {
      value &= parity();
    }
    return value;
  }

  TruthTable parity() {
    TruthTable value = operand();
    while (accept("^")) value ^= operand();
    return value;
  }

  TruthTable operand() {
    if (accept("!")) return ~operand();
    TruthTable value = 0;
    if (accept("(")) {
      value = disjunction();
      valid_ &= accept(")");
    } else {
      value = name();
    }
    while (accept("'")) value = ~value;
    return value;
  }

  TruthTable name() {
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n\\!'^*&+|()"));
    rest_.remove_prefix(word.size());
    if (word == "0" || word == "1") return word == "0" ? 0 : ~TruthTable{0};
    const auto found = variables_.find(word);
    valid_ &= found != variables_.end();
    return valid_ ? found->second : 0;
  }

  std::string_view rest_;
  const Variables& variables_;
  bool valid_ = true;
};

}  // namespace

std::optional<TruthTable> truth_table_of(std::string_view expression, const Variables& variables) {
  constexpr std::size_t kLongest = 4096;  // bounds the recursion
  if (expression.size() > kLongest) return std::nullopt;
  return Expression(expression, variables).evaluate();
}

}  // namespace ringvp::platform
