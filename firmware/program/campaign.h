// Repeats one operation for ever, on two groups of operands, for `capture` and `leakage`.
#pragma once

#include <ringvp/result.h>

#include "program/operand.h"

#define CAMPAIGN_OPTIONS "[--vary secret|input|none] [--secret FILE] [--inputs FILE]"
#define CAMPAIGN_USAGE "[keygen|encrypt|decrypt] " CAMPAIGN_OPTIONS

// The operations of a scheme.
struct campaign_operations {
  const char* regions[4];  // They end with a null pointer.
  int usual;               // the one to run if none is named
  const char* usage;
};

enum { KEYGEN, ENCRYPT, DECRYPT };
extern const struct campaign_operations encryption_operations;

struct campaign {
  int operation;
  const char* region;
  enum { VARY_SECRET, VARY_INPUT, VARY_NONE } vary;
  const char* secret_path;  // or null
  const char* inputs_path;  // or null
};

// These are the steps by which a campaign repeats one operation. The two operands are attached to
// each execution.
struct campaign_steps {
  const struct operand* secret;
  const struct operand* shown_secret;  // what to attach in its place, or null
  const struct operand* input;
  void (*read_secret)(const char* path);  // null if read_operand does all that is needed
  // These fill the operand's data afresh.
  void (*draw_secret)(void);
  void (*draw_input)(void);  // null if the input is the same for every execution
  void (*prepare)(void);     // Runs before the region, with both operands in place. May be null.
  enum ringvp_result (*run)(void);
  void (*finish)(void);  // Runs after the region. May be null.
};

struct campaign parse_campaign(char** arguments, const struct campaign_operations* operations);

// The secret's present data is the fixed secret, unless the user gives one.
_Noreturn void run_campaign(const struct campaign* campaign, const struct campaign_steps* steps);
