// W = +-D B + U + V modulo x^N + 1 and Q, where B and V are bits: one addition a cycle.
// A first pass of N cycles loads B into a ring; pass r + 1 then sums coefficient N - 1 - r.
// Without ROTATE (`binary`), D stays in memory and the signs circulate in a second ring.
// With it (`binary-shift`), D is loaded too, and turns in a ring of registers.
//
//   start    The next cycle is an operation's first. Latches `negate`, `add_u` and `add_v`.
//   last     This is the operation's last cycle. `clk` may be gated from here to the next `start`.
//   read_*   That polynomial is read at this edge. Data come in the next cycle, and then stay.
//   write    `w_data` is written at this edge.
module binary_multiplier #(
    parameter int N = 256,
    parameter int Q = 256,
    parameter bit ROTATE = 0,
    localparam int BITS = $clog2(Q),
    localparam int ADDRESS_BITS = $clog2(N)
) (
    input clk,
    input reset,
    input start,
    input negate,
    input add_u,
    input add_v,
    output last,

    output read_d,
    output logic [ADDRESS_BITS-1:0] d_address,
    input [BITS-1:0] d_data,
    output read_b,
    output [ADDRESS_BITS-1:0] b_address,
    input b_data,
    output read_u,
    output read_v,
    output [ADDRESS_BITS-1:0] addend_address,
    input [BITS-1:0] u_data,
    input v_data,
    output logic write,
    output logic [ADDRESS_BITS-1:0] w_address,
    output logic [BITS-1:0] w_data
);
  localparam [BITS-1:0] LARGEST = BITS'(Q - 1);
  localparam [ADDRESS_BITS-1:0] TOP = ADDRESS_BITS'(N - 1);

  // The stage of the addresses.
  logic negating, adding_u, adding_v, valid, loading;
  logic [ADDRESS_BITS-1:0] step, row;
  wire pass_done = valid && step == TOP;
  wire finished = pass_done && !loading && row == TOP;
  assign read_b = valid && loading;
  assign read_d = valid && loading == ROTATE;
  assign read_u = valid && !loading && step == 0 && adding_u;
  assign read_v = valid && !loading && step == 0 && adding_v;
  assign b_address = TOP - step;
  assign addend_address = TOP - row;

  always_ff @(posedge clk)
    if (reset) {negating, adding_u, adding_v, valid, loading, step, row, d_address} <= 0;
    else if (start) begin
      {negating, adding_u, adding_v, valid, loading} <= {negate, add_u, add_v, 2'b11};
      {step, row} <= 0;
      if (ROTATE) d_address <= 0;
    end else if (finished) valid <= 0;
    else if (pass_done) begin
      {step, loading} <= 0;
      // D's index repeats at the end of a row, which turns D by one place.
      if (!loading) row <= row + 1;
      else if (!ROTATE) d_address <= 0;
    end else if (valid) begin
      step <= step + 1;
      if (read_d) d_address <= d_address == TOP ? 0 : d_address + 1;
    end

  // The stage of the data.
  logic shifting, adding, starts_row, ends_row, on_diagonal, below_diagonal;
  logic [N-1:0] b_ring, sign_ring;
  logic [N*BITS-1:0] d_ring;
  logic [BITS-1:0] sum;
  wire [BITS-1:0] d = ROTATE ? d_ring[BITS-1:0] : d_data;
  wire b = adding && b_ring[N-1];
  wire negative = adding && (ROTATE ? below_diagonal : sign_ring[N-1]) != negating;
  // A negative term is the complement of D, and a carry into the adder.
  wire [BITS-1:0] term = (negative ? LARGEST - d : d) & {BITS{b}};
  wire [BITS-1:0] u = adding_u ? u_data : 0;
  wire [BITS-1:0] addend, sum_next;
  modular_adder #(Q) addends (u, {BITS{1'b0}}, adding_v && v_data, addend);
  modular_adder #(Q) accumulator (starts_row ? addend : sum, term, negative && b, sum_next);
  wire turning = shifting && !(ROTATE && ends_row);  // of the second ring
  assign last = write && !shifting;

  always_ff @(posedge clk)
    if (reset) begin
      {shifting, adding, starts_row, ends_row, on_diagonal, below_diagonal, write} <= 0;
      {b_ring, sign_ring, sum, w_address, w_data} <= 0;
      d_ring <= 0;
    end else begin
      shifting <= valid;
      adding <= valid && !loading;
      starts_row <= valid && !loading && step == 0;
      ends_row <= pass_done && !loading;
      on_diagonal <= step == row;
      below_diagonal <= step < row;
      write <= ends_row;
      sum <= sum_next;
      if (ends_row) w_data <= sum_next;
      if (pass_done) w_address <= addend_address;
      if (shifting) b_ring <= {b_ring[N-2:0], adding ? b_ring[N-1] : b_data};
      // Each row hands the next one more negative term.
      if (turning && !ROTATE) sign_ring <= {sign_ring[N-2:0], adding && (sign_ring[N-1] || on_diagonal)};
      if (turning && ROTATE) d_ring <= {adding ? d : d_data, d_ring[N*BITS-1:BITS]};
    end
endmodule
