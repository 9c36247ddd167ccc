// The bundled firmware: runs the design's scheme, as the verb on its command line asks.
#include <stdio.h>
#include <string.h>

#include <ringvp/design.h>

#include "program/verb.h"
#include "schemes/generator.h"

static void list_verbs(const struct verb* verbs, FILE* stream) {
  fputs("Without a verb, the firmware runs and checks each operation. Its verbs here are:\n",
        stream);
  for (const struct verb* verb = verbs + 1; verb->name; ++verb) {
    fprintf(stream, "  %s %s\n", verb->name, verb->usage);
  }
}

int main(int argc, char** argv) {
  const enum ringvp_scheme scheme = ringvp_design()->scheme;
  const struct verb* verbs = scheme == RINGVP_SCHEME_ML_KEM   ? ml_kem_verbs
                             : scheme == RINGVP_SCHEME_ML_DSA ? ml_dsa_verbs
                                                              : lwe_verbs;
  int first = 1;
  const char* name = first < argc ? argv[first++] : "";
  if (strcmp(name, "--help") == 0 || strcmp(name, "help") == 0) {
    list_verbs(verbs, stdout);
    return 0;
  }
  for (const struct verb* verb = verbs; verb->name; ++verb) {
    if (strcmp(name, verb->name) != 0) continue;
    const int count = argc - first;
    if (count < verb->least || count > verb->most) refuse("usage: %s %s", name, verb->usage);
    // Otherwise an encryption would draw the very numbers that made its key, under the same seed.
    ringvp_generator_select(verb - verbs);
    verb->run(argv + first);
    return 0;
  }
  fprintf(stderr, "unknown verb '%s'. ", name);
  list_verbs(verbs, stderr);
  return 2;
}
