// Connects `stream_sampler` to the stream's registers and to polynomial RAM.
module stream_unit (
    input clk,
    input reset,
    input [1:0] command,
    input [1:0] eta,
    input [7:0] length,
    input [8:0] fill,
    input [48*32-1:0] stream,
    input [31:0] slot,
    output last,
    output [8:0] fill_next,
    output [ringvp_design::SLOT_REQUEST_BITS-1:0] requests
);
  localparam int N = ringvp_design::N, LANES = ringvp_design::SAMPLER_LANES;
  localparam int PIECE = LANES < 2 ? 12 : 6 * LANES, ROWS = N / LANES;
  localparam int ROW_BITS = ROWS > 1 ? $clog2(ROWS) : 1;

  wire [11:0] of_uniform[128];
  wire [4*LANES-1:0] of_two[2**ROW_BITS];
  wire [6*LANES-1:0] of_three[2**ROW_BITS];
  for (genvar i = 0; i < 128; i++) begin : candidate
    assign of_uniform[i] = stream[12*i+:12];
  end
  for (genvar i = 0; i < 2 ** ROW_BITS; i++) begin : row
    assign of_two[i] = stream[4*LANES*(i%ROWS)+:4*LANES];
    assign of_three[i] = stream[6*LANES*(i%ROWS)+:6*LANES];
  end

  wire [10:0] position;
  wire [ROW_BITS-1:0] here = ROW_BITS'(position);
  wire [PIECE-1:0] piece = command[1] ? PIECE'(of_uniform[position[6:0]]) :
      eta == 3 ? PIECE'(of_three[here]) : PIECE'(of_two[here]);

  wire core_clk;
  wire unused = &position;
  ringvp_clock_gate gate (.clk, .enable(reset || command != 0), .gated(core_clk));

  wire [LANES-1:0] write;
  wire [8:0] address;
  wire [12*LANES-1:0] data;
  stream_sampler #(N, ringvp_design::Q, LANES) core (
      .clk(core_clk), .candidates(length / 8'd3 << 1), .next_count(fill_next), .*);
  slot_writer #(LANES) port (
      .select(slot), .enable(write), .index({LANES{8'(address * LANES)}}), .*);
endmodule
