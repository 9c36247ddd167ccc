// Connects `sponge_sampler` to polynomial RAM.
module sponge_unit (
    input clk,
    input reset,
    input [2:0] command,
    input [6:0] size,
    input [4:0] rate,
    input [21*64-1:0] block,
    input [31:0] slot,
    output starved,
    output last,
    output [ringvp_design::SLOT_REQUEST_BITS-1:0] requests,
    input [ringvp_design::SLOT_WORD_BITS-1:0] slot_words
);
  localparam int N = ringvp_design::N, LANES = ringvp_design::SAMPLER_FED_LANES;
  localparam int BITS = ringvp_design::BITS, INDEX_BITS = ringvp_design::INDEX_BITS;
  localparam int COUNT_BITS = $clog2(N + LANES);

  wire core_clk;
  ringvp_clock_gate gate (.clk, .enable(reset || command != 0), .gated(core_clk));

  wire seeks;
  wire [7:0] sought;
  wire [BITS-1:0] found;
  wire [LANES-1:0] enables;
  wire [LANES*COUNT_BITS-1:0] rows;
  wire [LANES*BITS-1:0] coefficients;
  sponge_sampler #(N, ringvp_design::Q, LANES, ringvp_design::SIGNS) core (.clk(core_clk), .*);

  wire [LANES*INDEX_BITS-1:0] index;
  for (genvar l = 0; l < LANES; l++) begin : lane
    assign index[l*INDEX_BITS+:INDEX_BITS] = INDEX_BITS'(rows[l*COUNT_BITS+:COUNT_BITS] * LANES);
  end

  wire [ringvp_design::SLOT_REQUEST_BITS-1:0] writes, reads;
  slot_writer #(LANES) write_port (
      .select(slot), .enable(enables), .index, .data(coefficients), .requests(writes));
  if (ringvp_design::SIGNS) begin : challenge
    slot_reader #(1) read_port (
        .clk(core_clk), .reset, .select(slot), .answering(slot), .enable(seeks), .index(sought),
        .data(found), .requests(reads), .slot_words);
  end else begin : no_challenge
    wire unused = &{seeks, sought, slot_words};
    assign found = 0;
    assign reads = 0;
  end
  assign requests = writes | reads;
endmodule
