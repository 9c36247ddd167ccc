#include "platform/design/design_analysis.h"

#include <fmt/core.h>

#include <cmath>

#include <algorithm>
#include "platform/design/analysis/logarithms.h"
#include "platform/design/analysis/security.h"

namespace ringvp::platform {
namespace {

constexpr double kOftenPerMessage = 1e-6;
constexpr double kWeakBits = 100;  // ML-KEM-512, the lowest standard level, has about 115

// Spreadsheets cannot read denormal numbers; the logarithm still tells such a rate from none.
double rate_of(double log2_rate) { return log2_rate < -1022 ? 0 : std::exp2(log2_rate); }

void add_failure(Analysis& analysis, SchemeDescriptor::Failure failure) {
  if (std::isfinite(failure.per_bit)) {
    analysis.log2_failure_per_bit = failure.per_bit;
    analysis.log2_failure_per_message = failure.per_message;
  }
  analysis.failure_per_bit = rate_of(failure.per_bit);
  analysis.failure_per_message = rate_of(failure.per_message);
  if (rate_of(failure.per_message) > kOftenPerMessage) {
    analysis.warnings.push_back(fmt::format(
        "decryption fails often: {:.3g}% of messages get a wrong bit; narrow the noise or raise q",
        100 * rate_of(failure.per_message)));
  }
}

void add_security(Analysis& analysis, const SchemeDescriptor::Security& security, unsigned q) {
  if (security.no_estimate) {
    return analysis.warnings.push_back("no security estimate: " + *security.no_estimate);
  }
  const LweProblem problem{security.secret_size, q, *analysis.sigma,
                           security.samples.value_or(security.secret_size)};
  const std::optional<PrimalAttack> attack = primal_attack(problem);
  if (!attack) {
    analysis.warnings.emplace_back(
        "no security estimate: no block size of the primal attack fits these parameters");
    return;
  }
  analysis.bkz_block_size = attack->block_size;
  analysis.classical_security_bits = attack->classical_bits();
  analysis.quantum_security_bits = attack->quantum_bits();
  analysis.quantum_sieve_bits = quantum_sieve_bits(attack->block_size, attack->dimension);
  auto& [primal, decoding, dual, dual_hybrid] = analysis.attacks;
  primal.bits = attack->classical_bits();
  decoding.bits = decoding_bits(problem);
  dual.bits = dual_bits(problem);
  dual_hybrid.bits = dual_hybrid_bits(problem);
  const Analysis::Attack cheapest = std::ranges::min(
      analysis.attacks, {}, [](const auto& each) { return each.bits.value_or(kInfinity); });
  analysis.security_bits = cheapest.bits;
  if (*cheapest.bits < kWeakBits) {
    const bool bound = attack->block_size <= PrimalAttack::kSmallestBlock;
    analysis.warnings.push_back(fmt::format(
        "weak: the {} attack takes {}{:.0f} bits (core-SVP), against about 115 for ML-KEM-512",
        cheapest.title(), bound ? "at most " : "", *cheapest.bits));
  }
  std::ranges::copy(security.caveats, std::back_inserter(analysis.warnings));
}

}  // namespace

std::string Analysis::Attack::title() const {
  std::string words = name;
  std::ranges::replace(words, '_', ' ');
  return words;
}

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
  if (!design.scheme->signs()) add_failure(analysis, design.scheme->failure(design));
  add_security(analysis, security, design.ring.q);
  std::ranges::copy(security.warnings, std::back_inserter(analysis.warnings));
  return analysis;
}

}  // namespace ringvp::platform
