#pragma once

namespace ringvp::platform {

// The shortened binary BCH code that firmware puts in a polynomial: the message in whole bytes, and
// then the parity bits.
struct BchCode {
  // Firmware decodes with a bit of a word for each coefficient of the error locator.
  static constexpr unsigned kMostCorrected = 31;

  // The message is empty if the parity bits leave no room for a byte. With no errors to correct it
  // has all n bits.
  BchCode(unsigned n, unsigned corrects);

  [[nodiscard]] unsigned bits() const { return message_bits + parity_bits; }

  unsigned corrects;
  unsigned message_bits;
  unsigned parity_bits = 0;
};

}  // namespace ringvp::platform
