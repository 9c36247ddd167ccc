// The design that these accelerators are built for. The tables and the test bench's vectors depend
// on these values, so export again to change one.
package ringvp_design;
  // verilator lint_off UNUSEDPARAM
  @PARAMETERS@

  // The rest follows from those.
  localparam int BITS = $clog2(Q);
  localparam int INDEX_BITS = $clog2(N);
  localparam int COEFFICIENTS_PER_WORD = BITS <= 16 ? 2 : 1;
  localparam int POLYNOMIAL_BYTES = 4 * N / COEFFICIENTS_PER_WORD;

  // A mask has a bit for each slot of polynomial RAM.
  localparam [31:0] WIDE_MASK = (32'd1 << WIDE_SLOTS) - 1;
  localparam [31:0] SMALL_MASK = ((32'd1 << SMALL_SLOTS) - 1) << 16;
  localparam [31:0] POLYNOMIAL_MASK = WIDE_MASK | SMALL_MASK;
  localparam [31:0] BYTE_MASK = HAS_PACKER ? 32'he000_0000 : 32'h0;

  // These are the widths of the `requests` and `words` of the two kinds of `banked_ram`.
  localparam int SLOTS = WIDE_SLOTS + SMALL_SLOTS;
  localparam int ROW_BITS = N > BANKS ? INDEX_BITS - $clog2(BANKS) : 1;
  localparam int SLOT_REQUEST_BITS = SLOTS > 0 ? SLOTS * BANKS * (BITS + 2 + 2 * ROW_BITS) : 1;
  localparam int SLOT_WORD_BITS = SLOTS > 0 ? SLOTS * BANKS * BITS : 1;
  localparam int BYTE_ROW_BITS = $clog2(BYTE_SLOT_WORDS) - $clog2(BUS_BITS / 32);
  localparam int BYTE_REQUEST_BITS = 3 * BUS_BITS / 32 * (37 + 2 * BYTE_ROW_BITS);
  localparam int BYTE_WORD_BITS = 3 * BUS_BITS;
  // verilator lint_on UNUSEDPARAM
endpackage
