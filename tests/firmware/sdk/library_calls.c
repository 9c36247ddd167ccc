// Makes the calls that the file `calls` lists, each on the next bytes of `input`, and appends what
// they give to `output`. A call that fails prints why.
#include <stdio.h>
#include <string.h>

#include <ringvp/sha3.h>
#include <ringvp/transform.h>

enum { N = 256, CONTEXTS = 4 };

static _Alignas(8) uint8_t in_room[9000], out_room[9000];
static struct ringvp_sha3 contexts[CONTEXTS];

#define IS(text) (strcmp(name, text) == 0)

// `which` is a function, which also has its own context, or a count of products.
static enum ringvp_result call(const char* name, unsigned which, void* in, size_t in_size,
                               void* out, size_t out_size) {
  if (IS("start")) return ringvp_sha3_start(&contexts[which % CONTEXTS], which);
  if (IS("absorb")) return ringvp_sha3_absorb(&contexts[which], in, in_size);
  if (IS("squeeze")) return ringvp_sha3_squeeze(&contexts[which], out, out_size);
  if (IS("multiply16"))
    return ringvp_transform_multiply16(out, in, (int16_t*)in + which * N, which);
  if (IS("multiply32"))
    return ringvp_transform_multiply32(out, in, (int32_t*)in + which * N, which);
  if (IS("hash")) {
    if (which == RINGVP_SHA3_256) ringvp_sha3_256(out, in, in_size);
    if (which == RINGVP_SHA3_512) ringvp_sha3_512(out, in, in_size);
    if (which == RINGVP_SHAKE128) ringvp_shake128(out, out_size, in, in_size);
    if (which == RINGVP_SHAKE256) ringvp_shake256(out, out_size, in, in_size);
    return RINGVP_OK;
  }
  memcpy(out, in, in_size);
  if (IS("forward16")) return ringvp_transform_forward16(out);
  if (IS("inverse16")) return ringvp_transform_inverse16(out);
  if (IS("forward32")) return ringvp_transform_forward32(out);
  if (IS("inverse32")) return ringvp_transform_inverse32(out);
  ringvp_sha3_permute(out);
  return RINGVP_OK;
}

int main(void) {
  FILE *calls = fopen("calls", "r"), *input = fopen("input", "r"), *output = fopen("output", "w");
  char name[16];
  unsigned which, in_at, in_size, out_at, out_size;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the test wrote these numbers.
  while (fscanf(calls, "%15s %u %u %u %u %u", name, &which, &in_at, &in_size, &out_at, &out_size) ==
         6) {
    uint8_t* out = out_room + out_at;
    if (fread(in_room + in_at, 1, in_size, input) != in_size) return 2;
    out[out_size] = 0xa5;
    const enum ringvp_result result = call(name, which, in_room + in_at, in_size, out, out_size);
    if (result != RINGVP_OK) printf("%s: %s\n", name, ringvp_result_text(result));
    if (out[out_size] != 0xa5) printf("%s writes past its output\n", name);
    fwrite(out, 1, out_size, output);
  }
  return fclose(output);
}
