// A boot loader in flash. It starts the application only if the maker's key has signed it.
//
// On a real part the loader and the key are in memory that an update cannot write, and a version
// number in the image keeps old ones out.
#include <stdio.h>

#include <ringvp/design.h>
#include <ringvp/ml_dsa.h>
#include <ringvp/region.h>

// The loader has the first 60 KiB of flash. An update brings the manifest and the image.
enum {
  FLASH = 0x20000000,
  PUBLIC_KEY = FLASH + 0xf000,
  MANIFEST = FLASH + 0x10000,
  IMAGE = FLASH + 0x12000,
};

struct manifest {
  uint32_t image_size;
  uint8_t signature[];
};

// With this context, nothing else that the key has signed can pass for an image.
static const char context[] = "boot";

static int refuse(const char* reason) {
  printf("boot refused: %s\n", reason);
  return 1;
}

int main(void) {
  if (ringvp_ml_dsa_init() != RINGVP_OK) return refuse("the design's scheme is not ML-DSA");
  const struct manifest* manifest = (const struct manifest*)MANIFEST;
  const uint32_t flash_end = FLASH + RINGVP_CONFIG->flash_kib * 1024;
  if (flash_end <= IMAGE) return refuse("flash has no room for an image");
  // Nobody has vouched for the size yet. In erased flash it is all ones.
  const uint32_t size = manifest->image_size;
  if (size == 0 || size > flash_end - IMAGE) return refuse("there is no image that fits flash");

  ringvp_region_begin("verify");
  const enum ringvp_result result =
      ringvp_ml_dsa_verify((const uint8_t*)PUBLIC_KEY, (const void*)IMAGE, size, context,
                           sizeof context - 1, manifest->signature);
  ringvp_region_end("verify");
  if (result != RINGVP_OK) return refuse(ringvp_result_text(result));

  puts("starting the signed image");
  // The image begins with its start-up code, which takes over all of RAM.
  ((void (*)(void))IMAGE)();
  return refuse("the image returned");
}
