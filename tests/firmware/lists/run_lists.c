// Runs each command list of the file `cases`, and adds what came of it to the file `outcomes`.
//
// A case is its number of steps, the size of its input, the steps, and the input. Buffer 0 is that
// input, and buffer 1 the output. Buffer 2 lies where there is no memory. An outcome is the result
// code, and the output.
#include <semihost.h>
#include <string.h>

#include <ringvp/list.h>

enum { MOST_STEPS = 256, MOST_INPUT = 1 << 17, OUTPUT_BYTES = 2048 };

static struct ringvp_step steps[MOST_STEPS];
static _Alignas(4) uint8_t input[MOST_INPUT];
static struct {
  uint32_t result;
  uint8_t output[OUTPUT_BYTES];
} outcome;

int main(void) {
  const int cases = sys_semihost_open("cases", SH_OPEN_R_B);
  const int outcomes = sys_semihost_open("outcomes", SH_OPEN_W_B);
  for (uint32_t sizes[2]; sys_semihost_read(cases, sizes, sizeof sizes) == 0;) {
    sys_semihost_read(cases, steps, sizes[0] * sizeof *steps);
    sys_semihost_read(cases, input, sizes[1]);
    memset(&outcome, 0, sizeof outcome);
    const struct ringvp_buffer buffers[] = {{input, sizes[1], false},
                                            {outcome.output, OUTPUT_BYTES, true},
                                            {(void*)0x40000000, 64, true}};
    outcome.result = ringvp_list_run(steps, sizes[0], buffers, 3);
    sys_semihost_write(outcomes, &outcome, sizeof outcome);
  }
  return sys_semihost_close(outcomes);
}
