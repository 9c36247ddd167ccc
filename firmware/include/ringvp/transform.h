// The standards' number-theoretic transforms on the multiplier, for a library's own polynomials.
//
// A polynomial has 256 coefficients, and a transform is in the standard's order. Any signed value
// goes in, and each result is from 0 to q - 1, with no Montgomery factor. No branch or address
// depends on a coefficient. No set-up is needed. The calls use slots 0 to 2 and erase them, and are
// not reentrant. Without a multiplier they give RINGVP_ABSENT, and with one for another ring
// RINGVP_UNSUPPORTED; nothing is changed then.
#pragma once

#include <stdint.h>

#include <ringvp/result.h>

#ifdef __cplusplus
extern "C" {
#endif

// FIPS 203, with q = 3329, on an ML-KEM design.
enum ringvp_result ringvp_transform_forward16(int16_t polynomial[256]);
enum ringvp_result ringvp_transform_inverse16(int16_t polynomial[256]);
// The sum of `count` products of transforms, at least one. `a` and `b` hold that many each, one
// after the other. `sum` may be one of them.
enum ringvp_result ringvp_transform_multiply16(int16_t sum[256], const int16_t* a, const int16_t* b,
                                               unsigned count);

// The same for FIPS 204, with q = 8380417, on an ML-DSA design.
enum ringvp_result ringvp_transform_forward32(int32_t polynomial[256]);
enum ringvp_result ringvp_transform_inverse32(int32_t polynomial[256]);
enum ringvp_result ringvp_transform_multiply32(int32_t sum[256], const int32_t* a, const int32_t* b,
                                               unsigned count);

#ifdef __cplusplus
}
#endif
