// Generated from the .rdl files by generate.py. Do not edit.
module config_registers (
    input read,
    input [11:0] offset,
    output [31:0] register_data,
    input [7:0] scheme,
    input [7:0] partition,
    input [16:0] blocks,
    input [31:0] n,
    input [31:0] q,
    input [31:0] rank,
    input [31:0] shares,
    input [7:0] noise,
    input [31:0] sigma,
    input [31:0] binomial_k,
    input [31:0] magnitude_bits,
    input [31:0] small_max,
    input [31:0] small_min,
    input [31:0] wide_slots,
    input [31:0] small_slots,
    input [31:0] clock_khz,
    input [31:0] entropy,
    output entropy_read,
    input [31:0] ram_kib,
    input [31:0] flash_kib,
    input [31:0] level,
    input [31:0] corrects,
    input [4095:0] noise_table
);

  wire at_identity = offset == ringvp::CONFIG_IDENTITY;

  wire at_scheme = offset == ringvp::CONFIG_SCHEME;

  wire at_partition = offset == ringvp::CONFIG_PARTITION;

  wire at_blocks = offset == ringvp::CONFIG_BLOCKS;

  wire at_n = offset == ringvp::CONFIG_N;

  wire at_q = offset == ringvp::CONFIG_Q;

  wire at_rank = offset == ringvp::CONFIG_RANK;

  wire at_shares = offset == ringvp::CONFIG_SHARES;

  wire at_noise = offset == ringvp::CONFIG_NOISE;

  wire at_sigma = offset == ringvp::CONFIG_SIGMA;

  wire at_binomial_k = offset == ringvp::CONFIG_BINOMIAL_K;

  wire at_magnitude_bits = offset == ringvp::CONFIG_MAGNITUDE_BITS;

  wire at_small_max = offset == ringvp::CONFIG_SMALL_MAX;

  wire at_small_min = offset == ringvp::CONFIG_SMALL_MIN;

  wire at_wide_slots = offset == ringvp::CONFIG_WIDE_SLOTS;

  wire at_small_slots = offset == ringvp::CONFIG_SMALL_SLOTS;

  wire at_clock_khz = offset == ringvp::CONFIG_CLOCK_KHZ;

  wire at_entropy = offset == ringvp::CONFIG_ENTROPY;
  assign entropy_read = read && at_entropy;

  wire at_ram_kib = offset == ringvp::CONFIG_RAM_KIB;

  wire at_flash_kib = offset == ringvp::CONFIG_FLASH_KIB;

  wire at_level = offset == ringvp::CONFIG_LEVEL;

  wire at_corrects = offset == ringvp::CONFIG_CORRECTS;

  wire at_noise_table = offset >= ringvp::CONFIG_NOISE_TABLE && offset < ringvp::CONFIG_NOISE_TABLE + 512;
  wire [6:0] noise_table_index = 7'((offset - ringvp::CONFIG_NOISE_TABLE) >> 2);
  wire [31:0] noise_table_words[128];
  for (genvar i = 0; i < 128; i++) begin : split_noise_table
    assign noise_table_words[i] = noise_table[32*(i%128)+:32];
  end

  assign register_data =
      (at_identity ? 32'(32'h43460001) : 0) |
      (at_scheme ? 32'(scheme) : 0) |
      (at_partition ? 32'(partition) : 0) |
      (at_blocks ? 32'(blocks) : 0) |
      (at_n ? 32'(n) : 0) |
      (at_q ? 32'(q) : 0) |
      (at_rank ? 32'(rank) : 0) |
      (at_shares ? 32'(shares) : 0) |
      (at_noise ? 32'(noise) : 0) |
      (at_sigma ? 32'(sigma) : 0) |
      (at_binomial_k ? 32'(binomial_k) : 0) |
      (at_magnitude_bits ? 32'(magnitude_bits) : 0) |
      (at_small_max ? 32'(small_max) : 0) |
      (at_small_min ? 32'(small_min) : 0) |
      (at_wide_slots ? 32'(wide_slots) : 0) |
      (at_small_slots ? 32'(small_slots) : 0) |
      (at_clock_khz ? 32'(clock_khz) : 0) |
      (at_entropy ? 32'(entropy) : 0) |
      (at_ram_kib ? 32'(ram_kib) : 0) |
      (at_flash_kib ? 32'(flash_kib) : 0) |
      (at_level ? 32'(level) : 0) |
      (at_corrects ? 32'(corrects) : 0) |
      (at_noise_table ? 32'(noise_table_words[noise_table_index]) : 0);
endmodule
