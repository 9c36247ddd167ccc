// Connects the design's noise sampler to polynomial RAM. sampler_frame.sv describes the ports.
module noise_unit (
    input clk,
    input reset,
    input [1:0] command,
    input [159:0] seed,
    input [31:0] slot,
    output last,
    output [ringvp_design::SLOT_REQUEST_BITS-1:0] requests
);
  localparam int N = ringvp_design::N, Q = ringvp_design::Q, LANES = ringvp_design::SAMPLER_LANES;
  localparam int MAGNITUDE_BITS = ringvp_design::SAMPLER_MAGNITUDE_BITS;
  localparam int ENTRIES = ringvp_design::SAMPLER_ENTRIES, INDEX_BITS = ringvp_design::INDEX_BITS;
  localparam int ROW_BITS = $clog2((N + LANES - 1) / LANES + 1);
  localparam bit TRIVIUM = ringvp_design::SAMPLER_TRIVIUM;
  localparam [7:0] NOISE = 8'(ringvp_design::CONFIG_NOISE);
  localparam [128*32-1:0] TAILS = ringvp_design::CONFIG_NOISE_TABLE;

  wire core_clk;
  ringvp_clock_gate gate (.clk, .enable(reset || command != 0), .gated(core_clk));

  wire [LANES-1:0] write;
  wire [LANES*ROW_BITS-1:0] address;
  wire [LANES*ringvp_design::BITS-1:0] data;
  if (NOISE == ringvp::NOISE_CDT) begin : cdt
    cdt_sampler #(N, Q, LANES, TRIVIUM, MAGNITUDE_BITS, ENTRIES, TAILS[32*ENTRIES-1:0]) core (
        .clk(core_clk), .*);
  end
  if (NOISE == ringvp::NOISE_TABLE) begin : ranges
    table_sampler #(N, Q, LANES, TRIVIUM, MAGNITUDE_BITS, ENTRIES, TAILS[32*ENTRIES-1:0]) core (
        .clk(core_clk), .*);
  end
  if (NOISE == ringvp::NOISE_BINOMIAL) begin : binomial
    binomial_sampler #(N, Q, LANES, TRIVIUM, MAGNITUDE_BITS, ringvp_design::SAMPLER_K) core (
        .clk(core_clk), .*);
  end
  if (NOISE == ringvp::NOISE_BINARY) begin : binary
    binary_sampler #(N, Q, LANES, TRIVIUM) core (.clk(core_clk), .*);
  end

  wire [LANES*INDEX_BITS-1:0] index;
  for (genvar l = 0; l < LANES; l++) begin : lane
    assign index[l*INDEX_BITS+:INDEX_BITS] = INDEX_BITS'(address[l*ROW_BITS+:ROW_BITS] * LANES);
  end
  slot_writer #(LANES, 1) port (.select(slot), .enable(write), .*);
endmodule
