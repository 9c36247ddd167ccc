// Centred binomial noise: the ones among K coins minus the ones among K others.
// The ports are described in sampler_frame.sv.
module binomial_sampler #(
    parameter int N = 256,
    parameter int Q = 7681,
    parameter int LANES = 1,
    parameter bit TRIVIUM = 1,
    parameter int MAGNITUDE_BITS = 2,
    parameter int K = 3,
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
  localparam COUNT_BITS = $clog2(K + 1);
  localparam RANDOM_BITS = 2 * K > $clog2(Q) ? 2 * K : $clog2(Q);
  localparam SAMPLE_BITS = MAGNITUDE_BITS + 1;

  wire noise;
  wire [(TRIVIUM ? 288 : 40)-1:0] state;
  wire [LANES*RANDOM_BITS-1:0] random;
  wire [7:0] step;
  wire [LANES*SAMPLE_BITS-1:0] shaped, sample;
  wire [LANES*$clog2(Q)-1:0] candidate;
  wire [LANES*ROW_BITS-1:0] row;
  wire unused = &{noise, state, random, step, sample, candidate, row};  // The model observes them.

  sampler_frame #(N, Q, LANES, TRIVIUM, MAGNITUDE_BITS, RANDOM_BITS, 2) frame (.*);

  logic [LANES*2*K-1:0] draw;
  logic [LANES*COUNT_BITS-1:0] plus, minus;

  function [COUNT_BITS-1:0] ones(input [K-1:0] coins);
    integer i;
    begin
      ones = 0;
      for (i = 0; i < K; i = i + 1) ones = ones + COUNT_BITS'(coins[i]);
    end
  endfunction

  genvar l;
  generate
    for (l = 0; l < LANES; l = l + 1) begin : lane
      wire [COUNT_BITS-1:0] p = plus[l*COUNT_BITS+:COUNT_BITS];
      wire [COUNT_BITS-1:0] m = minus[l*COUNT_BITS+:COUNT_BITS];
      wire [MAGNITUDE_BITS-1:0] magnitude = MAGNITUDE_BITS'(p < m ? m - p : p - m);
      assign shaped[l*SAMPLE_BITS+:SAMPLE_BITS] = {magnitude, p < m};

      always_ff @(posedge clk)
        if (reset) begin
          draw[l*2*K+:2*K] <= 0;
          plus[l*COUNT_BITS+:COUNT_BITS] <= 0;
          minus[l*COUNT_BITS+:COUNT_BITS] <= 0;
        end else if (noise) begin
          draw[l*2*K+:2*K] <= random[l*RANDOM_BITS+:2*K];
          plus[l*COUNT_BITS+:COUNT_BITS] <= ones(draw[l*2*K+:K]);
          minus[l*COUNT_BITS+:COUNT_BITS] <= ones(draw[l*2*K+K+:K]);
        end
    end
  endgenerate
endmodule
