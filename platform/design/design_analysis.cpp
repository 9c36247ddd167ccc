#include "platform/design/design_analysis.h"

#include <fmt/core.h>

#include <cmath>

#include <algorithm>
#include "platform/design/analysis/security.h"

namespace ringvp::platform {
namespace {

constexpr double kOftenPerMessage = 1e-6;
constexpr double kWeakBits = 100;  // ML-KEM-512, the lowest standard level, has about 118

void add_failure(Analysis& analysis, double log2_per_bit) {
  // Spreadsheets cannot read denormal numbers; the logarithm still tells such a rate from none.
  const double per_bit = log2_per_bit < -1022 ? 0 : std::exp2(log2_per_bit);
  const double per_message = std::abs(std::expm1(*analysis.message_bits * std::log1p(-per_bit)));
  if (std::isfinite(log2_per_bit)) analysis.log2_failure_per_bit = log2_per_bit;
  analysis.failure_per_bit = per_bit;
  analysis.failure_per_message = per_message;
  if (per_message > kOftenPerMessage) {
    analysis.warnings.push_back(fmt::format(
        "decryption fails often: {:.3g}% of messages get a wrong bit; narrow the noise or raise q",
        100 * per_message));
  }
}

void add_security(Analysis& analysis, const SchemeDescriptor::Security& security, unsigned q) {
  if (security.no_estimate) {
    return analysis.warnings.push_back("no security estimate: " + *security.no_estimate);
  }
  const std::optional<PrimalAttack> attack =
      primal_attack(security.secret_size, q, *analysis.sigma, security.samples);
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
  std::ranges::copy(security.caveats, std::back_inserter(analysis.warnings));
}

}  // namespace

Analysis analyze(const Design& design) {
  const SchemeDescriptor::Sizes sizes = design.scheme->sizes(design);
  const SchemeDescriptor::Security security = design.scheme->security(design);
  Analysis analysis{.sigma = security.sigma.value_or(models::distribution_of(design.noise).sigma()),
                    .message_bits = sizes.message_bits,
                    .public_key_bytes = sizes.public_key_bytes,
                    .secret_key_bytes = sizes.secret_key_bytes,
                    .ciphertext_bytes = sizes.ciphertext_bytes,
                    .signature_bytes = sizes.signature_bytes,
                    .security_notion = security.notion,
                    .security_category = security.category};
  if (!design.scheme->signs()) add_failure(analysis, design.scheme->log2_failure_per_bit(design));
  add_security(analysis, security, design.ring.q);
  std::ranges::copy(security.warnings, std::back_inserter(analysis.warnings));
  return analysis;
}

}  // namespace ringvp::platform
