// Binary noise: a sample is one bit of the generator.
// The ports are described in sampler_frame.v.
module binary_sampler #(
    parameter N = 256,
    parameter Q = 7681,
    parameter LANES = 1,
    parameter TRIVIUM = 1,
    parameter ROW_BITS = $clog2((N + LANES - 1) / LANES + 1)  // derived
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

  sampler_frame #(N, Q, LANES, TRIVIUM, MAGNITUDE_BITS, RANDOM_BITS, 0) frame (
      .clk(clk), .reset(reset), .command(command), .seed(seed), .last(last), .write(write),
      .address(address), .data(data), .noise(noise), .random(random), .shaped(shaped),
      .state(state), .step(step), .sample(sample), .candidate(candidate), .row(row));

  genvar l;
  generate
    for (l = 0; l < LANES; l = l + 1) begin : lane
      assign shaped[2*l+:2] = {random[l*RANDOM_BITS], 1'b0};
    end
  endgenerate
endmodule
