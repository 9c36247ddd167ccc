// Binary noise: a sample is one bit of the generator.
// The ports are described in sampler_frame.sv.
module binary_sampler #(
    parameter int N = 256,
    parameter int Q = 7681,
    parameter int LANES = 1,
    parameter bit TRIVIUM = 1,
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
  localparam RANDOM_BITS = $clog2(Q);
  localparam MAGNITUDE_BITS = 1;
  localparam SAMPLE_BITS = MAGNITUDE_BITS + 1;

  wire noise;
  wire [(TRIVIUM ? 288 : 40)-1:0] state;
  wire [LANES*RANDOM_BITS-1:0] random;
  wire [7:0] step;
  wire [LANES*SAMPLE_BITS-1:0] shaped, sample;
  wire [LANES*$clog2(Q)-1:0] candidate;
  wire [LANES*ROW_BITS-1:0] row;
  wire unused = &{noise, state, random, step, sample, candidate, row};  // The model observes them.

  sampler_frame #(N, Q, LANES, TRIVIUM, MAGNITUDE_BITS, RANDOM_BITS, 0) frame (.*);

  genvar l;
  generate
    for (l = 0; l < LANES; l = l + 1) begin : lane
      assign shaped[2*l+:2] = {random[l*RANDOM_BITS], 1'b0};
    end
  endgenerate
endmodule
