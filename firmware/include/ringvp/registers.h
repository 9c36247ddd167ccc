// Generated from the .rdl files by generate.py. Do not edit.
#pragma once

#include <stdint.h>

// The accelerators.
enum ringvp_block {
  RINGVP_BLOCK_CONTROLLER = 0,
  RINGVP_BLOCK_SAMPLER = 1,
  RINGVP_BLOCK_MULTIPLIER = 2,
  RINGVP_BLOCK_KECCAK = 3,
  RINGVP_BLOCK_PACKER = 4,
};
#define RINGVP_BLOCK_COUNT 5

// The lines of the interrupt controller.
enum ringvp_line {
  RINGVP_LINE_UART = 10,
  RINGVP_LINE_CONTROLLER = 64,
  RINGVP_LINE_SAMPLER = 65,
  RINGVP_LINE_MULTIPLIER = 66,
  RINGVP_LINE_KECCAK = 67,
  RINGVP_LINE_PACKER = 68,
};

enum ringvp_controller_command {
  // Writes a, p and the secret.
  RINGVP_CONTROLLER_COMMAND_KEYGEN = 1,
  // Reads a, p and the message; writes c1 and c2.
  RINGVP_CONTROLLER_COMMAND_ENCRYPT = 2,
  // Reads the secret, c1 and c2; writes the message.
  RINGVP_CONTROLLER_COMMAND_DECRYPT = 3,
  // Clears the packer's flag, and runs the command list.
  RINGVP_CONTROLLER_COMMAND_LIST = 4,
};

enum ringvp_list_action {
  // Copies bytes between buffers and slots.
  RINGVP_LIST_ACTION_COPY = 1,
  // Feeds bytes to Keccak.
  RINGVP_LIST_ACTION_ABSORB = 2,
  // Takes bytes from Keccak.
  RINGVP_LIST_ACTION_SQUEEZE = 3,
  // Starts the sampler.
  RINGVP_LIST_ACTION_SAMPLE = 4,
  // Starts the multiplier.
  RINGVP_LIST_ACTION_MULTIPLY = 5,
  // Starts the packer.
  RINGVP_LIST_ACTION_PACK = 6,
  // Passes over the next steps if the packer's flag is set.
  RINGVP_LIST_ACTION_SKIP_IF_FAILED = 7,
  // Writes a register of any other block.
  RINGVP_LIST_ACTION_SET = 8,
};

enum ringvp_sampler_command {
  // Loads the generator from seed.
  RINGVP_SAMPLER_COMMAND_SEED = 1,
  // Fills target with the design's noise.
  RINGVP_SAMPLER_COMMAND_NOISE = 2,
  // Fills target with uniform values.
  RINGVP_SAMPLER_COMMAND_UNIFORM = 3,
  // ML-KEM: fills target from 64 eta bytes of stream.
  RINGVP_SAMPLER_COMMAND_STREAM_BINOMIAL = 4,
  // ML-KEM: appends to target, from fill on, the 12-bit values below q in length bytes of stream.
  RINGVP_SAMPLER_COMMAND_STREAM_UNIFORM = 5,
  // Fills target from Keccak: those fields of argument bits that, cut to q's width, are below q.
  RINGVP_SAMPLER_COMMAND_SPONGE_UNIFORM = 6,
  // Fills target from Keccak: the ones among argument bits minus those among the next argument, for
  // an argument from 1 to 4.
  RINGVP_SAMPLER_COMMAND_SPONGE_BINOMIAL = 7,
  // ML-DSA: fills target from Keccak as RejBoundedPoly does, with argument as eta.
  RINGVP_SAMPLER_COMMAND_SPONGE_BOUNDED = 8,
  // ML-DSA: fills target from Keccak with 2^(argument - 1) minus each field of argument bits.
  RINGVP_SAMPLER_COMMAND_SPONGE_MASK = 9,
  // ML-DSA: fills target from Keccak as SampleInBall does, with argument as tau.
  RINGVP_SAMPLER_COMMAND_SPONGE_CHALLENGE = 10,
};

enum ringvp_multiplier_command {
  // W = D B + U + V modulo x^n + 1. W may be U or V, but neither D nor B.
  RINGVP_MULTIPLIER_COMMAND_MULTIPLY = 1,
  // ML-KEM and ML-DSA: W = NTT(D). W may be D.
  RINGVP_MULTIPLIER_COMMAND_TRANSFORM = 2,
  // ML-KEM and ML-DSA: W = inverse NTT(D) + U + V. W may be D, U or V.
  RINGVP_MULTIPLIER_COMMAND_INVERSE = 3,
  // ML-KEM and ML-DSA: W = D B + U + V in the NTT domain. W may be U or V, but neither D nor B.
  RINGVP_MULTIPLIER_COMMAND_BASE_MULTIPLY = 4,
  // ML-KEM and ML-DSA: zeroes the slots in slots, and all that the multiplier holds, at once.
  RINGVP_MULTIPLIER_COMMAND_ERASE = 5,
};

enum ringvp_keccak_command {
  // Zeroes the state.
  RINGVP_KECCAK_COMMAND_CLEAR = 1,
  // Applies Keccak-f[1600].
  RINGVP_KECCAK_COMMAND_PERMUTE = 2,
};

enum ringvp_packer_command {
  // Wide slot W = the n fields in byte slot D.
  RINGVP_PACKER_COMMAND_UNPACK = 1,
  // Byte slot W = a field for each coefficient of slot D, and zeros to the end of a word.
  RINGVP_PACKER_COMMAND_PACK = 2,
  // Fails if a coefficient of slot D is limit or more away from 0, modulo q.
  RINGVP_PACKER_COMMAND_CHECK = 3,
  // Fails if the first limit words of the byte slots D and B differ.
  RINGVP_PACKER_COMMAND_COMPARE = 4,
  // The first limit words of byte slot W = those of B if failed is set, and else those of D.
  RINGVP_PACKER_COMMAND_SELECT = 5,
  // Zeroes all byte slots.
  RINGVP_PACKER_COMMAND_ERASE = 6,
  // ML-DSA: starts a list of at most limit hints, at its first row.
  RINGVP_PACKER_COMMAND_START_HINTS = 7,
  // ML-DSA: W = HighBits(D).
  RINGVP_PACKER_COMMAND_DECOMPOSE = 8,
  // ML-DSA: adds a row to the list in byte slot W: where HighBits(D + B) is not HighBits(D). Fails
  // if LowBits(D) reaches limit, B reaches gamma2, or the list is full.
  RINGVP_PACKER_COMMAND_MAKE_HINTS = 9,
  // ML-DSA: W = UseHint(the next row of the list in byte slot B, D). Fails if that row is
  // malformed.
  RINGVP_PACKER_COMMAND_USE_HINTS = 10,
  // ML-DSA: zeroes the unused places of the list in byte slot W.
  RINGVP_PACKER_COMMAND_PAD_HINTS = 11,
  // ML-DSA: fails unless the unused places of the list in byte slot B are zero.
  RINGVP_PACKER_COMMAND_CHECK_PADDING = 12,
};

enum ringvp_packer_format {
  // A field is the coefficient x. Unpacking reduces it modulo q.
  RINGVP_PACKER_FORMAT_PLAIN = 0,
  // As plain, but unpacking fails on a field of q or more.
  RINGVP_PACKER_FORMAT_EXACT = 1,
  // A field is x 2^bits / q, rounded: Compress and Decompress. It needs a q of at most 16 bits.
  RINGVP_PACKER_FORMAT_SCALED = 2,
  // A field is limit - x modulo q.
  RINGVP_PACKER_FORMAT_OFFSET = 3,
  // A field is the top bits of x, rounded: Power2Round's high part.
  RINGVP_PACKER_FORMAT_HIGH = 4,
  // A field is 2^(bits - 1) minus the low bits of x, centred: Power2Round's low part.
  RINGVP_PACKER_FORMAT_LOW = 5,
};

enum ringvp_scheme {
  RINGVP_SCHEME_RING_LWE = 0,
  RINGVP_SCHEME_MATRIX_LWE = 1,
  RINGVP_SCHEME_ML_KEM = 2,
  RINGVP_SCHEME_ML_DSA = 3,
};

enum ringvp_partition {
  // Firmware does everything.
  RINGVP_PARTITION_SOFTWARE = 0,
  // Firmware drives the blocks.
  RINGVP_PARTITION_ASSISTED = 1,
  // The controller drives the blocks.
  RINGVP_PARTITION_OFFLOAD = 2,
};

enum ringvp_noise {
  RINGVP_NOISE_CDT = 0,
  RINGVP_NOISE_BINOMIAL = 1,
  RINGVP_NOISE_TABLE = 2,
  RINGVP_NOISE_BINARY = 3,
  RINGVP_NOISE_REJECTION = 4,
  RINGVP_NOISE_DEVROYE = 5,
};

// Runs command lists, and Ring-LWE's keygen, encrypt and decrypt, on operands in RAM. A polynomial
// is laid out as in a slot of polynomial RAM, and a message is n/8 bytes. Addresses are multiples
// of 4.
struct ringvp_controller_registers {
  // 0x00: Which block this is.
  const uint32_t identity;
  // 0x04: Starts an operation on the operand registers' present values, and clears done.
  uint32_t command;
  // 0x08: The state of the last command.
  uint32_t status;
  // 0x0c: Why commands were refused or abandoned.
  uint32_t error;
  // 0x10: The interrupt line is high while this bit and status.done are set.
  uint32_t interrupt_enable;
  const uint32_t reserved_14[3];
  // 0x20: Address of the public polynomial a.
  uint32_t a;
  // 0x24: Address of the public polynomial p.
  uint32_t p;
  // 0x28: Address of the secret r2, or of its first share.
  uint32_t secret;
  // 0x2c: With two shares, the address of the second: r2 is their sum modulo q. Decrypt rewrites
  // both.
  uint32_t share;
  // 0x30: Address of c1.
  uint32_t c1;
  // 0x34: Address of c2.
  uint32_t c2;
  // 0x38: Address of the message.
  uint32_t message;
  // 0x3c: Address of the last transfer that failed.
  const uint32_t fault;
  // 0x40: Address of the command list, whose steps have three words each.
  uint32_t list;
  // 0x44: The steps in the list.
  uint32_t length;
  // 0x48: What the list may reach outside the blocks.
  uint32_t buffers;
  // 0x4c: The step that was fetched last, which after an error is the one at fault.
  const uint32_t step;
  const uint32_t reserved_50[4];
  // 0x60: Address of each buffer.
  uint32_t buffer[8];
  // 0x80: Its bytes.
  uint32_t extent[8];
};
#define RINGVP_CONTROLLER ((volatile struct ringvp_controller_registers*)RINGVP_CONTROLLER_BASE)
#define RINGVP_CONTROLLER_BASE 0x04000000u
#define RINGVP_CONTROLLER_IDENTITY 0x43540001u
#define RINGVP_CONTROLLER_STATUS_BUSY 0x1u
#define RINGVP_CONTROLLER_STATUS_DONE 0x2u
#define RINGVP_CONTROLLER_STATUS_ERROR 0x4u
#define RINGVP_CONTROLLER_ERROR_BUSY 0x1u
#define RINGVP_CONTROLLER_ERROR_COMMAND 0x2u
#define RINGVP_CONTROLLER_ERROR_OPERAND 0x4u
#define RINGVP_CONTROLLER_ERROR_BUS 0x8u
#define RINGVP_CONTROLLER_INTERRUPT_ENABLE_DONE 0x1u

// Fills a slot of polynomial RAM with noise or uniform values.
struct ringvp_sampler_registers {
  // 0x00: Which block this is.
  const uint32_t identity;
  // 0x04: Starts an operation on the operand registers' present values, and clears done.
  uint32_t command;
  // 0x08: The state of the last command.
  uint32_t status;
  // 0x0c: Why commands were refused or abandoned.
  uint32_t error;
  // 0x10: The interrupt line is high while this bit and status.done are set.
  uint32_t interrupt_enable;
  const uint32_t reserved_14[3];
  // 0x20: The slot to fill. Uniform values need a wide one.
  uint32_t target;
  // 0x24: Trivium's key, then its IV, little-endian. The LFSR takes the first 40 bits.
  uint32_t seed[5];
  // 0x38: ML-KEM: the binomial's parameter, 2 or 3.
  uint32_t eta;
  // 0x3c: ML-KEM: the bytes that stream_uniform takes, a multiple of 3 up to 192.
  uint32_t length;
  // 0x40: ML-KEM: the coefficients of target that stream_uniform has written. It stops at n.
  uint32_t fill;
  // 0x44: What a command that samples from Keccak needs to know.
  uint32_t argument;
  // 0x48: Such a command reads this much of Keccak's state, permutes it, and reads on: a multiple
  // of 8 up to 168.
  uint32_t rate;
  const uint32_t reserved_4c[45];
  // 0x100: ML-KEM: the bytes to sample from, little-endian.
  uint32_t stream[48];
};
#define RINGVP_SAMPLER ((volatile struct ringvp_sampler_registers*)RINGVP_SAMPLER_BASE)
#define RINGVP_SAMPLER_BASE 0x04001000u
#define RINGVP_SAMPLER_IDENTITY 0x534d0001u
#define RINGVP_SAMPLER_STATUS_BUSY 0x1u
#define RINGVP_SAMPLER_STATUS_DONE 0x2u
#define RINGVP_SAMPLER_STATUS_ERROR 0x4u
#define RINGVP_SAMPLER_ERROR_BUSY 0x1u
#define RINGVP_SAMPLER_ERROR_COMMAND 0x2u
#define RINGVP_SAMPLER_ERROR_OPERAND 0x4u
#define RINGVP_SAMPLER_ERROR_BUS 0x8u
#define RINGVP_SAMPLER_INTERRUPT_ENABLE_DONE 0x1u

// Multiplies and adds polynomials in polynomial RAM.
struct ringvp_multiplier_registers {
  // 0x00: Which block this is.
  const uint32_t identity;
  // 0x04: Starts an operation on the operand registers' present values, and clears done.
  uint32_t command;
  // 0x08: The state of the last command.
  uint32_t status;
  // 0x0c: Why commands were refused or abandoned.
  uint32_t error;
  // 0x10: The interrupt line is high while this bit and status.done are set.
  uint32_t interrupt_enable;
  const uint32_t reserved_14[3];
  // 0x20: The factor modulo q.
  uint32_t d;
  // 0x24: The small factor.
  uint32_t b;
  // 0x28: The addend modulo q.
  uint32_t u;
  // 0x2c: The small addend.
  uint32_t v;
  // 0x30: The result: a wide slot.
  uint32_t w;
  // 0x34: Which terms count. Transform ignores them.
  uint32_t options;
  // 0x38: What erase zeroes: a bit for each wide slot.
  uint32_t slots;
};
#define RINGVP_MULTIPLIER ((volatile struct ringvp_multiplier_registers*)RINGVP_MULTIPLIER_BASE)
#define RINGVP_MULTIPLIER_BASE 0x04002000u
#define RINGVP_MULTIPLIER_IDENTITY 0x4d550001u
#define RINGVP_MULTIPLIER_STATUS_BUSY 0x1u
#define RINGVP_MULTIPLIER_STATUS_DONE 0x2u
#define RINGVP_MULTIPLIER_STATUS_ERROR 0x4u
#define RINGVP_MULTIPLIER_ERROR_BUSY 0x1u
#define RINGVP_MULTIPLIER_ERROR_COMMAND 0x2u
#define RINGVP_MULTIPLIER_ERROR_OPERAND 0x4u
#define RINGVP_MULTIPLIER_ERROR_BUS 0x8u
#define RINGVP_MULTIPLIER_INTERRUPT_ENABLE_DONE 0x1u
#define RINGVP_MULTIPLIER_OPTIONS_NEGATE 0x1u
#define RINGVP_MULTIPLIER_OPTIONS_ADD_U 0x2u
#define RINGVP_MULTIPLIER_OPTIONS_ADD_V 0x4u

// Holds a Keccak state for SHA-3 and SHAKE. Firmware does the padding.
struct ringvp_keccak_registers {
  // 0x00: Which block this is.
  const uint32_t identity;
  // 0x04: Starts an operation on the operand registers' present values, and clears done.
  uint32_t command;
  // 0x08: The state of the last command.
  uint32_t status;
  // 0x0c: Why commands were refused or abandoned.
  uint32_t error;
  // 0x10: The interrupt line is high while this bit and status.done are set.
  uint32_t interrupt_enable;
  const uint32_t reserved_14[59];
  // 0x100: A write is XORed into that word of the state. While busy it is refused.
  uint32_t absorb[50];
  const uint32_t reserved_1c8[14];
  // 0x200: The state, little-endian. A write replaces that word. While busy it is refused.
  uint32_t state[50];
};
#define RINGVP_KECCAK ((volatile struct ringvp_keccak_registers*)RINGVP_KECCAK_BASE)
#define RINGVP_KECCAK_BASE 0x04003000u
#define RINGVP_KECCAK_IDENTITY 0x4b430001u
#define RINGVP_KECCAK_STATUS_BUSY 0x1u
#define RINGVP_KECCAK_STATUS_DONE 0x2u
#define RINGVP_KECCAK_STATUS_ERROR 0x4u
#define RINGVP_KECCAK_ERROR_BUSY 0x1u
#define RINGVP_KECCAK_ERROR_COMMAND 0x2u
#define RINGVP_KECCAK_ERROR_OPERAND 0x4u
#define RINGVP_KECCAK_ERROR_BUS 0x8u
#define RINGVP_KECCAK_INTERRUPT_ENABLE_DONE 0x1u

// Converts between polynomials and packed bytes in polynomial RAM, and compares. No command's time
// depends on the data.
struct ringvp_packer_registers {
  // 0x00: Which block this is.
  const uint32_t identity;
  // 0x04: Starts an operation on the operand registers' present values, and clears done.
  uint32_t command;
  // 0x08: The state of the last command.
  uint32_t status;
  // 0x0c: Why commands were refused or abandoned.
  uint32_t error;
  // 0x10: The interrupt line is high while this bit and status.done are set.
  uint32_t interrupt_enable;
  const uint32_t reserved_14[3];
  // 0x20: The operand.
  uint32_t d;
  // 0x24: The second operand.
  uint32_t b;
  // 0x28: The result.
  uint32_t w;
  // 0x2c: What a field holds.
  uint32_t format;
  // 0x30: The width of a field, little-endian. For hints, that of HighBits: 4 means gamma2 = (q -
  // 1) / 32, and 6 (q - 1) / 88.
  uint32_t bits;
  // 0x34: A bound, an offset or a count, as the command says.
  uint32_t limit;
  // 0x38: Set at the end of a command that fails, until it is written.
  uint32_t failed;
};
#define RINGVP_PACKER ((volatile struct ringvp_packer_registers*)RINGVP_PACKER_BASE)
#define RINGVP_PACKER_BASE 0x04004000u
#define RINGVP_PACKER_IDENTITY 0x504b0001u
#define RINGVP_PACKER_STATUS_BUSY 0x1u
#define RINGVP_PACKER_STATUS_DONE 0x2u
#define RINGVP_PACKER_STATUS_ERROR 0x4u
#define RINGVP_PACKER_ERROR_BUSY 0x1u
#define RINGVP_PACKER_ERROR_COMMAND 0x2u
#define RINGVP_PACKER_ERROR_OPERAND 0x4u
#define RINGVP_PACKER_ERROR_BUS 0x8u
#define RINGVP_PACKER_INTERRUPT_ENABLE_DONE 0x1u
#define RINGVP_PACKER_FAILED_FLAG 0x1u

// Tells firmware its design, and gives it entropy.
struct ringvp_config_registers {
  // 0x00: Which block this is.
  const uint32_t identity;
  // 0x04: The scheme to run.
  const uint32_t scheme;
  // 0x08: Who runs it.
  const uint32_t partition;
  // 0x0c: Which blocks exist. A multiplier without a sampler is a decrypt-only core.
  const uint32_t blocks;
  // 0x10: Coefficients in a polynomial.
  const uint32_t n;
  // 0x14: The modulus.
  const uint32_t q;
  // 0x18: ML-KEM's k; otherwise 0.
  const uint32_t rank;
  // 0x1c: Shares of the secret that the controller expects.
  const uint32_t shares;
  // 0x20: The sampler. With binary noise, decoding first subtracts j - floor((n-3)/2) from
  // coefficient j.
  const uint32_t noise;
  // 0x24: The nominal sigma, times 2^24.
  const uint32_t sigma;
  // 0x28: Coin pairs in a binomial sample.
  const uint32_t binomial_k;
  // 0x2c: A sample keeps its sign and its magnitude modulo 2^bits.
  const uint32_t magnitude_bits;
  // 0x30: The largest value that a small slot, and the multiplier's B and V, can hold.
  const uint32_t small_max;
  // 0x34: The smallest such value, in two's complement.
  const uint32_t small_min;
  // 0x38: Slots from 0 on, which hold any value below q.
  const uint32_t wide_slots;
  // 0x3c: Slots from 16 on, which hold small values.
  const uint32_t small_slots;
  // 0x40: The clock.
  const uint32_t clock_khz;
  // 0x44: Each read gives the next word of the stream that the run's seed selects.
  const uint32_t entropy;
  // 0x48: The size of main RAM.
  const uint32_t ram_kib;
  // 0x4c: The size of flash, or 0.
  const uint32_t flash_kib;
  // 0x50: ML-DSA's category: 2, 3 or 5; otherwise 0.
  const uint32_t level;
  // 0x54: The wrong bits that the BCH code of a Ring-LWE message corrects; otherwise 0.
  const uint32_t corrects;
  const uint32_t reserved_58[106];
  // 0x200: For cdt and table noise, entry i is 2^32 times the probability of a magnitude above i,
  // before magnitude_bits applies.
  const uint32_t noise_table[128];
};
#define RINGVP_CONFIG ((volatile struct ringvp_config_registers*)RINGVP_CONFIG_BASE)
#define RINGVP_CONFIG_BASE 0x04008000u
#define RINGVP_CONFIG_IDENTITY 0x43460001u
#define RINGVP_CONFIG_BLOCKS_CONTROLLER 0x1u
#define RINGVP_CONFIG_BLOCKS_SAMPLER 0x2u
#define RINGVP_CONFIG_BLOCKS_MULTIPLIER 0x4u
#define RINGVP_CONFIG_BLOCKS_KECCAK 0x8u
#define RINGVP_CONFIG_BLOCKS_PACKER 0x10u
#define RINGVP_CONFIG_BLOCKS_POWER 0x10000u

// Switches the power domains. Only a design with power.gating has it.
struct ringvp_power_registers {
  // 0x00: Which block this is.
  const uint32_t identity;
  // 0x04: The supply of the accelerators and polynomial RAM.
  uint32_t accelerators;
  // 0x08: What wfi does.
  uint32_t sleep;
  // 0x0c: Where the CPU starts after a deep sleep.
  uint32_t resume;
};
#define RINGVP_POWER ((volatile struct ringvp_power_registers*)RINGVP_POWER_BASE)
#define RINGVP_POWER_BASE 0x04009000u
#define RINGVP_POWER_IDENTITY 0x50570001u
#define RINGVP_POWER_ACCELERATORS_ON 0x1u
#define RINGVP_POWER_ACCELERATORS_AWAKE 0x2u
#define RINGVP_POWER_SLEEP_DEEP 0x1u

// Polynomial RAM: 32 slots of 2 KiB. Coefficient i of a slot is the 16-bit value, below q, at byte
// 2i; where q is above 2^16 it is the word at byte 4i. Only the design's slots and their first n
// coefficients exist. With a packer, slots 29 to 31 hold bytes: as many as a polynomial has when
// packed whole, rounded up to a word, and at least 128.
#define RINGVP_POLYRAM_BASE 0x04100000u
