#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "models/lattice/noise.h"
#include "models/subsystem/hardware.h"
#include "platform/design/setting.h"

namespace ringvp {

enum class Scheme { ring_lwe, matrix_lwe, ml_kem };
enum class Partition { software, assisted, offload };

// A design that can be built.
struct Design {
  std::string name;
  Settings values;    // every key that has a meaning here, in the key table's order
  Settings settings;  // the overrides among them

  Scheme scheme = Scheme::ring_lwe;
  unsigned rank = 0;  // of ML-KEM
  Partition partition = Partition::offload;
  Ring ring{};
  Noise noise{};  // for ML-KEM, that of the secret
  Hardware hardware;
  bool polyram_of_flops = false;
  unsigned ram_kib = 0;
  double clock_mhz = 0;
  bool clock_gating = true;
  std::string technology;  // a bundled name or a path
  std::vector<std::string> warnings;

  [[nodiscard]] std::uint64_t clock_hz() const { return std::llround(clock_mhz * 1e6); }
  [[nodiscard]] unsigned message_bits() const {
    return scheme == Scheme::matrix_lwe ? 128 : ring.n;
  }
};

// A design file and its bases, read but not yet checked as a whole.
struct DesignSource {
  std::string name;
  std::string description;       // the comment on the file's first line
  std::vector<Settings> layers;  // the deepest base first
};

// The bundled designs' names, in the order of their presentation.
std::vector<std::string> bundled_designs();

// A bundled name or a TOML file. Throws InputError, as do the functions below.
DesignSource read_design(const std::string& name_or_path);

// The error says why the design cannot be built.
Design resolve(const DesignSource& source, const Settings& overrides = {});

// A design file that stands alone.
std::string to_toml(const Design& design);

}  // namespace ringvp
