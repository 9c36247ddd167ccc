// W = +-D B + U + V modulo x^N + 1 and Q, with one level of Karatsuba's method.
//
// With y = x^2, write D = D0(y) + x D1(y), and B likewise. Three products of half the length then
// do the work of four:
//
//   P0 = D0 B0,   P1 = (D0 + D1) (B0 + B1),   P2 = D1 B1
//   D B = (P0 + y P2) + x (P1 - P0 - P2)
//
// Each unit has one multiplier, and sums one coefficient of all three in turn. The units pass B on
// from one to the next, so more of them need no more ports of memory. ringvp sets N and Q.
module karatsuba #(
    parameter int N = 256,
    parameter int Q = 7681,
    parameter int UNITS = 1,  // It divides N / 2.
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
    output [ADDRESS_BITS-1:0] d_address,
    input [BITS-1:0] d_data,
    output read_b,
    output [ADDRESS_BITS-1:0] b_address,
    input [BITS-1:0] b_data,
    output read_u,
    output read_v,
    output [ADDRESS_BITS-1:0] addend_address,
    input [BITS-1:0] u_data,
    input [BITS-1:0] v_data,
    output write,
    output [ADDRESS_BITS-1:0] w_address,
    output [BITS-1:0] w_data
);
  localparam int PAIRS = N / 2, PAIR_BITS = ADDRESS_BITS - 1;
  // A row fills the units with B, multiplies, and then reduces. Each step takes three cycles.
  localparam int FILLED = UNITS - 1, MULTIPLIED = UNITS + PAIRS, STEPS = MULTIPLIED + BITS;
  localparam [BITS:0] MODULUS = (BITS + 1)'(Q);
  localparam [PAIR_BITS-1:0] TOP = PAIR_BITS'(PAIRS - 1);

  function automatic [BITS-1:0] plus(input [BITS-1:0] a, input [BITS-1:0] b);
    logic [BITS:0] sum;
    sum  = {1'b0, a} + {1'b0, b};
    plus = BITS'(sum >= MODULUS ? sum - MODULUS : sum);
  endfunction
  function automatic [BITS-1:0] negated(input [BITS-1:0] a);
    negated = a == 0 ? a : BITS'(MODULUS - {1'b0, a});
  endfunction

  logic sums, stores, closes;  // The last writes W's first coefficient, which waits for P2's last.
  logic negating, adding_u, adding_v, wrapped;
  logic [1:0] phase;
  logic [$clog2(STEPS)-1:0] step;
  logic [PAIR_BITS-1:0] d_pair, b_pair, w_pair;
  wire ends_step = sums && phase == 2, ends_pair = stores && phase == 3;
  wire ends_sums = ends_step && 32'(step) == STEPS - 1;
  wire ends_row = ends_pair && 32'(step) == UNITS - 1;
  wire starts_row = start || ends_row && w_pair != TOP;
  wire wants_b = sums && 32'(step) < FILLED + PAIRS, wants_d = wants_b && 32'(step) + 1 > FILLED;

  assign {read_d, d_address} = {wants_d && phase != 2, d_pair, phase[0]};
  assign {read_b, b_address} = {wants_b && phase != 2, b_pair, phase[0]};
  assign last = closes && phase == 1;

  always_ff @(posedge clk)
    if (reset) begin
      {sums, stores, closes, negating, adding_u, adding_v, wrapped} <= 0;
      {phase, step, d_pair, b_pair, w_pair} <= 0;
    end else begin
      if (start) {negating, adding_u, adding_v} <= {negate, add_u, add_v};
      if (sums || stores || closes) phase <= ends_step || last ? 0 : phase + 1;
      if (ends_step || ends_pair) step <= ends_sums || ends_row ? 0 : step + 1;
      if (ends_step && wants_d) d_pair <= d_pair == TOP ? 0 : d_pair + 1;
      if (ends_step && wants_b) {wrapped, b_pair} <= b_pair == 0 ? {1'b1, TOP} : {wrapped, b_pair - 1'b1};
      if (ends_sums) {sums, stores} <= 2'b01;
      if (ends_pair) w_pair <= w_pair == TOP ? 0 : w_pair + 1;
      if (ends_row) {stores, closes} <= {1'b0, w_pair == TOP};
      if (last) closes <= 0;
      if (starts_row) {sums, wrapped} <= 2'b10;
      if (starts_row) b_pair <= w_pair + PAIR_BITS'(start ? UNITS - 1 : UNITS);
    end

  // Each of these has the factors of P2, P1 and P0, from the top down.
  logic [3*BITS-1:0] d;
  logic [UNITS*3*BITS-1:0] b;
  logic [BITS-1:0] even_d, even_b;
  logic accumulates, doubles;
  wire [BITS-1:0] signed_b = wrapped != negating ? negated(b_data) : b_data;
  wire [3*BITS-1:0] fresh_b = {signed_b, plus(even_b, signed_b), even_b};

  always_ff @(posedge clk)
    if (reset) {d, b, even_d, even_b, accumulates, doubles} <= 0;
    else begin
      if (sums && phase == 1) {even_d, even_b} <= {d_data, signed_b};
      if (ends_step) d <= wants_d ? {d_data, plus(even_d, d_data), even_d} : 0;
      if (ends_step && wants_b) b <= (b << 3 * BITS) | (UNITS * 3 * BITS)'(fresh_b);
      {accumulates, doubles} <= {sums, 32'(step) >= MULTIPLIED};
    end

  // A sum is kept modulo Q 2^BITS. Doubling it BITS times leaves its residue in the upper half.
  wire [UNITS*3*BITS-1:0] residues;
  for (genvar u = 0; u < UNITS; u++) begin : unit
    logic [2*BITS-1:0] product, p0, p1, p2;
    wire [3*BITS-1:0] own_b = b[u*3*BITS+:3*BITS];
    wire [BITS-1:0] left = phase == 0 ? d[0+:BITS] : phase == 1 ? d[BITS+:BITS] : d[2*BITS+:BITS];
    wire [BITS-1:0] right = phase == 0 ? own_b[0+:BITS] : phase == 1 ? own_b[BITS+:BITS] : own_b[2*BITS+:BITS];
    wire [2*BITS:0] sum = {1'b0, p0} + {1'b0, doubles ? p0 : product};
    wire [BITS:0] upper = sum[2*BITS:BITS];
    wire [BITS-1:0] kept = BITS'(upper >= MODULUS ? upper - MODULUS : upper);
    always_ff @(posedge clk) begin
      product <= reset ? 0 : left * right;
      if (reset || starts_row) {p0, p1, p2} <= 0;
      else if (accumulates) {p0, p1, p2} <= {p1, p2, kept, sum[BITS-1:0]};
    end
    assign residues[u*3*BITS+:3*BITS] = {p2[BITS+:BITS], p1[BITS+:BITS], p0[BITS+:BITS]};
  end

  // A coefficient of W takes two cycles: one reads U and V, and the other writes.
  logic [3*BITS-1:0] chosen;
  always @* begin
    chosen = 0;
    for (int u = 0; u < UNITS; u++) if (stores && 32'(step) == u) chosen = residues[u*3*BITS+:3*BITS];
  end
  wire [BITS-1:0] r0 = chosen[0+:BITS], r1 = chosen[BITS+:BITS], r2 = chosen[2*BITS+:BITS];
  logic [BITS-1:0] first_r0, earlier_r2;
  always_ff @(posedge clk)
    if (reset) {first_r0, earlier_r2} <= 0;
    else if (ends_pair) {first_r0, earlier_r2} <= {w_pair == 0 ? r0 : first_r0, r2};

  wire has_coefficient = closes || stores && (w_pair != 0 || phase[1]);
  wire [BITS-1:0] term = closes ? plus(first_r0, negated(earlier_r2)) :
      phase[1] ? plus(r1, negated(plus(r0, r2))) : plus(r0, earlier_r2);
  assign {read_u, read_v} = has_coefficient && !phase[0] ? {adding_u, adding_v} : 2'b00;
  assign {write, w_address} = {has_coefficient && phase[0], w_pair, stores && phase[1]};
  assign addend_address = w_address;
  assign w_data = plus(term, plus(adding_u ? u_data : 0, adding_v ? v_data : 0));
endmodule
