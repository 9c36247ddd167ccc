// x_in +- twiddle_in * y_in modulo the prime Q, five cycles later; one butterfly may start in each.
// With MONTGOMERY (`fft`) the product is divided by 2^BITS; without it (`ntt`) it is exact.
module butterfly #(
    parameter Q = 7681,
    parameter MONTGOMERY = 0,
    parameter BITS = $clog2(Q)  // derived
) (
    input clk,
    input reset,
    input [BITS-1:0] x_in,
    input [BITS-1:0] y_in,
    input [BITS-1:0] twiddle_in,
    output [BITS-1:0] sum_out,
    output [BITS-1:0] difference_out
);
  localparam [BITS-1:0] MODULUS = Q;

  reg [BITS-1:0] x1, x2, x3, x4, y, twiddle, sum, difference;
  reg  [2*BITS-1:0] product;
  wire [2*BITS-1:0] product_next = y * twiddle;

  wire [BITS*BITS-1:0] partial_products;  // only observed: synthesis builds its own
  genvar j;
  generate
    for (j = 0; j < BITS; j = j + 1) begin : rows
      assign partial_products[j*BITS+:BITS] = y & {BITS{twiddle[j]}};
    end
  endgenerate

  wire [BITS-1:0] quotient, residue_next, residue;
  wire [BITS+1:0] rest_next, rest;
  reducer #(Q, BITS, MONTGOMERY) stages (
      .clk(clk),
      .reset(reset),
      .product(product),
      .quotient(quotient),
      .rest_next(rest_next),
      .rest(rest),
      .residue_next(residue_next),
      .residue(residue)
  );

  wire [BITS-1:0] sum_next;
  modular_adder #(Q) adder (x4, residue, 1'b0, sum_next);
  wire [BITS:0] less = x4 - residue;  // the top bit is the borrow
  wire [BITS-1:0] difference_next = less[BITS] ? less + MODULUS : less;

  always @(posedge clk)
    if (reset) {x1, x2, x3, x4, y, twiddle, product, sum, difference} <= 0;
    else begin
      {x1, x2, x3, x4} <= {x_in, x1, x2, x3};
      {y, twiddle, product} <= {y_in, twiddle_in, product_next};
      {sum, difference} <= {sum_next, difference_next};
    end

  assign {sum_out, difference_out} = {sum, difference};
endmodule
