// Reduces the product of a residue and a factor modulo Q, which is no power of two, in two cycles.
// The first takes an estimated multiple of Q away; the second corrects the rest.
// With MONTGOMERY the residue is that of product / 2^BITS, and FACTOR_BITS must equal BITS.
module reducer #(
    parameter Q = 7681,
    parameter FACTOR_BITS = 13,
    parameter MONTGOMERY = 0,
    parameter BITS = $clog2(Q)  // derived
) (
    input clk,
    input reset,
    input [BITS+FACTOR_BITS-1:0] product,
    output [FACTOR_BITS-1:0] quotient,
    output [BITS+1:0] rest_next,  // below 4 Q
    output reg [BITS+1:0] rest,
    output [BITS-1:0] residue_next,
    output reg [BITS-1:0] residue
);
  // Newton's iteration: Q is its own inverse in 3 bits, and each step doubles that.
  function [BITS-1:0] inverse_of(input [BITS-1:0] odd);
    begin
      inverse_of = odd;
      repeat (3) inverse_of = inverse_of * (2 - odd * inverse_of);
    end
  endfunction

  localparam [BITS+1:0] MODULUS = Q;

  generate
    if (MONTGOMERY) begin : montgomery
      localparam [BITS-1:0] MINUS_INVERSE = -inverse_of(Q);
      wire [2*BITS:0] multiple = product + quotient * MODULUS;
      assign quotient = product[BITS-1:0] * MINUS_INVERSE;
      assign rest_next = multiple[2*BITS:BITS];
    end else if (Q == 7681) begin : shift_add
      assign quotient = (product >> 13) + (product >> 17) + (product >> 21);
      assign rest_next = product - (quotient << 13) + (quotient << 9) - quotient;
    end else begin : barrett
      localparam [FACTOR_BITS:0] RECIPROCAL = (64'd1 << (BITS + FACTOR_BITS)) / Q;
      wire [2*FACTOR_BITS+1:0] scaled = product[BITS+FACTOR_BITS-1:BITS-1] * RECIPROCAL;
      assign quotient = scaled >> (FACTOR_BITS + 1);
      assign rest_next = product - quotient * MODULUS;
    end
  endgenerate

  // The top bit of each difference is its borrow.
  wire [BITS+2:0] less_two = rest - 2 * MODULUS;
  wire [BITS:0] halved = MONTGOMERY || less_two[BITS+2] ? rest : less_two;
  wire [BITS+1:0] less_one = halved - MODULUS;
  assign residue_next = less_one[BITS+1] ? halved : less_one;

  always @(posedge clk)
    if (reset) {rest, residue} <= 0;
    else {rest, residue} <= {rest_next, residue_next};
endmodule
