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

  // These are the sizes when packed. One that is empty has no meaning in the scheme.
  struct Sizes {
    std::optional<unsigned> message_bits;
    unsigned public_key_bytes;
    unsigned secret_key_bytes;
    std::optional<unsigned> ciphertext_bytes;
    std::optional<unsigned> signature_bytes;
  };

  // These are binary logarithms, and minus infinity if no bit can fail.
  struct Failure {
    double per_bit, per_message;
  };

  // The problem that an attacker has to solve, and what an estimate of its cost leaves out.
  struct Security {
    std::string notion;
    std::optional<unsigned> category;        // that a standard gives
    unsigned secret_size;                    // in coefficients
    std::optional<unsigned> samples;         // if not as many as the secret has coefficients
    std::optional<double> sigma;             // if not that of the design's noise
    std::optional<std::string> no_estimate;  // This says why no estimate would mean anything.
    std::vector<std::string> caveats;        // These come with an estimate,
    std::vector<std::string> warnings;       // and these come in any case.
  };

  std::string name;           // as `scheme.kind` takes it
  std::string title;          // as people write it
  models::regs::Scheme code;  // as firmware reads it
  std::vector<Operation> operations;
  // These keys have no meaning in any other scheme. Each comes with what it sets: "a rank".
  std::vector<std::pair<std::string, models::Key>> keys;
  std::map<std::string, models::Fixed, std::less<>> fixed_keys;

  models::Noise (*noise)(const models::KeyValues&);
  // Says why the scheme cannot run so, and what would work. May be null.
  std::optional<std::string> (*refusal)(const models::Parameters&);
  // This is not asked in the software partition.
  models::BlockNeeds (*needs)(const models::Parameters&);
  Sizes (*sizes)(const models::Parameters&);
  Failure (*failure)(const models::Parameters&);  // It is null in a scheme that does not decrypt.
  Security (*security)(const models::Parameters&);

  // Gives null if the scheme has no operation of that name.
  [[nodiscard]] const Operation* operation(std::string_view region) const;
  [[nodiscard]] bool signs() const { return operation("sign") != nullptr; }
};

// The first is the default.
const std::vector<SchemeDescriptor>& schemes();

// The name must be that of a scheme.
const SchemeDescriptor& scheme_named(std::string_view name);

// Lists the operations of the schemes with these names, or else of all, in alphabetical order.
std::vector<std::string> operation_names(const std::vector<std::string>& kinds = {});

}  // namespace ringvp::platform
