// Passes the next rising edge of `clk` if `enable` is high before it. Replace the latch and the AND
// gate with your library's clock gate. No result or cycle count depends on the gating.
module ringvp_clock_gate (
    input  clk,
    input  enable,
    output gated
);
  if (ringvp_design::GATES_CLOCKS) begin : gate
    logic open;
    always_latch if (!clk) open = enable;
    assign gated = clk & open;
  end else begin : no_gate
    wire unused = enable;
    assign gated = clk;
  end
endmodule
