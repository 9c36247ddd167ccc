// x_in +- twiddle_in * y_in modulo the prime Q, five cycles later; one butterfly may start in each.
// With MONTGOMERY (`fft`) the product is divided by 2^BITS; without it (`ntt`) it is exact.
module butterfly #(
    parameter int Q = 7681,
    parameter bit MONTGOMERY = 0,
    localparam int BITS = $clog2(Q)
) (
    input clk,
    input reset,
    input [BITS-1:0] x_in,
    input [BITS-1:0] y_in,
    input [BITS-1:0] twiddle_in,
    output [3*BITS-1:0] last_inputs,  // those three, a cycle later and with x lowest
    output [BITS-1:0] sum_out,
    output [BITS-1:0] difference_out
);
  localparam [BITS-1:0] MODULUS = BITS'(Q);

  logic [BITS-1:0] x1, x2, x3, x4, y, twiddle, sum, difference;
  logic [2*BITS-1:0] product;
  wire [2*BITS-1:0] product_next = y * twiddle;

  wire [BITS*BITS-1:0] partial_products;  // Synthesis builds its own.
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
  wire [BITS-1:0] difference_next = less[BITS] ? BITS'(less) + MODULUS : BITS'(less);

  always_ff @(posedge clk)
    if (reset) {x1, x2, x3, x4, y, twiddle, product, sum, difference} <= 0;
    else begin
      {x1, x2, x3, x4} <= {x_in, x1, x2, x3};
      {y, twiddle, product} <= {y_in, twiddle_in, product_next};
      {sum, difference} <= {sum_next, difference_next};
    end

  wire unused = &{partial_products, quotient, rest_next, rest, residue_next};  // The model observes them.
  assign last_inputs = {twiddle, y, x1};
  assign {sum_out, difference_out} = {sum, difference};
endmodule
