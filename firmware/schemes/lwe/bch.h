// A shortened binary BCH code, which corrects a few wrong bits in constant time.
//
// A codeword is the message in whole bytes, the parity bits, and zeros up to the length asked for.
// Bit i is bit i mod 8 of byte i / 8, and the first is the polynomial's highest coefficient.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <ringvp/result.h>

// `length` is a multiple of 8, from 16 to 1024, and `corrects` at most 31.
size_t ringvp_bch_message_bytes(unsigned length, unsigned corrects);

// Makes tables on the heap. The message must have at least a byte.
enum ringvp_result ringvp_bch_init(unsigned length, unsigned corrects);

void ringvp_bch_encode(const uint8_t* message, uint8_t* codeword);

// With more wrong bits than it corrects, the message is wrong, and nothing tells. The two
// arrays may be the same.
void ringvp_bch_decode(const uint8_t* codeword, uint8_t* message);
