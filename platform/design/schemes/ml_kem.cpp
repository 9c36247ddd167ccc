#include <cmath>
#include "platform/design/analysis/failure.h"
#include "platform/design/analysis/message_failure.h"
#include "platform/design/schemes/scheme.h"

namespace ringvp::platform {
namespace {

constexpr const char* kRankKey = "scheme.rank";

MlKemParameters standard_of(const models::KeyValues& values) {
  return MlKemParameters::of_rank(values.number(kRankKey));
}

models::Fixed settled(std::optional<models::Value> value = std::nullopt) {
  return {"FIPS 203 settles it for ML-KEM", std::move(value)};
}

models::Noise ml_kem_secret_noise(const models::KeyValues& values) {
  return {models::NoiseKind::binomial, std::sqrt(standard_of(values).eta1 / 2.0), 2};
}

models::BlockNeeds ml_kem_needs(const models::Parameters& parameters) {
  const unsigned rank = standard_of(parameters.keys).rank;
  models::BlockNeeds needs{.blocks = {"multiplier", "sampler"},
                           .wide_slots = 2 * rank + 4,
                           .separate_transforms = true,
                           .point_size = 2,
                           .samples_from_stream = true};
  if (parameters.partition == models::regs::Partition::offload) {
    needs.blocks.insert({"controller", "packer"});
    needs.wide_slots = rank + 6;
    needs.samples_from_sponge = true;
  }
  return needs;
}

SchemeDescriptor::Sizes ml_kem_sizes(const models::Parameters& parameters) {
  constexpr unsigned kSeedBytes = 32;
  const MlKemParameters standard = standard_of(parameters.keys);
  const models::Ring ring = parameters.ring;
  const unsigned vector_bytes = ring.packed_bytes(standard.rank * ring.n);
  const unsigned public_bytes = vector_bytes + kSeedBytes;
  return {ring.n, public_bytes, vector_bytes + public_bytes + 2 * kSeedBytes,
          ring.n * (standard.du * standard.rank + standard.dv) / 8};
}

// Even given one wrong bit, a second is far too rare for clustering to show.
SchemeDescriptor::Failure ml_kem_failure(const models::Parameters& parameters) {
  const double per_bit = log2_ml_kem_failure(standard_of(parameters.keys));
  return {per_bit, log2_failure_if_independent({parameters.ring.n, 0, per_bit})};
}

SchemeDescriptor::Security ml_kem_security(const models::Parameters& parameters) {
  const unsigned rank = standard_of(parameters.keys).rank;
  return {.notion = "CCA", .category = 2 * rank - 3, .secret_size = rank * parameters.ring.n};
}

}  // namespace

SchemeDescriptor describe_ml_kem() {
  return {.name = "ml-kem",
          .title = "ML-KEM",
          .code = models::regs::Scheme::ml_kem,
          .operations = {{"keygen"}, {"encrypt", true}, {"decrypt", true}},
          .keys = {{"a rank",
                    {.name = kRankKey,
                     .type = models::Key::Type::integer,
                     .help = "ML-KEM's k: 2, 3 and 4 are ML-KEM-512, -768 and -1024.",
                     .fallback = 3,
                     .min = 2,
                     .max = 4}}},
          .fixed_keys = {{"scheme.accelerate", {"ML-KEM's decapsulation encrypts too", "all"}},
                         {"ring.n", settled(256)},
                         {"ring.q", settled(3329)},
                         {"sampler.kind", settled("binomial")},
                         {"sampler.sigma", settled()},
                         {"sampler.magnitude_bits", settled()},
                         {"sampler.generator", settled()},
                         {"multiplier.kind", settled("ntt")},
                         {"controller.shares", {"only Ring-LWE has a masked form", 1}},
                         {"controller.lists", {"ML-KEM is offloaded as command lists", true}}},
          .noise = ml_kem_secret_noise,
          .needs = ml_kem_needs,
          .sizes = ml_kem_sizes,
          .failure = ml_kem_failure,
          .security = ml_kem_security};
}

}  // namespace ringvp::platform
