// a + b + carry modulo Q, where the sum is below 2 Q.
module modular_adder #(
    parameter Q = 7681,
    parameter BITS = $clog2(Q)  // derived
) (
    input [BITS-1:0] a,
    input [BITS-1:0] b,
    input carry,
    output [BITS-1:0] sum
);
  localparam [BITS:0] MODULUS = Q;
  wire [  BITS:0] whole = a + b + carry;
  wire [BITS+1:0] less = whole - MODULUS;
  assign sum = Q == 1 << BITS || less[BITS+1] ? whole : less;
endmodule
