#pragma once

#include <ringvp/list.h>

// Does the controller's part on a design that has the other blocks, with the same results.
// But a buffer where there is no memory is a trap.
enum ringvp_result ringvp_list_run_by_cpu(const struct ringvp_step* steps, size_t length,
                                          const struct ringvp_buffer* buffers, size_t count);
