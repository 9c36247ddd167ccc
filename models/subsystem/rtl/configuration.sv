// Tells firmware its design, and passes on the entropy that it asks for.
module configuration (
    input read,
    input [11:0] offset,
    output [31:0] read_data,
    input [31:0] entropy,
    output entropy_taken
);
  config_registers registers (
      .read, .offset, .register_data(read_data), .entropy, .entropy_read(entropy_taken),
      .scheme(8'(ringvp_design::CONFIG_SCHEME)),
      .partition(8'(ringvp_design::CONFIG_PARTITION)),
      .blocks(17'(ringvp_design::CONFIG_BLOCKS)),
      .n(ringvp_design::CONFIG_N),
      .q(ringvp_design::CONFIG_Q),
      .rank(ringvp_design::CONFIG_RANK),
      .shares(ringvp_design::CONFIG_SHARES),
      .noise(8'(ringvp_design::CONFIG_NOISE)),
      .sigma(ringvp_design::CONFIG_SIGMA),
      .binomial_k(ringvp_design::CONFIG_BINOMIAL_K),
      .magnitude_bits(ringvp_design::CONFIG_MAGNITUDE_BITS),
      .small_max(ringvp_design::CONFIG_SMALL_MAX),
      .small_min(ringvp_design::CONFIG_SMALL_MIN),
      .wide_slots(ringvp_design::CONFIG_WIDE_SLOTS),
      .small_slots(ringvp_design::CONFIG_SMALL_SLOTS),
      .clock_khz(ringvp_design::CONFIG_CLOCK_KHZ),
      .ram_kib(ringvp_design::CONFIG_RAM_KIB),
      .flash_kib(ringvp_design::CONFIG_FLASH_KIB),
      .level(ringvp_design::CONFIG_LEVEL),
      .corrects(ringvp_design::CONFIG_CORRECTS),
      .noise_table(ringvp_design::CONFIG_NOISE_TABLE)
  );
endmodule
