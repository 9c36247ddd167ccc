// What the calibration programs work on. Each program starts from a fresh copy.
#pragma once

#include <stdint.h>

enum { COUNT = 512 };

struct node {
  struct node* next;
  uint32_t value;
};

extern uint32_t words[COUNT];     // uniform
extern uint32_t sparse[COUNT];    // mostly zero
extern uint32_t sorted[COUNT];    // rising
extern int16_t noise[COUNT];      // from -8 to 7
extern uint16_t residues[COUNT];  // below ML-KEM's modulus
extern char text[COUNT];
extern struct node nodes[COUNT];  // a ring in a scattered order

extern uint32_t output[COUNT];
extern volatile uint32_t sink;

void prepare(void);
void fall_asleep(void);
