// a + b + carry modulo Q, where the sum is below 2 Q.
module modular_adder #(
    parameter int Q = 7681,
    localparam int BITS = $clog2(Q)
) (
    input [BITS-1:0] a,
    input [BITS-1:0] b,
    input carry,
    output [BITS-1:0] sum
);
  wire [  BITS:0] whole = {1'b0, a} + {1'b0, b} + (BITS + 1)'(carry);
  wire [BITS+1:0] less = {1'b0, whole} - (BITS + 2)'(Q);  // The top bit is the borrow.
  assign sum = Q == 1 << BITS || less[BITS+1] ? BITS'(whole) : BITS'(less);
endmodule
