#include <fmt/format.h>
#include "platform/design/analysis/failure.h"
#include "platform/design/schemes/scheme.h"

namespace ringvp::platform {
namespace {

using Sizes = SchemeDescriptor::Sizes;
using Security = SchemeDescriptor::Security;

models::Noise lwe_noise(const models::KeyValues& values) {
  const auto kind = values.choice<models::NoiseKind>("sampler.kind");
  if (kind == models::NoiseKind::binary) return {kind, 0.5, 1};
  return {kind, values.real("sampler.sigma"), values.number("sampler.magnitude_bits")};
}

double lwe_failure(const models::Parameters& parameters) {
  if (parameters.noise.kind == models::NoiseKind::binary)
    return log2_binary_failure(parameters.ring);
  return log2_lwe_failure(parameters.ring, models::distribution_of(parameters.noise));
}

Security lwe_security(const models::Parameters& parameters) {
  Security security{.notion = "CPA", .secret_size = parameters.ring.n};
  if (models::distribution_of(parameters.noise).sigma() < 1) {
    security.caveats.emplace_back(
        "the security estimate is too high for noise this narrow: it ignores hybrid and "
        "combinatorial attacks");
  }
  if (parameters.keys.word("sampler.generator") == "lfsr") {
    security.warnings.emplace_back(
        "one LFSR makes both the public a and the secret, so the public key gives the secret away; "
        "set sampler.generator = \"trivium\"");
  }
  security.warnings.emplace_back(
      "the scheme resists only passive attack (CPA): chosen ciphertexts recover a long-lived key");
  return security;
}

Security ring_security(const models::Parameters& parameters) {
  Security security = lwe_security(parameters);
  if (const unsigned n = parameters.ring.n; !std::has_single_bit(n)) {
    security.no_estimate = fmt::format(
        "n is no power of two, so x^{}+1 divides x^{}+1, and the ring is far weaker than its size "
        "suggests",
        1U << std::countr_zero(n), n);
  }
  return security;
}

models::BlockNeeds ring_needs(const models::Parameters& parameters) {
  models::BlockNeeds needs{.blocks = {"multiplier"}, .wide_slots = 2, .small_slots = 1};
  if (parameters.keys.word("scheme.accelerate") == "all") {
    needs = {.blocks = {"multiplier", "sampler"}, .wide_slots = 4, .small_slots = 3};
  }
  if (parameters.partition == models::regs::Partition::offload) needs.blocks.emplace("controller");
  if (parameters.keys.flag("controller.lists")) {
    needs.blocks.emplace("packer");
    needs.wide_slots = 8;
    needs.samples_from_sponge =
        needs.blocks.contains("sampler") && parameters.keys.number("keccak.rounds_per_cycle") != 0;
  }
  return needs;
}

Sizes ring_sizes(const models::Parameters& parameters) {
  const models::Ring ring = parameters.ring;
  const unsigned polynomial = ring.packed_bytes(ring.n);
  return {ring.n, 2 * polynomial, polynomial, 2 * polynomial};
}

Sizes matrix_sizes(const models::Parameters& parameters) {
  const models::Ring ring = parameters.ring;
  constexpr unsigned kBits = 128;
  return {kBits, ring.packed_bytes(ring.n * (ring.n + kBits)), ring.packed_bytes(ring.n * kBits),
          ring.packed_bytes(ring.n + kBits)};
}

std::optional<std::string> matrix_refusal(models::regs::Partition partition) {
  if (partition == models::regs::Partition::software) return std::nullopt;
  return "matrix-lwe has no accelerator: set scheme.partition = \"software\"";
}

}  // namespace

SchemeDescriptor describe_ring_lwe() {
  return {.name = "ring-lwe",
          .title = "Ring-LWE",
          .code = models::regs::Scheme::ring_lwe,
          .operations = {{"keygen"}, {"encrypt", true}, {"decrypt", true}},
          .noise = lwe_noise,
          .needs = ring_needs,
          .sizes = ring_sizes,
          .log2_failure_per_bit = lwe_failure,
          .security = ring_security};
}

// This is the same scheme with matrices in place of polynomials.
SchemeDescriptor describe_matrix_lwe() {
  SchemeDescriptor scheme = describe_ring_lwe();
  scheme.name = "matrix-lwe";
  scheme.title = "LWE-Matrix";
  scheme.code = models::regs::Scheme::matrix_lwe;
  scheme.refusal = matrix_refusal;
  scheme.sizes = matrix_sizes;
  scheme.security = lwe_security;
  return scheme;
}

}  // namespace ringvp::platform
