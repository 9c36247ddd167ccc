// Random bytes: ChaCha8, keyed from the configuration block.
//
// They follow from ringvp's --seed, and are always the same on QEMU. They are not for real keys.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

void ringvp_random(void* data, size_t size);

#ifdef __cplusplus
}
#endif
