#pragma once

#include <array>
#include <cstddef>

namespace ringvp::traces {

// The instruction sets that the vector kernels are built for, from the narrowest to the widest.
// Only Highway's headers are used. Its library would make this choice too, but it times a benchmark
// clock whenever it is loaded, which can take as long as a short run.
enum class VectorUnit : std::size_t { baseline, sse4, avx2, avx512 };

VectorUnit widest_vector_unit() noexcept;

// The kernels run on this one. Tests lower it, to hold each unit to the plain code.
inline VectorUnit vector_unit = widest_vector_unit();

// Highway gives null for a target that it has not built, and the baseline is always there.
template <typename Function>
Function* for_vector_unit(const std::array<Function*, 4>& builds) {
  auto index = static_cast<std::size_t>(vector_unit);
  while (builds[index] == nullptr) --index;
  return builds[index];
}

}  // namespace ringvp::traces

// Gives the build of a function of `HWY_NAMESPACE` that suits this host.
#define RINGVP_DISPATCH(FUNCTION)                                                            \
  ringvp::traces::for_vector_unit<decltype(HWY_STATIC_DISPATCH(FUNCTION))>(                  \
      {&HWY_STATIC_DISPATCH(FUNCTION), HWY_CHOOSE_SSE4(FUNCTION), HWY_CHOOSE_AVX2(FUNCTION), \
       HWY_CHOOSE_AVX3_DL(FUNCTION)})
