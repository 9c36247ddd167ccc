// Gaussian noise by a binary search of a cumulative table, one step in each stage.
// Word i of TAILS is 2^32 times the probability of a magnitude above i. The default table is only
// an example (sigma = 0.5): a design has its own.
// The ports are described in sampler_frame.sv.
module cdt_sampler #(
    parameter int N = 256,
    parameter int Q = 7681,
    parameter int LANES = 1,
    parameter bit TRIVIUM = 1,
    parameter int MAGNITUDE_BITS = 2,
    parameter int ENTRIES = 3,
    parameter [32*ENTRIES-1:0] TAILS = 96'h00000067_0022963f_36a34d59,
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
  localparam STEPS = $clog2(ENTRIES + 1);
  localparam RANDOM_BITS = 40;  // a whole state of the LFSR, so that neighbours share no bit
  localparam SAMPLE_BITS = MAGNITUDE_BITS + 1;

  wire noise;
  wire [(TRIVIUM ? 288 : 40)-1:0] state;
  wire [LANES*RANDOM_BITS-1:0] random;
  wire [7:0] step;
  wire [LANES*SAMPLE_BITS-1:0] shaped, sample;
  wire [LANES*$clog2(Q)-1:0] candidate;
  wire [LANES*ROW_BITS-1:0] row;
  wire unused = &{noise, state, random, step, sample, candidate, row};  // The model observes them.

  sampler_frame #(N, Q, LANES, TRIVIUM, MAGNITUDE_BITS, RANDOM_BITS, STEPS) frame (.*);

  localparam [(32<<STEPS)-1:0] PADDED = (32 << STEPS)'(TAILS);

  // Stage s of lane l is copy l * STEPS + s. A draw is 32 bits to compare, above the sign.
  logic [LANES*STEPS*33-1:0] draw;
  logic [LANES*STEPS*STEPS-1:0] found;

  genvar l, s;
  generate
    for (l = 0; l < LANES; l = l + 1) begin : lane
      wire [(STEPS+1)*33-1:0] draws = {draw[l*STEPS*33+:STEPS*33], random[l*RANDOM_BITS+7+:33]};
      wire [(STEPS+1)*STEPS-1:0] magnitudes;
      assign magnitudes[STEPS-1:0] = 0;
      wire unused_bits = &{draws, magnitudes};

      for (s = 0; s < STEPS; s = s + 1) begin : stage
        localparam COPY = l * STEPS + s;
        localparam [STEPS-1:0] JUMP = STEPS'(1 << STEPS - 1 - s);
        wire [STEPS-1:0] so_far = found[COPY*STEPS+:STEPS];
        wire [STEPS-1:0] entry = so_far | (JUMP - 1);
        wire carries = 1'(33'(draw[COPY*33+1+:32]) + 33'(PADDED[{entry, 5'd0}+:32]) >> 32);
        assign magnitudes[(s+1)*STEPS+:STEPS] = carries ? so_far | JUMP : so_far;

        always_ff @(posedge clk)
          if (reset) begin
            draw[COPY*33+:33] <= 0;
            found[COPY*STEPS+:STEPS] <= 0;
          end else if (noise) begin
            draw[COPY*33+:33] <= draws[s*33+:33];
            found[COPY*STEPS+:STEPS] <= magnitudes[s*STEPS+:STEPS];
          end
      end
      assign shaped[l*SAMPLE_BITS+:SAMPLE_BITS] = {
        magnitudes[STEPS*STEPS+:MAGNITUDE_BITS], draws[STEPS*33]
      };
    end
  endgenerate
endmodule
