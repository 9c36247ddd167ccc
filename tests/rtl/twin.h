#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "models/block/datapath.h"

namespace ringvp::models {

// The Verilog twin of a datapath, just after its reset. It is verilated with the declaration's own
// parameters, compiled and loaded when it is constructed, which takes a second or two.
class Twin {
 public:
  // `literals` are further parameters, as Verilog text.
  explicit Twin(const Declaration& declaration,
                const std::map<std::string, std::string>& literals = {});
  Twin(const Twin&) = delete;
  Twin& operator=(const Twin&) = delete;
  ~Twin();

  // Of a net or port of the top module; 0 if there is none.
  [[nodiscard]] unsigned width(const std::string& net) const;
  // Bits [first, first + count) of a net, as far as it has them. Logic has settled.
  [[nodiscard]] std::uint64_t get(const std::string& net, unsigned first = 0, unsigned count = 64);
  // The same bits of an input.
  void set(const std::string& port, std::uint64_t value, unsigned first = 0, unsigned count = 64);
  // One rising edge of `clk`.
  void tick();

 private:
  struct Net {
    std::uint8_t* bytes = nullptr;
    unsigned width = 0;
  };

  [[nodiscard]] Net find(const std::string& name) const;
  [[nodiscard]] Net require(const std::string& name) const;

  std::string module_;
  void* library_ = nullptr;
  void (*evaluate_)() = nullptr;
  void* (*find_)(const char* name, unsigned* width) = nullptr;
  mutable std::map<std::string, Net> nets_;
  bool settled_ = false;
};

}  // namespace ringvp::models
