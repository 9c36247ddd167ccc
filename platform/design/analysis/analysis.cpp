#include "platform/design/analysis/analysis.h"

#include <fmt/core.h>

#include <cmath>

#include "platform/design/analysis/failure.h"
#include "platform/design/analysis/security.h"

namespace ringvp {
namespace {

constexpr unsigned kMatrixMessageBits = 128;
constexpr double kOftenPerMessage = 1e-6;
constexpr double kWeakBits = 100;  // ML-KEM-512, the lowest standard level, has about 118

// Packed, with every coefficient at the width of q.
void add_sizes(Analysis& analysis, const Design& design) {
  const unsigned n = design.ring.n;
  const auto bytes = [&](unsigned coefficients) { return coefficients * design.ring.bits() / 8; };
  analysis.message_bits = design.scheme == Scheme::matrix_lwe ? kMatrixMessageBits : n;
  const unsigned l = analysis.message_bits;
  switch (design.scheme) {
    case Scheme::ring_lwe:
      analysis.public_key_bytes = analysis.ciphertext_bytes = bytes(2 * n);
      analysis.secret_key_bytes = bytes(n);
      break;
    case Scheme::matrix_lwe:
      analysis.public_key_bytes = bytes(n * (n + l));
      analysis.secret_key_bytes = bytes(n * l);
      analysis.ciphertext_bytes = bytes(n + l);
      break;
    case Scheme::ml_kem: {
      const MlKemParameters standard = MlKemParameters::of_rank(design.rank);
      analysis.public_key_bytes = bytes(design.rank * n) + 32;
      analysis.secret_key_bytes = bytes(design.rank * n) + analysis.public_key_bytes + 64;
      analysis.ciphertext_bytes = n * (standard.du * design.rank + standard.dv) / 8;
      break;
    }
  }
}

double log2_failure(const Design& design, const Distribution& noise) {
  if (design.scheme == Scheme::ml_kem) {
    return log2_ml_kem_failure(MlKemParameters::of_rank(design.rank));
  }
  if (design.noise.kind == NoiseKind::binary) return log2_binary_failure(design.ring);
  return log2_lwe_failure(design.ring, noise);
}

void add_failure(Analysis& analysis, double log2_per_bit) {
  // Spreadsheets cannot read denormal numbers; the logarithm still tells such a rate from none.
  const double per_bit = log2_per_bit < -1022 ? 0 : std::exp2(log2_per_bit);
  const double per_message = std::abs(std::expm1(analysis.message_bits * std::log1p(-per_bit)));
  if (std::isfinite(log2_per_bit)) analysis.log2_failure_per_bit = log2_per_bit;
  analysis.failure_per_bit = per_bit;
  analysis.failure_per_message = per_message;
  if (per_message > kOftenPerMessage) {
    analysis.warnings.push_back(fmt::format(
        "decryption fails often: {:.3g}% of messages get a wrong bit; narrow the noise or raise q",
        100 * per_message));
  }
}

void add_security(Analysis& analysis, const Design& design, double sigma) {
  const auto [n, q] = design.ring;
  if (design.scheme == Scheme::ring_lwe && !std::has_single_bit(n)) {
    analysis.warnings.push_back(
        fmt::format("no security estimate: n is no power of two, so x^{}+1 divides x^{}+1, and the "
                    "ring is far weaker than its size suggests",
                    1U << std::countr_zero(n), n));
    return;
  }
  const unsigned secret_size = design.scheme == Scheme::ml_kem ? design.rank * n : n;
  const std::optional<PrimalAttack> attack = primal_attack(secret_size, q, sigma);
  if (!attack) {
    analysis.warnings.emplace_back(
        "no security estimate: no block size of the primal attack fits these parameters");
    return;
  }
  analysis.bkz_block_size = attack->block_size;
  analysis.classical_security_bits = attack->classical_bits();
  analysis.quantum_security_bits = attack->quantum_bits();
  analysis.quantum_sieve_bits = attack->quantum_sieve_bits();
  if (attack->classical_bits() < kWeakBits) {
    const bool bound = attack->block_size <= PrimalAttack::kSmallestBlock;
    analysis.warnings.push_back(fmt::format(
        "weak: the primal attack takes {}{:.0f} bits (core-SVP), against about 118 for ML-KEM-512",
        bound ? "at most " : "", attack->classical_bits()));
  }
  if (sigma < 1 && design.scheme != Scheme::ml_kem) {
    analysis.warnings.emplace_back(
        "the security estimate is too high for noise this narrow: it ignores hybrid and "
        "combinatorial attacks");
  }
}

void warn_of_traps(Analysis& analysis, const Design& design) {
  if (design.scheme == Scheme::ml_kem) return;
  const auto& sampler = design.hardware.sampler;
  if (sampler && sampler->generator == GeneratorKind::lfsr) {
    analysis.warnings.emplace_back(
        "one LFSR makes both the public a and the secret, so the public key gives the secret "
        "away; set sampler.generator = \"trivium\"");
  }
  analysis.warnings.emplace_back(
      "the scheme resists only passive attack (CPA): chosen ciphertexts recover a long-lived key");
}

}  // namespace

Analysis analyze(const Design& design) {
  const Distribution noise = distribution_of(design.noise);
  Analysis analysis;
  analysis.sigma = noise.sigma();
  analysis.security_notion = design.scheme == Scheme::ml_kem ? "CCA" : "CPA";
  add_sizes(analysis, design);
  add_failure(analysis, log2_failure(design, noise));
  add_security(analysis, design, noise.sigma());
  warn_of_traps(analysis, design);
  return analysis;
}

}  // namespace ringvp
