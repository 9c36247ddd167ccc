#pragma once

#include <cstddef>
#include <cstdint>

// What ringvp and a library made by Verilator know of each other. Both are compiled with this file.
namespace ringvp::models::verilated {

// One of these stands behind each instance.
class Host {
 public:
  virtual ~Host() = default;
  virtual void print(const char* text) = 0;
  // This throws. `file` is null where the cause has no line of its own.
  [[noreturn]] virtual void fail(const char* file, int line, const char* cause) = 0;
  [[nodiscard]] virtual const char* name() const = 0;
  // The Verilog's data files are in this folder.
  [[nodiscard]] virtual const char* folder() const = 0;
};

struct Variable {
  const char* name;    // with dots between its scopes
  std::size_t offset;  // in an instance's state
  std::size_t bytes;
  unsigned width;  // of each word of an array; 0 if it is not made of bits
};

struct Instance {
  Host* host;
  void* model;
  // All that the instance remembers. A copy of these bytes can be put back later.
  std::uint8_t* state;
};

struct Library {
  std::size_t state_bytes;
  const Variable* variables;
  std::size_t variable_count;
  Instance (*create)(Host* host);
  void (*destroy)(const Instance& instance);
  // The first evaluation also runs the initial blocks.
  using Evaluate = void (*)(const Instance& instance);
  Evaluate start, evaluate;
};

// The library's one symbol is a function of this type and name.
using Entry = const Library* (*)();
inline constexpr const char* kEntryName = "ringvp_library";

}  // namespace ringvp::models::verilated
