// Takes a stream of bits in pieces of one size, and gives it in pieces of another. At each edge,
// `taken` bits leave the low end of `held`, and `given` bits of `incoming` join behind the rest.
// The other bits of `incoming` must be 0.
module gearbox #(
    parameter int WIDTH = 64,
    parameter int CAPACITY = 160
) (
    input clk,
    input clear,
    input [7:0] taken,
    input [7:0] given,
    input [WIDTH-1:0] incoming,
    output logic [CAPACITY-1:0] held,
    output logic [7:0] fill
);
  wire [7:0] left = fill - taken;

  always_ff @(posedge clk)
    if (clear) {held, fill} <= 0;
    else begin
      held <= held >> taken | CAPACITY'(incoming) << left;
      fill <= left + given;
    end
endmodule
