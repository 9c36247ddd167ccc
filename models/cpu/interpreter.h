#pragma once

#include <cstdint>

#include "models/cpu/address_range.h"
#include "models/cpu/block.h"
#include "models/cpu/secret_flow.h"

// Runs cached blocks on any host. Each handler ends by calling the next.
namespace ringvp::models {

struct InterpreterState {
  Hart hart;
  DirectMemories memory;
  AddressRange watched;           // loads and stores that start here are left to the core
  SecretFlow* secrets = nullptr;  // if they are followed
};

// What the handlers do beside executing.
struct HandlerKind {
  bool counts;
  bool follows_secrets;
};

Handler handler_for(const Instruction& instruction, HandlerKind kind, bool loads_from_flash);
Handler handler_for_end(bool counting);

// The block is not empty, and fits the hart's budget. The toggles of fetching its first instruction
// have been counted.
BlockExit interpret(InterpreterState& state, const Block& block);

}  // namespace ringvp::models
