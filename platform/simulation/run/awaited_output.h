#pragma once

#include <string>
#include <string_view>

namespace ringvp::platform {

// Looks for a text in output that comes in pieces.
class AwaitedOutput {
 public:
  explicit AwaitedOutput(std::string text) : text_(std::move(text)) {}

  // Whether the text has come by the end of this piece.
  bool hear(std::string_view piece) {
    recent_ += piece;
    heard_ = heard_ || recent_.find(text_) != std::string::npos;
    if (recent_.size() > text_.size()) recent_.erase(0, recent_.size() - text_.size());
    return heard_;
  }
  [[nodiscard]] bool heard() const { return heard_; }

 private:
  std::string text_;
  std::string recent_;
  bool heard_ = false;
};

}  // namespace ringvp::platform
