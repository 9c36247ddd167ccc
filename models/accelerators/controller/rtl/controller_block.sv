// The controller block: its registers, the sequencers that the design has, and their `mover`.
module controller_block #(
    localparam int BUS_BITS = ringvp_design::BUS_BITS,
    localparam int WORDS = BUS_BITS / 32,
    localparam int BLOCKS = ringvp::BLOCKS
) (
    input clk,
    input reset,

    input write,
    input [11:0] offset,
    input [31:0] write_data,
    output [31:0] read_data,
    output waits,
    output [3:0] refusal,
    output busy,
    output [3:0] errors,
    output interrupt,

    input [BLOCKS-1:1] others_busy,
    input [BLOCKS-1:1] others_last,
    input [BLOCKS*4-1:4] others_errors,
    input [31:0] claimed,

    output order,
    output order_writes,
    output [14:0] order_address,
    output [31:0] order_data,
    input order_taken,
    input [31:0] order_answer,
    input [3:0] order_refusal,

    output moving,
    output [13:0] read_place,
    output [WORDS-1:0] read_strobes,
    input [BUS_BITS-1:0] slot_read_data,
    output [13:0] write_place,
    output [4*WORDS-1:0] write_strobes,
    output [BUS_BITS-1:0] slot_write_data,

    output dma_request,
    output dma_write,
    output [31:0] dma_address,
    output [4*WORDS-1:0] dma_strobes,
    output [BUS_BITS-1:0] dma_write_data,
    input dma_ready,
    input dma_error,
    input [BUS_BITS-1:0] dma_read_data
);
  localparam bit LWE = ringvp_design::CONTROLLER_RUNS_LWE, LISTS = ringvp_design::HAS_PACKER;
  localparam bit MASKS = ringvp_design::CONFIG_SHARES == 2, SAMPLES = LWE && ringvp_design::HAS_SAMPLER;
  localparam int SIZE_BITS = LISTS ? 32 : 12;

  wire [31:0] register_data, status_data, a, p, secret, share, c1, c2, message, fault, list;
  wire [15:0] length, buffers;
  wire [23:0] step;
  wire [8*32-1:0] buffer, extent;
  wire is_operand, start, last;
  controller_registers #(
      .HAS_A(SAMPLES), .HAS_P(SAMPLES), .HAS_SECRET(LWE), .HAS_SHARE(MASKS), .HAS_C1(LWE),
      .HAS_C2(LWE), .HAS_MESSAGE(LWE), .HAS_LIST(LISTS), .HAS_LENGTH(LISTS), .HAS_BUFFERS(LISTS),
      .HAS_BUFFER(LISTS), .HAS_EXTENT(LISTS)
  ) registers (.store(write && !busy), .*);

  wire [7:0] command;
  wire [7:0] code = write_data[7:0];
  wire keygen = SAMPLES && code == ringvp::CONTROLLER_COMMAND_KEYGEN;
  wire encrypt = SAMPLES && code == ringvp::CONTROLLER_COMMAND_ENCRYPT;
  wire decrypt = LWE && code == ringvp::CONTROLLER_COMMAND_DECRYPT;
  wire lists = LISTS && code == ringvp::CONTROLLER_COMMAND_LIST;
  wire is_wrong = lists ? buffers[7:0] > 8 || list[1:0] != 0 :
      !decrypt && {a[1:0], p[1:0]} != 0 || !encrypt && {secret[1:0], share[1:0]} != 0 ||
      !keygen && {c1[1:0], c2[1:0], message[1:0]} != 0;
  wire [3:0] objection =
      4'(!(keygen || encrypt || decrypt || lists) ? ringvp::ERROR_COMMAND : is_wrong ? ringvp::ERROR_OPERAND : 0);
  wire [3:0] failure;
  wire [31:0] unused_claims;
  command_status status (
      .is_exclusive(1'b0), .needed(32'd0), .claims(unused_claims), .launch(1'b0), .*);
  assign read_data = register_data | status_data;

  // A sequencer starts in the command's second cycle. Its clock stops whenever it only waits.
  logic running;
  wire [1:0] mode;
  wire [2:0] landing;
  wire core_clk, list_steps;
  ringvp_clock_gate gate (
      .clk, .gated(core_clk),
      .enable(reset || busy && !running || order_taken || mode != ringvp_moves::REST || landing != 0 || list_steps));
  always_ff @(posedge core_clk) running <= !reset && busy && !last;
  wire on_list = LISTS && (!LWE || command == ringvp::CONTROLLER_COMMAND_LIST);

  // A move is its mode, `again`, source, sink, address, size, and the places that it reads and writes.
  localparam int MOVE_BITS = 2 + 1 + 3 + 3 + 32 + SIZE_BITS + 14 + 14;
  wire [MOVE_BITS-1:0] lwe_move, list_move;
  wire again, ends_burst, is_last_burst, faults, forget, reads_word, writes_word, uses_slots;
  wire [2:0] source, sink;
  wire [31:0] address, burst_address, buffered_word;
  wire [SIZE_BITS-1:0] size;
  wire [13:0] from_place, to_place;
  wire [8:0] landing_beat;
  assign {mode, again, source, sink, address, size, from_place, to_place} = on_list ? list_move : lwe_move;
  mover #(SIZE_BITS) mover (.clk(core_clk), .word(order_answer), .*);
  gated_register #(32) faulty (.clk(core_clk), .reset, .enable(faults), .next(burst_address), .value(fault));
  assign moving = mode != ringvp_moves::REST || landing != 0 || uses_slots;

  wire [48:0] lwe_order, list_order;
  wire [3:0] list_failure;
  wire lwe_last, list_last;
  assign {order, order_writes, order_address, order_data} = on_list ? list_order : lwe_order;
  assign last = lwe_last || list_last;
  assign failure = on_list ? list_failure : faults ? 4'(ringvp::ERROR_BUS) : '0;
  wire unused = &{start, command, a, p, secret, share, c1, c2, message, list, length, buffers, buffer, extent,
                  others_busy, others_last, others_errors, claimed, order_refusal, landing_beat, buffered_word};

  if (LWE) begin : lwe
    wire [1:0] its_mode;
    wire its_again, its_order;
    wire [2:0] its_source, its_sink;
    wire [31:0] its_address;
    wire [11:0] its_size;
    wire [14:0] its_register;
    wire [4:0] from_slot, to_slot, its_value;
    lwe_sequencer sequencer (
        .clk(core_clk), .running(running && !on_list), .operation(command[1:0]),
        .operands({message, c2, c1, share, secret, p, a}),
        .sampler_busy(others_busy[ringvp::SAMPLER_INDEX]),
        .multiplier_busy(others_busy[ringvp::MULTIPLIER_INDEX]), .last(lwe_last), .order(its_order),
        .order_address(its_register), .order_data(its_value), .mode(its_mode), .again(its_again),
        .source(its_source), .sink(its_sink), .address(its_address), .size(its_size), .*);
    assign lwe_move = {its_mode, its_again, its_source, its_sink, its_address, SIZE_BITS'(its_size),
                       from_slot, 9'd0, to_slot, 9'd0};
    assign lwe_order = {its_order, 1'b1, its_register, 32'(its_value)};
  end else begin : no_lwe
    assign {lwe_move, lwe_order, lwe_last} = 0;
  end

  if (LISTS) begin : lists_of_steps
    wire [1:0] its_mode;
    wire its_again, its_order, its_writes;
    wire [2:0] its_source, its_sink;
    wire [31:0] its_address, its_size, its_value;
    wire [14:0] its_register;
    wire [13:0] its_from, its_to;
    list_runner runner (
        .clk(core_clk), .running(running && on_list), .steps(list_steps), .last(list_last),
        .failure(list_failure), .order(its_order), .order_writes(its_writes),
        .order_address(its_register), .order_data(its_value), .mode(its_mode), .again(its_again),
        .source(its_source), .sink(its_sink), .address(its_address), .size(its_size),
        .from_place(its_from), .to_place(its_to), .slot_word(slot_read_data[31:0]), .*);
    assign list_move = {its_mode, its_again, its_source, its_sink, its_address, its_size, its_from, its_to};
    assign list_order = {its_order, its_writes, its_register, its_value};
  end else begin : no_lists
    assign {list_move, list_order, list_last, list_failure, list_steps, step} = 0;
    assign {forget, reads_word, writes_word, uses_slots} = 0;
  end
endmodule
