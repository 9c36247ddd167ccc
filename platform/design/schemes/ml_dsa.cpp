#include <bit>
#include <cmath>
#include "platform/design/schemes/scheme.h"

namespace ringvp::platform {
namespace {

constexpr const char* kLevelKey = "scheme.level";

// These are from table 1 of FIPS 204.
struct MlDsaParameters {
  unsigned rows;     // k
  unsigned columns;  // l
  unsigned eta;      // The secrets are uniform from -eta to eta.
  unsigned log2_gamma1;
  unsigned omega;  // the most hints in a signature
  unsigned challenge_bytes;

  static MlDsaParameters of(const models::KeyValues& values) {
    switch (values.number(kLevelKey)) {
      case 2:
        return {4, 4, 2, 17, 80, 32};
      case 3:
        return {6, 5, 4, 19, 55, 48};
      default:
        return {8, 7, 2, 19, 75, 64};
    }
  }

  [[nodiscard]] double sigma() const { return std::sqrt(eta * (eta + 1) / 3.0); }
};

models::Fixed settled_by_fips_204(std::optional<models::Value> value = std::nullopt) {
  return {"FIPS 204 settles it for ML-DSA", std::move(value)};
}

// No kind of noise is uniform. This one has the secrets' width, which is all that the blocks ask.
models::Noise ml_dsa_secret_noise(const models::KeyValues& values) {
  const MlDsaParameters standard = MlDsaParameters::of(values);
  return {models::NoiseKind::binomial, standard.sigma(),
          static_cast<unsigned>(std::bit_width(standard.eta))};
}

models::BlockNeeds ml_dsa_needs(const models::Parameters& parameters) {
  models::BlockNeeds needs{.blocks = {"multiplier", "sampler", "packer"},
                           .wide_slots = MlDsaParameters::of(parameters.keys).rows + 4,
                           .separate_transforms = true,
                           .samples_from_sponge = true,
                           .signs = true};
  if (parameters.partition == models::regs::Partition::offload) needs.blocks.emplace("controller");
  return needs;
}

SchemeDescriptor::Sizes ml_dsa_sizes(const models::Parameters& parameters) {
  constexpr unsigned kSeedBytes = 32;
  constexpr unsigned kDroppedBits = 13;  // of t, which the secret key keeps
  const auto [rows, columns, eta, log2_gamma1, omega, challenge_bytes] =
      MlDsaParameters::of(parameters.keys);
  const unsigned bytes_per_bit = parameters.ring.n / 8;
  const unsigned secret_bits = (rows + columns) * std::bit_width(2 * eta) + rows * kDroppedBits;
  return {.public_key_bytes =
              kSeedBytes + bytes_per_bit * rows * (parameters.ring.bits() - kDroppedBits),
          .secret_key_bytes = 4 * kSeedBytes + bytes_per_bit * secret_bits,
          .signature_bytes =
              challenge_bytes + bytes_per_bit * columns * (log2_gamma1 + 1) + omega + rows};
}

SchemeDescriptor::Security ml_dsa_security(const models::Parameters& parameters) {
  const MlDsaParameters standard = MlDsaParameters::of(parameters.keys);
  return {.notion = "SUF-CMA",
          .category = parameters.keys.number(kLevelKey),
          .secret_size = standard.columns * parameters.ring.n,
          .samples = standard.rows * parameters.ring.n,
          .sigma = standard.sigma()};
}

}  // namespace

SchemeDescriptor describe_ml_dsa() {
  return {.name = "ml-dsa",
          .title = "ML-DSA",
          .code = models::regs::Scheme::ml_dsa,
          .operations = {{"keygen"}, {"sign"}, {"verify"}},
          .keys = {{"a level",
                    {.name = kLevelKey,
                     .type = models::Key::Type::integer,
                     .help = "ML-DSA's category: 2, 3 and 5 are ML-DSA-44, -65 and -87.",
                     .fallback = 3,
                     .min = 2,
                     .max = 5,
                     .choices = {"2", "3", "5"}}}},
          .fixed_keys = {{"scheme.accelerate", {"ML-DSA does not decrypt", "all"}},
                         {"ring.n", settled_by_fips_204(256)},
                         {"ring.q", settled_by_fips_204(8380417)},
                         {"sampler.kind", settled_by_fips_204()},
                         {"sampler.sigma", settled_by_fips_204()},
                         {"sampler.magnitude_bits", settled_by_fips_204()},
                         {"sampler.generator", settled_by_fips_204()},
                         {"multiplier.kind", settled_by_fips_204("ntt")},
                         {"controller.shares", {"only Ring-LWE's decryption is masked", 1}},
                         {"controller.lists", {"ML-DSA is offloaded as command lists", true}}},
          .noise = ml_dsa_secret_noise,
          .needs = ml_dsa_needs,
          .sizes = ml_dsa_sizes,
          .security = ml_dsa_security};
}

}  // namespace ringvp::platform
