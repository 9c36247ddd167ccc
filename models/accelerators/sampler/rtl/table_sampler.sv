// Gaussian noise from a table of ranges, whose ends are all compared with a 10-bit address at once.
// Word i of TAILS is 2^32 times the probability of a magnitude above i. The default table is only
// an example (sigma = 0.5): a design has its own.
// The ports are described in sampler_frame.sv.
module table_sampler #(
    parameter int N = 256,
    parameter int Q = 7681,
    parameter int LANES = 1,
    parameter bit TRIVIUM = 1,
    parameter int MAGNITUDE_BITS = 1,
    parameter int ENTRIES = 1,
    parameter [32*ENTRIES-1:0] TAILS = 32'h36800000,
    localparam int ROW_BITS = $clog2((N + LANES - 1) / LANES + 1)
) (
    input clk,
    input reset,
    input [1:0] command,
    input [159:0] seed,
    output last,
    output [LANES-1:0] write,
    output [LANES*ROW_BITS-1:0] address,
    output [LANES*$clog2(Q)-1:0] data
);
  localparam RANDOM_BITS = $clog2(Q) > 10 ? $clog2(Q) : 10;
  localparam SAMPLE_BITS = MAGNITUDE_BITS + 1;

  wire noise;
  wire [(TRIVIUM ? 288 : 40)-1:0] state;
  wire [LANES*RANDOM_BITS-1:0] random;
  wire [7:0] step;
  wire [LANES*SAMPLE_BITS-1:0] shaped, sample;
  wire [LANES*$clog2(Q)-1:0] candidate;
  wire [LANES*ROW_BITS-1:0] row;
  wire unused = &{noise, state, random, step, sample, candidate, row};  // The model observes them.

  sampler_frame #(N, Q, LANES, TRIVIUM, MAGNITUDE_BITS, RANDOM_BITS, 1) frame (.*);

  logic [LANES*10-1:0] draw;  // nine bits to compare, above the sign

  function [MAGNITUDE_BITS-1:0] range_of(input [8:0] position);
    integer i;
    begin
      range_of = 0;
      for (i = 0; i < ENTRIES; i = i + 1)
        if (10'(position) + 10'(TAILS[32*i+23+:9]) >= 512) range_of = MAGNITUDE_BITS'(i + 1);
    end
  endfunction

  genvar l;
  generate
    for (l = 0; l < LANES; l = l + 1) begin : lane
      assign shaped[l*SAMPLE_BITS+:SAMPLE_BITS] = {range_of(draw[l*10+1+:9]), draw[l*10]};
      always_ff @(posedge clk)
        if (reset) draw[l*10+:10] <= 0;
        else if (noise) draw[l*10+:10] <= random[l*RANDOM_BITS+:10];
    end
  endgenerate
endmodule
