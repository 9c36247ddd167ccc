// W = +-D B + U + V modulo x^N + 1 and Q, by one multiply-accumulate a lane and cycle.
// B and V are residues when MAGNITUDE_BITS is 0 (`schoolbook`), else a sign above a magnitude
// (`signed`). Lane l of a port is at [l * width +: width].
//
//   start    The next cycle is an operation's first. Latches `negate`, `add_u` and `add_v`.
//   last     This is the operation's last cycle. `clk` may be gated from here to the next `start`.
//   read     D and B are read at this edge. Read data come in the next cycle, and then stay.
//   read_u   Lane l reads coefficient addend_address - l of U; `read_v` likewise.
//   write    Lane l writes `w_data` to coefficient w_address - l at this edge.
module mac_multiplier #(
    parameter int N = 256,
    parameter int Q = 7681,
    parameter int MAGNITUDE_BITS = 5,
    parameter int LANES = 1,
    localparam int BITS = $clog2(Q),
    localparam int SMALL_BITS = MAGNITUDE_BITS != 0 ? MAGNITUDE_BITS + 1 : BITS,
    localparam int ADDRESS_BITS = $clog2(N)
) (
    input clk,
    input reset,
    input start,
    input negate,
    input add_u,
    input add_v,
    output last,

    output read,
    output [ADDRESS_BITS-1:0] d_address,
    output logic [LANES*ADDRESS_BITS-1:0] b_address,
    input [BITS-1:0] d_data,
    input [LANES*SMALL_BITS-1:0] b_data,
    output [LANES-1:0] read_u,
    output [LANES-1:0] read_v,
    output logic [ADDRESS_BITS-1:0] addend_address,
    input [LANES*BITS-1:0] u_data,
    input [LANES*SMALL_BITS-1:0] v_data,
    output [LANES-1:0] write,
    output logic [ADDRESS_BITS-1:0] w_address,
    output logic [LANES*BITS-1:0] w_data
);
  localparam REDUCES = Q != 1 << BITS;
  localparam FACTOR_BITS = MAGNITUDE_BITS != 0 ? MAGNITUDE_BITS : BITS;
  localparam PRODUCT_BITS = REDUCES ? BITS + FACTOR_BITS : BITS;
  // Stage 0 has the addresses, 1 the data, 2 the operands, 3 the product and SUM the term.
  localparam SUM = REDUCES ? 6 : 4;
  localparam SIGNS = SUM - 3;
  localparam [BITS-1:0] MODULUS = BITS'(Q);
  localparam [ADDRESS_BITS-1:0] TOP = ADDRESS_BITS'(N - 1);

  // Control. A row of N steps sums one coefficient in each lane, from the top coefficient down.
  logic negating, adding_u, adding_v;
  logic [ADDRESS_BITS-1:0] step;
  logic [SUM:0] valid;
  logic [SUM+1:1] ends_row;
  logic [SUM:0] starts_row;
  wire row_done = valid[0] && step == TOP;
  wire next_row = row_done && 32'(addend_address) >= LANES;
  wire stepping = valid[0] && !row_done;
  wire [ADDRESS_BITS-1:0] top = start ? TOP : addend_address - ADDRESS_BITS'(LANES);
  assign read = valid[0];
  assign d_address = step;
  assign last = ends_row[SUM+1] && !valid[SUM];

  always_ff @(posedge clk)
    if (reset) begin
      {negating, adding_u, adding_v, valid, ends_row, starts_row} <= 0;
      {step, addend_address, w_address} <= 0;
    end else begin
      valid <= {valid[SUM-1:0], start || next_row || stepping};
      starts_row <= {starts_row[SUM-1:0], start || next_row};
      ends_row <= {ends_row[SUM:1], row_done};
      if (start) {negating, adding_u, adding_v} <= {negate, add_u, add_v};
      if (start || next_row) {step, addend_address} <= {{ADDRESS_BITS{1'b0}}, top};
      else if (stepping) step <= step + 1;
      if (starts_row[SUM]) w_address <= addend_address;
    end

  logic [LANES*BITS-1:0] d, term, sum;
  logic [LANES*FACTOR_BITS-1:0] b;
  logic [LANES*SIGNS-1:0] signs;
  logic [LANES-1:0] negative;
  logic [LANES*PRODUCT_BITS-1:0] product;
  wire [LANES*BITS*FACTOR_BITS-1:0] partial_products;  // Synthesis builds its own.
  wire [LANES*PRODUCT_BITS-1:0] product_next;
  wire [LANES*FACTOR_BITS-1:0] quotient;
  wire [LANES*(BITS+2)-1:0] rest_next, rest;
  wire [LANES*BITS-1:0] residue_next, residue, term_next, sum_next;
  wire unused = &{partial_products, quotient, rest_next, rest, residue_next, residue};  // The model observes them.

  genvar l, j;
  generate
    for (l = 0; l < LANES; l = l + 1) begin : lane
      wire has_addend = N % LANES == 0 || 32'(addend_address) + 1 > l;
      assign read_u[l] = starts_row[0] && adding_u && has_addend;
      assign read_v[l] = starts_row[0] && adding_v && has_addend;
      assign write[l]  = ends_row[SUM+1] && (N % LANES == 0 || 32'(w_address) + 1 > l);

      // B's index counts down and wraps round, which changes the sign. A lane that pads the last
      // row starts out wrapped, and stops at 0.
      wire [ADDRESS_BITS-1:0] index = b_address[l*ADDRESS_BITS+:ADDRESS_BITS];
      wire pads = N % LANES != 0 && 32'(top) + 1 <= l;
      logic wrapped, flip;
      always_ff @(posedge clk)
        if (reset) {wrapped, flip, b_address[l*ADDRESS_BITS+:ADDRESS_BITS]} <= 0;
        else begin
          flip <= valid[0] && wrapped != negating;
          if (start || next_row) begin
            b_address[l*ADDRESS_BITS+:ADDRESS_BITS] <= top - ADDRESS_BITS'(l) + (pads ? ADDRESS_BITS'(N) : '0);
            wrapped <= pads;
          end else if (stepping && !(N % LANES != 0 && wrapped && index == 0)) begin
            b_address[l*ADDRESS_BITS+:ADDRESS_BITS] <= index == 0 ? TOP : index - 1;
            wrapped <= wrapped || index == 0;
          end
        end

      wire [FACTOR_BITS:0] factor = (FACTOR_BITS + 1)'(b_data[l*SMALL_BITS+:SMALL_BITS]);
      assign product_next[l*PRODUCT_BITS+:PRODUCT_BITS] =
          PRODUCT_BITS'(d[l*BITS+:BITS]) * PRODUCT_BITS'(b[l*FACTOR_BITS+:FACTOR_BITS]);
      for (j = 0; j < FACTOR_BITS; j = j + 1) begin : rows
        assign partial_products[(l*FACTOR_BITS+j)*BITS+:BITS] =
            d[l*BITS+:BITS] & {BITS{b[l*FACTOR_BITS+j]}};
      end

      wire [BITS-1:0] reduced;
      if (REDUCES) begin : reduction
        reducer #(Q, FACTOR_BITS) stages (
            .clk(clk),
            .reset(reset),
            .product(product[l*PRODUCT_BITS+:PRODUCT_BITS]),
            .quotient(quotient[l*FACTOR_BITS+:FACTOR_BITS]),
            .rest_next(rest_next[l*(BITS+2)+:BITS+2]),
            .rest(rest[l*(BITS+2)+:BITS+2]),
            .residue_next(residue_next[l*BITS+:BITS]),
            .residue(residue[l*BITS+:BITS])
        );
        assign reduced = residue[l*BITS+:BITS];
      end else begin : truncation
        assign reduced = product[l*BITS+:BITS];
        assign quotient[l*FACTOR_BITS+:FACTOR_BITS] = 0;
        assign {rest_next[l*(BITS+2)+:BITS+2], rest[l*(BITS+2)+:BITS+2]} = 0;
        assign {residue_next[l*BITS+:BITS], residue[l*BITS+:BITS]} = 0;
      end
      assign term_next[l*BITS+:BITS] = negative[l] ? MODULUS - reduced : reduced;

      // A row's sum starts from U + V.
      wire [BITS-1:0] u = adding_u ? u_data[l*BITS+:BITS] : 0;
      wire [FACTOR_BITS:0] small_v = adding_v ? (FACTOR_BITS + 1)'(v_data[l*SMALL_BITS+:SMALL_BITS]) : 0;
      wire [BITS-1:0] magnitude = BITS'(small_v[FACTOR_BITS-1:0]);
      wire [BITS-1:0] v = small_v[FACTOR_BITS] ? MODULUS - magnitude : magnitude;
      wire [BITS-1:0] addend_next, added;
      logic [BITS-1:0] addend;
      modular_adder #(Q) addends (u, v, 1'b0, addend_next);
      modular_adder #(Q) accumulator (
          starts_row[SUM] ? addend : sum[l*BITS+:BITS], term[l*BITS+:BITS], 1'b0, added);
      assign sum_next[l*BITS+:BITS] = valid[SUM] ? added : sum[l*BITS+:BITS];

      always_ff @(posedge clk) begin
        b[l*FACTOR_BITS+:FACTOR_BITS] <= reset ? 0 : factor[FACTOR_BITS-1:0];
        signs[l*SIGNS+:SIGNS] <= reset ? 0 : SIGNS'({signs[l*SIGNS+:SIGNS], factor[FACTOR_BITS] ^ flip});
        negative[l] <= !reset && signs[l*SIGNS+SIGNS-1];
        addend <= reset ? 0 : addend_next;
      end
    end
  endgenerate

  always_ff @(posedge clk)
    if (reset) {d, product, term, sum, w_data} <= 0;
    else begin
      d <= {LANES{d_data}};
      product <= product_next;
      term <= term_next;
      sum <= sum_next;
      if (ends_row[SUM]) w_data <= sum_next;
    end
endmodule
