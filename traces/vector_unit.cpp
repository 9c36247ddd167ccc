#include "traces/vector_unit.h"

namespace ringvp::traces {

VectorUnit widest_vector_unit() noexcept {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("sse4.2")) return VectorUnit::baseline;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
      !__builtin_cpu_supports("fma"))
    return VectorUnit::sse4;
  // Every processor with these has all the rest of Highway's AVX3_DL.
  const bool counts_bits =
      __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vpopcntdq") &&
      __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vnni") &&
      __builtin_cpu_supports("avx512vl");
  return counts_bits ? VectorUnit::avx512 : VectorUnit::avx2;
#else
  return VectorUnit::baseline;
#endif
}

}  // namespace ringvp::traces
