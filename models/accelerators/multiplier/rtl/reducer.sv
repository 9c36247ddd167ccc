// Reduces the product of a residue and a factor modulo Q, which is no power of two, in two cycles.
// The first takes an estimated multiple of Q away; the second corrects the rest.
// With MONTGOMERY the residue is that of product / 2^BITS, and FACTOR_BITS must equal BITS.
module reducer #(
    parameter int Q = 7681,
    parameter int FACTOR_BITS = 13,
    parameter bit MONTGOMERY = 0,
    localparam int BITS = $clog2(Q)
) (
    input clk,
    input reset,
    input [BITS+FACTOR_BITS-1:0] product,
    output [FACTOR_BITS-1:0] quotient,
    output [BITS+1:0] rest_next,  // below 4 Q
    output logic [BITS+1:0] rest,
    output [BITS-1:0] residue_next,
    output logic [BITS-1:0] residue
);
  // Newton's iteration: Q is its own inverse in 3 bits, and each step doubles that.
  function [BITS-1:0] inverse_of(input [BITS-1:0] odd);
    begin
      inverse_of = odd;
      repeat (3) inverse_of = inverse_of * (2 - odd * inverse_of);
    end
  endfunction

  localparam [BITS+1:0] MODULUS = (BITS + 2)'(Q);

  generate
    if (MONTGOMERY) begin : montgomery
      localparam [BITS-1:0] MINUS_INVERSE = -inverse_of(BITS'(Q));
      wire [2*BITS:0] multiple = {1'b0, product} + (2 * BITS + 1)'(quotient) * (2 * BITS + 1)'(Q);
      wire unused = &multiple[BITS-1:0];  // These are 0.
      assign quotient = product[BITS-1:0] * MINUS_INVERSE;
      assign rest_next = {1'b0, multiple[2*BITS:BITS]};
    end else if (Q == 7681) begin : shift_add
      assign quotient = FACTOR_BITS'(product >> 13) + FACTOR_BITS'(product >> 17) + FACTOR_BITS'(product >> 21);
      wire [14:0] estimate = 15'(quotient);
      assign rest_next = 15'(product) - (estimate << 13) + (estimate << 9) - estimate;
    end else begin : barrett
      localparam [FACTOR_BITS:0] RECIPROCAL = (FACTOR_BITS + 1)'((64'd1 << BITS + FACTOR_BITS) / 64'(Q));
      wire [2*FACTOR_BITS+1:0] scaled = product[BITS+FACTOR_BITS-1:BITS-1] * RECIPROCAL;
      assign quotient = FACTOR_BITS'(scaled >> FACTOR_BITS + 1);
      assign rest_next = (BITS + 2)'(product) - (BITS + 2)'(quotient) * MODULUS;
    end
  endgenerate

  // The top bit of each difference is its borrow.
  wire [BITS+2:0] less_two = {1'b0, rest} - {MODULUS, 1'b0};
  wire [BITS:0] halved = MONTGOMERY || less_two[BITS+2] ? rest[BITS:0] : less_two[BITS:0];
  wire [BITS+1:0] less_one = {1'b0, halved} - MODULUS;
  assign residue_next = less_one[BITS+1] ? BITS'(halved) : BITS'(less_one);

  always_ff @(posedge clk)
    if (reset) {rest, residue} <= 0;
    else {rest, residue} <= {rest_next, residue_next};
endmodule
