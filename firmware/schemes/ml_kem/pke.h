// K-PKE, the encryption inside ML-KEM (FIPS 203, algorithms 13 to 15). Everything is in words.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ringvp/result.h>

#include "schemes/ml_kem/partition.h"

// Later calls use the design's blocks if `hardware` is true, and otherwise none.
void ringvp_pke_use_hardware(bool hardware);

enum ringvp_result ringvp_pke_keygen(const uint32_t* rho, const uint32_t* sigma,
                                     uint32_t* encryption_key, uint32_t* decryption_key);

// `canonical` tells whether all values of the key were below q.
enum ringvp_result ringvp_pke_encrypt(const uint32_t* encryption_key, const uint32_t* message,
                                      const uint32_t* coins, uint32_t* ciphertext, bool* canonical);

enum ringvp_result ringvp_pke_decrypt(const uint32_t* decryption_key, const uint32_t* ciphertext,
                                      uint32_t* message);

// Erases what the calls above leave in their slots, in the sponge and in the blocks.
enum ringvp_result ringvp_pke_erase(void);

// Makes only the decryption key of ringvp_pke_keygen.
enum ringvp_result ringvp_pke_draw_secret(const uint32_t* sigma, uint32_t* decryption_key);

// SamplePolyCBD with eta1, as key generation does it.
enum ringvp_result ringvp_ml_kem_draw_noise(const uint32_t* seed, uint16_t* values);
