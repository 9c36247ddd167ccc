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

Handler handler_for(const BlockStep& step, BlockDuties duties);
Handler handler_for_end(BlockDuties duties);

// Runs those of the block's instructions that start within the hart's budget, which is positive.
// The block is not empty, and the toggles of fetching its first instruction have been counted.
BlockExit interpret(InterpreterState& state, Block& block);

}  // namespace ringvp::models
