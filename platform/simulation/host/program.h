#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "platform/simulation/host/memory_layout.h"

namespace ringvp::platform {

// The images that a run loads, and their symbols. The run starts at the first one's entry.
class Program {
 public:
  struct Function {
    std::string name;  // as in the source, with the parameters of a C++ function
    std::uint32_t address;
    std::uint32_t size;
    std::string symbol;
    unsigned unit = 0;  // the source file of a static function, counted from 1
    bool is_label = false;
  };

  // Takes the names that Image does, and throws as it does.
  explicit Program(const std::string& first, const std::vector<std::string>& further = {});

  [[nodiscard]] const std::deque<Image>& images() const { return images_; }
  [[nodiscard]] const std::string& path() const { return images_.front().path(); }
  [[nodiscard]] std::uint32_t entry() const { return images_.front().entry(); }
  [[nodiscard]] const std::vector<Image::Segment>& segments() const { return segments_; }
  [[nodiscard]] const std::vector<MemoryLayout>& layouts() const { return layouts_; }
  // That of the image whose code is at `pc`, or null.
  [[nodiscard]] const MemoryLayout* layout_around(std::uint32_t pc) const;
  // Static variables may share a name, and then all of them are given.
  [[nodiscard]] std::vector<MemoryLayout::Symbol> symbols_named(std::string_view name) const;
  // By address. A stripped file has none.
  [[nodiscard]] const std::vector<Function>& functions() const { return functions_; }
  [[nodiscard]] const Function* function_at(std::uint32_t pc) const;
  // Without its folder. Empty for a function that is not static.
  [[nodiscard]] const std::string& file_of(const Function& function) const {
    return units_[function.unit];
  }
  // Whether it loads this C string, as it does the name of a marker.
  [[nodiscard]] bool holds_text(const std::string& text) const;
  // The end of a longer string is not enough here, although a linker may keep a name there.
  [[nodiscard]] bool holds_whole_text(const std::string& text) const;

 private:
  void read_symbols(const Image& image);

  std::deque<Image> images_;
  std::vector<Image::Segment> segments_;
  std::vector<Function> functions_;
  std::vector<std::string> units_ = {""};
  std::vector<MemoryLayout> layouts_;  // of each image
};

// A C++ symbol as the source has it, followed by any ending such as ".isra.0". Others stay as they
// are.
std::string demangled(const std::string& symbol);

}  // namespace ringvp::platform
