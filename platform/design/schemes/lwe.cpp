#include <fmt/format.h>
#include "platform/design/analysis/bch.h"
#include "platform/design/analysis/failure.h"
#include "platform/design/analysis/message_failure.h"
#include "platform/design/schemes/scheme.h"

namespace ringvp::platform {
namespace {

constexpr const char* kCorrectsKey = "scheme.corrects";
constexpr unsigned kMatrixBits = 128;

using Failure = SchemeDescriptor::Failure;
using Sizes = SchemeDescriptor::Sizes;
using Security = SchemeDescriptor::Security;

models::Noise lwe_noise(const models::KeyValues& values) {
  const auto kind = values.choice<models::NoiseKind>("sampler.kind");
  if (kind == models::NoiseKind::binary) return {kind, 0.5, 1};
  return {kind, values.real("sampler.sigma"), values.number("sampler.magnitude_bits")};
}

BchCode code_of(const models::Parameters& parameters) {
  return {parameters.ring.n, parameters.keys.number(kCorrectsKey)};
}

// The key's two polynomials multiply two of the encryption's, so a bit's deviation is the product
// of the two pairs' norms. That is close to half the sum of all their squares.
Failure ring_failure(const models::Parameters& parameters) {
  const BchCode code = code_of(parameters);
  if (parameters.noise.kind == models::NoiseKind::binary) {
    const double per_bit = log2_binary_failure(parameters.ring);
    return {per_bit, log2_failure_given_walk({code.bits(), code.corrects, per_bit})};
  }
  const models::Distribution noise = models::distribution_of(parameters.noise);
  const double per_bit = log2_lwe_failure(parameters.ring, noise);
  return {per_bit, log2_failure_given_norms({code.bits(), code.corrects, per_bit}, noise,
                                            4 * parameters.ring.n, 1)};
}

// Each bit has its own rows of the key, so the bits share only the encryption's two vectors.
Failure matrix_failure(const models::Parameters& parameters) {
  const unsigned n = parameters.ring.n;
  const bool is_binary = parameters.noise.kind == models::NoiseKind::binary;
  const models::Distribution noise = models::distribution_of(parameters.noise);
  const int offset = is_binary ? static_cast<int>(n / 2) : 0;
  const NoisyWord word{kMatrixBits, 0, log2_lwe_failure(parameters.ring, noise, offset)};
  return {word.log2_failure_per_bit, is_binary ? log2_failure_given_offset(word)
                                               : log2_failure_given_norms(word, noise, 2 * n, 0.5)};
}

Security lwe_security(const models::Parameters& parameters) {
  Security security{.notion = "CPA", .secret_size = parameters.ring.n};
  if (models::distribution_of(parameters.noise).sigma() < 1) {
    security.caveats.emplace_back(
        "the security estimate may be too high for noise this narrow: it ignores combinatorial "
        "attacks, and hybrid ones that meet in the middle");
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
  return {code_of(parameters).message_bits, 2 * polynomial, polynomial, 2 * polynomial};
}

Sizes matrix_sizes(const models::Parameters& parameters) {
  const models::Ring ring = parameters.ring;
  return {kMatrixBits, ring.packed_bytes(ring.n * (ring.n + kMatrixBits)),
          ring.packed_bytes(ring.n * kMatrixBits), ring.packed_bytes(ring.n + kMatrixBits)};
}

std::optional<std::string> ring_refusal(const models::Parameters& parameters) {
  const BchCode code = code_of(parameters);
  if (code.message_bits != 0) return std::nullopt;
  unsigned most = code.corrects;
  while (BchCode(parameters.ring.n, most).message_bits == 0) --most;
  return fmt::format("{} = {} leaves no byte for the message: ring.n = {} allows at most {}",
                     kCorrectsKey, code.corrects, parameters.ring.n, most);
}

std::optional<std::string> matrix_refusal(const models::Parameters& parameters) {
  if (parameters.partition == models::regs::Partition::software) return std::nullopt;
  return "matrix-lwe has no accelerator: set scheme.partition = \"software\"";
}

}  // namespace

SchemeDescriptor describe_ring_lwe() {
  return {
      .name = "ring-lwe",
      .title = "Ring-LWE",
      .code = models::regs::Scheme::ring_lwe,
      .operations = {{"keygen"}, {"encrypt", true}, {"decrypt", true}},
      .keys =
          {{"an error-correcting code",
            {.name = kCorrectsKey,
             .type = models::Key::Type::integer,
             .help =
                 "Wrong bits that a BCH code corrects in a Ring-LWE message, which gets shorter.",
             .fallback = 0,
             .min = 0,
             .max = BchCode::kMostCorrected}}},
      .noise = lwe_noise,
      .refusal = ring_refusal,
      .needs = ring_needs,
      .sizes = ring_sizes,
      .failure = ring_failure,
      .security = ring_security};
}

// This is the same scheme with matrices in place of polynomials.
SchemeDescriptor describe_matrix_lwe() {
  SchemeDescriptor scheme = describe_ring_lwe();
  scheme.name = "matrix-lwe";
  scheme.title = "LWE-Matrix";
  scheme.code = models::regs::Scheme::matrix_lwe;
  scheme.keys = {};
  scheme.refusal = matrix_refusal;
  scheme.sizes = matrix_sizes;
  scheme.failure = matrix_failure;
  scheme.security = lwe_security;
  return scheme;
}

}  // namespace ringvp::platform
