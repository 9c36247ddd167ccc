#include "platform/workflows/calibration/liberty/syntax.h"

#include <algorithm>

#include "platform/base/input_error.h"

namespace ringvp::platform {
namespace {

class Parser {
 public:
  Parser(std::string_view text, const std::string& path) : rest_(text), path_(path) {}

  LibertyGroup library() {
    skip_blanks();
    if (!rest_.starts_with("library")) fail("it should begin with `library (NAME) {`");
    LibertyGroup file;
    statement(file, 0);
    if (file.groups.empty()) fail("it should begin with `library (NAME) {`");
    skip_blanks();
    if (!rest_.empty()) fail("more follows the library's closing brace");
    return std::move(file.groups[0]);
  }

 private:
  static constexpr unsigned kDeepest = 32;
  static constexpr unsigned kMostGroups = 1'000'000;
  static constexpr unsigned kMostWords = 8'000'000;

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError("{}:{}: not a Liberty file: {}", path_, line_, cause);
  }

  void count(unsigned& seen, unsigned most, std::string_view what) const {
    if (++seen <= most) return;
    throw InputError("{}:{}: the library has more than {} {}", path_, line_, most, what);
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    line_ += std::ranges::count(taken, '\n');
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_through(std::string_view end, std::string_view what) {
    const std::size_t at = rest_.find(end);
    if (at == std::string_view::npos) fail(fmt::format("{} never ends", what));
    return take(at + end.size()).substr(0, at);
  }

  void skip_blanks() {
    for (;;) {
      take(rest_.find_first_not_of(" \t\r\n\\"));
      if (rest_.starts_with("//")) {
        take(rest_.find('\n'));
      } else if (rest_.starts_with("/*")) {
        take_through("*/", "a comment");
      } else {
        return;
      }
    }
  }

  bool accept(char mark) {
    skip_blanks();
    return rest_.starts_with(mark) && !take(1).empty();
  }

  std::string word(std::string_view ends) {
    count(words_, kMostWords, "names and values");
    if (accept('"')) return std::string(take_through("\"", "a string"));
    if (rest_.empty()) fail("it ends too early");
    const std::string_view text = take(length_before(ends));
    if (text.empty()) fail("a name or value is missing");
    const std::string_view value = text.substr(0, text.find("/*"));
    return std::string(value.substr(0, value.find_last_not_of(" \t\n\\") + 1));
  }

  // A backslash at the end of a line joins the next line to it.
  [[nodiscard]] std::size_t length_before(std::string_view ends) const {
    std::size_t at = rest_.find_first_of(ends);
    while (at < rest_.size() && rest_[at] == '\n' &&
           rest_[rest_.find_last_not_of(" \t", at - 1)] == '\\') {
      at = rest_.find_first_of(ends, at + 1);
    }
    return std::min(at, rest_.size());
  }

  void statement(LibertyGroup& parent, unsigned depth) {
    if (depth > kDeepest) fail("its groups are nested too deeply");
    skip_blanks();
    LibertyGroup group{.line = line_};
    group.type = word(" \t\n\\:(){};");
    if (group.type == "include_file") {
      throw InputError("{}:{}: include_file is not followed; put that file's text here", path_,
                       line_);
    }
    if (accept(':')) {
      parent.attributes[group.type] = {word(";\n}")};
    } else {
      if (!accept('(')) fail("a name should be followed by `:` or `(`");
      for (; !accept(')'); accept(',')) group.arguments.push_back(word(",)\n"));
      if (accept('{')) {
        count(groups_, kMostGroups, "groups");
        while (!accept('}')) statement(group, depth + 1);
        parent.groups.push_back(std::move(group));
      } else if (group.type == "fanout_length" || group.type == "wire_load_from_area") {
        // Each of these is one row of a table, and does not replace the last.
        parent.groups.push_back(std::move(group));
      } else {
        parent.attributes[group.type] = std::move(group.arguments);
      }
    }
    accept(';');
  }

  std::string_view rest_;
  const std::string& path_;
  unsigned line_ = 1;
  unsigned groups_ = 0;
  unsigned words_ = 0;
};

}  // namespace

std::string LibertyGroup::text(std::string_view attribute) const {
  const auto found = attributes.find(attribute);
  return found == attributes.end() || found->second.empty() ? "" : found->second[0];
}

std::vector<const LibertyGroup*> LibertyGroup::all(std::string_view wanted) const {
  std::vector<const LibertyGroup*> found;
  for (const LibertyGroup& group : groups) {
    if (group.type == wanted) found.push_back(&group);
  }
  return found;
}

const LibertyGroup* LibertyGroup::first(std::string_view wanted) const {
  const auto found = std::ranges::find(groups, wanted, &LibertyGroup::type);
  return found == groups.end() ? nullptr : &*found;
}

LibertyGroup parse_liberty(std::string_view text, const std::string& path) {
  return Parser(text, path).library();
}

}  // namespace ringvp::platform
