// The sampler block: its registers, the checks on a command, and the design's samplers, which take
// turns. A design has a generator or a stream, or neither, and may also sample from Keccak.
module sampler_block (
    input clk,
    input reset,

    input write,
    input [11:0] offset,
    input [31:0] write_data,
    output [31:0] read_data,
    output waits,
    output [3:0] refusal,
    output busy,
    output last,
    output [3:0] errors,
    output interrupt,

    input [31:0] claimed,
    output [31:0] claims,
    output [ringvp_design::SLOT_REQUEST_BITS-1:0] slot_requests,
    input [ringvp_design::SLOT_WORD_BITS-1:0] slot_words,

    output sponge_lent,
    output sponge_permute,
    input sponge_busy,
    input [21*64-1:0] sponge_lanes
);
  localparam bit GENERATES = ringvp_design::SAMPLER_HAS_GENERATOR;
  localparam bit STREAMS = ringvp_design::SAMPLER_HAS_STREAM;
  localparam bit IS_FED = ringvp_design::SAMPLER_FED_LANES != 0, SIGNS = ringvp_design::SIGNS;
  localparam int BITS = ringvp_design::BITS, FIELD = BITS < 8 ? 8 : (BITS + 3) / 4 * 4;

  wire [31:0] register_data, status_data;
  wire [4:0] target;
  wire [159:0] seed;
  wire [1:0] eta;
  wire [7:0] length, argument, rate;
  wire [8:0] fill, fill_next;
  wire [48*32-1:0] stream;
  wire is_operand, fill_load, start;
  sampler_registers #(
      .HAS_SEED(GENERATES), .HAS_ETA(STREAMS), .HAS_LENGTH(STREAMS), .HAS_FILL(STREAMS),
      .HAS_STREAM(STREAMS), .HAS_ARGUMENT(IS_FED), .HAS_RATE(IS_FED)
  ) registers (.store(write && !busy), .*);

  wire [7:0] command;
  wire [7:0] code = write_data[7:0];
  wire [7:0] operation = busy ? command : code;
  wire seeds = GENERATES && operation == ringvp::SAMPLER_COMMAND_SEED;
  wire generates = GENERATES && operation >= ringvp::SAMPLER_COMMAND_SEED &&
      operation <= ringvp::SAMPLER_COMMAND_UNIFORM;
  wire appends = STREAMS && operation == ringvp::SAMPLER_COMMAND_STREAM_UNIFORM;
  wire streams = appends || STREAMS && operation == ringvp::SAMPLER_COMMAND_STREAM_BINOMIAL;
  wire is_fed = IS_FED && operation >= ringvp::SAMPLER_COMMAND_SPONGE_UNIFORM && operation <=
      (SIGNS ? ringvp::SAMPLER_COMMAND_SPONGE_CHALLENGE : ringvp::SAMPLER_COMMAND_SPONGE_BINOMIAL);

  logic is_suited;
  always @*
    case (operation)
      ringvp::SAMPLER_COMMAND_STREAM_BINOMIAL: is_suited = eta >= 2;
      ringvp::SAMPLER_COMMAND_STREAM_UNIFORM: is_suited = length % 8'd3 == 8'd0 && length <= 192 && fill <= 256;
      ringvp::SAMPLER_COMMAND_SPONGE_UNIFORM: is_suited = argument >= 8'(BITS) && argument <= 8'(FIELD);
      ringvp::SAMPLER_COMMAND_SPONGE_BINOMIAL: is_suited = argument >= 1 && argument <= 4;
      ringvp::SAMPLER_COMMAND_SPONGE_BOUNDED: is_suited = argument == 2 || argument == 4;
      ringvp::SAMPLER_COMMAND_SPONGE_MASK: is_suited = argument >= 1 && argument < 8'(BITS);
      ringvp::SAMPLER_COMMAND_SPONGE_CHALLENGE: is_suited = argument >= 1 && argument <= 64;
      default: is_suited = 1;
    endcase

  wire [31:0] slot = 32'(!seeds) << target;
  wire [31:0] allowed = is_fed || operation == ringvp::SAMPLER_COMMAND_UNIFORM ?
      ringvp_design::WIDE_MASK : ringvp_design::POLYNOMIAL_MASK;
  wire can_borrow = rate != 0 && rate[2:0] == 0 && rate <= 168 && !sponge_busy;
  wire [3:0] objection = 4'(
      !(generates || streams || is_fed) ? ringvp::ERROR_COMMAND :
      |(slot & ~allowed) || !is_suited || is_fed && !can_borrow ? ringvp::ERROR_OPERAND : 0);
  command_status status (
      .is_exclusive(1'b0), .needed(slot), .launch(1'b0), .failure(4'd0), .*);
  assign read_data = register_data | status_data;

  wire own_last, fed_last;
  wire [ringvp_design::SLOT_REQUEST_BITS-1:0] own_requests, fed_requests;
  assign last = own_last || fed_last;
  assign slot_requests = own_requests | fed_requests;
  assign fill_load = own_last && appends;
  assign sponge_lent = busy && is_fed;
  wire unused = &{start, seed, stream, slot_words, sponge_lanes};

  if (GENERATES) begin : generated
    noise_unit unit (
        .command(busy && generates ? command[1:0] : 2'd0), .slot(claims), .last(own_last),
        .requests(own_requests), .*);
    assign fill_next = 0;
  end
  if (STREAMS) begin : streamed
    stream_unit unit (
        .command(busy && streams ? {appends, !appends} : 2'd0), .slot(claims), .last(own_last),
        .requests(own_requests), .*);
  end
  if (!GENERATES && !STREAMS) begin : only_fed
    assign {own_last, fill_next} = 0;
    assign own_requests = 0;
  end

  if (IS_FED) begin : fed
    wire [2:0] shape = 3'(command - ringvp::SAMPLER_COMMAND_SPONGE_UNIFORM + 8'd1);
    sponge_unit unit (
        .command(sponge_lent && !sponge_busy ? shape : 3'd0), .size(argument[6:0]), .rate(rate[7:3]),
        .block(sponge_lanes), .slot(claims), .starved(sponge_permute), .last(fed_last),
        .requests(fed_requests), .*);
  end else begin : not_fed
    assign {fed_last, sponge_permute} = 0;
    assign fed_requests = 0;
  end
endmodule
