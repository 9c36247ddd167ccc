// A register that takes `next` when it is enabled. A wide one has a clock gate of its own, which
// costs less than a multiplexer for each bit.
module gated_register #(
    parameter int WIDTH = 32,
    parameter [WIDTH-1:0] RESET = 0
) (
    input clk,
    input reset,
    input enable,
    input [WIDTH-1:0] next,
    output logic [WIDTH-1:0] value
);
  wire register_clk, takes;
  if (ringvp_design::GATES_CLOCKS && WIDTH >= 8) begin : gated
    ringvp_clock_gate gate (.clk, .enable(reset || enable), .gated(register_clk));
    assign takes = 1;
  end else begin : free
    assign register_clk = clk;
    assign takes = enable;
  end

  always_ff @(posedge register_clk)
    if (reset) value <= RESET;
    else if (takes) value <= next;
endmodule
