#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>
#include "models/block/parameters.h"

namespace ringvp::platform {

// All that the rest of the product knows of a cryptographic scheme.
struct SchemeDescriptor {
  // The bundled firmware marks a region of each operation's name.
  struct Operation {
    std::string name;
    bool carries_message = false;
  };

  // These are the sizes when packed.
  struct Sizes {
    unsigned message_bits;
    unsigned public_key_bytes;
    unsigned secret_key_bytes;
    unsigned ciphertext_bytes;
  };

  // The problem that an attacker has to solve, and what an estimate of its cost leaves out.
  struct Security {
    std::string notion;
    unsigned secret_size;                    // in coefficients
    std::optional<std::string> no_estimate;  // This says why no estimate would mean anything.
    std::vector<std::string> caveats;        // These come with an estimate,
    std::vector<std::string> warnings;       // and these come in any case.
  };

  std::string name;           // as `scheme.kind` takes it
  std::string title;          // as people write it
  models::regs::Scheme code;  // as firmware reads it
  std::vector<Operation> operations;
  std::vector<models::Key> keys;  // They have no meaning in any other scheme.
  std::map<std::string, models::Fixed, std::less<>> fixed_keys;

  models::Noise (*noise)(const models::KeyValues&);
  // Says why the scheme cannot run in that partition, and what would work. May be null.
  std::optional<std::string> (*refusal)(models::regs::Partition);
  // This is not asked in the software partition.
  models::BlockNeeds (*needs)(const models::Parameters&);
  Sizes (*sizes)(const models::Parameters&);
  // Gives minus infinity if no bit can fail.
  double (*log2_failure_per_bit)(const models::Parameters&);
  Security (*security)(const models::Parameters&);

  // Gives null if the scheme has no operation of that name.
  [[nodiscard]] const Operation* operation(std::string_view region) const;
};

// The first is the default.
const std::vector<SchemeDescriptor>& schemes();

// The name must be that of a scheme.
const SchemeDescriptor& scheme_named(std::string_view name);

// Lists the operations of all schemes, in alphabetical order.
std::vector<std::string> operation_names();

}  // namespace ringvp::platform
