// The controller runs a whole Ring-LWE operation on operands in RAM, with the sampler and the
// multiplier. <ringvp/block.h> tells when it has finished; until then, leave the operands alone.
//
// A polynomial is n values below q, a message n/8 bytes, each on a 4-byte boundary. Seed the
// sampler first. `share` is the secret's second share if the design has two, and is else unused.
#pragma once

#include <stdint.h>

#include <ringvp/block.h>

#ifdef __cplusplus
extern "C" {
#endif

enum ringvp_result ringvp_controller_start_keygen(uint16_t* a, uint16_t* p, uint16_t* secret,
                                                  uint16_t* share);

enum ringvp_result ringvp_controller_start_encrypt(const uint16_t* a, const uint16_t* p,
                                                   const uint8_t* message, uint16_t* c1,
                                                   uint16_t* c2);

// With two shares, it refreshes both.
enum ringvp_result ringvp_controller_start_decrypt(uint16_t* secret, uint16_t* share,
                                                   const uint16_t* c1, const uint16_t* c2,
                                                   uint8_t* message);

#ifdef __cplusplus
}
#endif
