// Fetches the steps of a command list, and takes them in order. It never waits for a block that it
// has started, but only for one that it needs, or that has the slot it needs.
module list_runner #(
    localparam int BUS_BITS = ringvp_design::BUS_BITS,
    localparam int BLOCKS = ringvp::BLOCKS
) (
    input clk,
    input reset,
    input running,
    output steps,  // its clock is needed, though nothing is moved or ordered
    output last,
    output [3:0] failure,
    output [23:0] step,

    input [31:0] list,
    input [15:0] length,
    input [15:0] buffers,
    input [8*32-1:0] buffer,
    input [8*32-1:0] extent,

    input [BLOCKS-1:1] others_busy,
    input [BLOCKS-1:1] others_last,
    input [BLOCKS*4-1:4] others_errors,
    input [31:0] claimed,

    output logic order,
    output logic order_writes,
    output logic [14:0] order_address,
    output logic [31:0] order_data,
    input order_taken,
    input [31:0] order_answer,
    input [3:0] order_refusal,

    output forget,
    output uses_slots,
    output [1:0] mode,
    output again,
    output [2:0] source,
    output [2:0] sink,
    output [31:0] address,
    output [31:0] size,
    output [13:0] from_place,
    output [13:0] to_place,
    input ends_burst,
    input is_last_burst,
    input faults,
    input [2:0] landing,
    input [8:0] landing_beat,
    input [BUS_BITS-1:0] dma_read_data,
    output reads_word,
    output writes_word,
    input [31:0] buffered_word,
    input [31:0] slot_word
);
  localparam int WORDS = BUS_BITS / 32;
  localparam [2:0] KECCAK = 3'(ringvp::KECCAK_INDEX), PACKER = 3'(ringvp::PACKER_INDEX);
  localparam [4:0] PREPARE = 0, FETCH = 1, DECODE = 2, COPY_IN = 3, COPY = 4;
  localparam [4:0] CLEAR = 5, ABSORB_IN = 6, ADDRESS = 7, ABSORB = 8, TAIL = 9, SUFFIX = 10, PAD = 11;
  localparam [4:0] SQUEEZE = 12, SQUEEZE_OUT = 13, ORDER = 14, SKIP = 15, SET = 16, SETTLE = 17;
  localparam [4:0] RECANT = 18, CLOSE = 19, DRAIN = 20;
  localparam [4:0] NEXT_STEP = 31;  // stands for FETCH, or for CLOSE after the last step

  logic [4:0] state, next;
  logic [15:0] index;
  logic [3:0] errors;
  logic [2:0] turn;
  logic [29:0] word;  // of those that a step absorbs or squeezes
  logic has_slots;  // The step has begun to use them.

  wire must_permute;
  wire [20:0] in = running && !must_permute ? 21'd1 << state : '0;

  wire [7:0] action, command;
  wire [15:0] step_size;
  wire [31:0] first, second;
  wire [95:0] fetched;
  assign {second, first, step_size, command, action} = fetched;
  assign step = {action, index};
  for (genvar i = 0; i < 3; i++) begin : step_word
    gated_register #(32) register (
        .clk, .reset(reset || in[FETCH] && faults), .next(dma_read_data[i%WORDS*32+:32]),
        .enable(landing == ringvp_moves::TO_STEP && landing_beat == 9'(i / WORDS)),
        .value(fetched[32*i+:32]));
  end
  wire unused = &{dma_read_data, in};

  wire is_absorbing, is_squeezing, has_squeezed, is_fed, from_slot, to_slot;
  wire [3:0] objection;
  wire [97:0] decoded;
  wire [31:0] from, to, bytes;
  step_decoder decoder (
      .size(step_size), .from_is_slot(decoded[97]), .to_is_slot(decoded[96]),
      .from_address(decoded[64+:32]), .to_address(decoded[32+:32]), .bytes(decoded[0+:32]), .*);
  gated_register #(98) places (
      .clk, .reset, .enable(in[DECODE] && action <= ringvp::LIST_ACTION_SQUEEZE), .next(decoded),
      .value({from_slot, to_slot, from, to, bytes}));

  // Moves. What is absorbed is read in whole words, from the one that holds its first byte.
  wire absorbs = action == ringvp::LIST_ACTION_ABSORB, squeezes = action == ringvp::LIST_ACTION_SQUEEZE;
  wire is_free = has_slots || !(from_slot && !squeezes && claimed[from[15:11]] ||
                                to_slot && !absorbs && claimed[to[15:11]]);
  wire [31:0] span = bytes + (absorbs ? 32'(from[1:0]) : 0);
  wire [29:0] last_word;
  wire [1:0] last_byte;
  assign {last_word, last_byte} = span - 1;
  wire is_last_word = word == last_word, fills_buffer = &word[$clog2(16*WORDS)-1:0];

  assign mode = in[FETCH] || in[COPY_IN] || in[ABSORB_IN] ? ringvp_moves::READ :
      in[SQUEEZE_OUT] ? ringvp_moves::WRITE : !in[COPY] || !is_free ? ringvp_moves::REST :
      !to_slot ? ringvp_moves::WRITE : from_slot ? ringvp_moves::STREAM : ringvp_moves::READ;
  assign again = in[COPY_IN];
  assign source = in[COPY] && from_slot ? ringvp_moves::FROM_SLOT : ringvp_moves::FROM_BUFFER;
  wire fills_slot = (in[COPY] || in[SQUEEZE]) && to_slot;
  assign sink = in[FETCH] ? ringvp_moves::TO_STEP : fills_slot ? ringvp_moves::TO_SLOT : ringvp_moves::TO_BUFFER;
  assign address = in[FETCH] ? list + 32'(index) * 12 :
      mode == ringvp_moves::WRITE ? to : {from[31:2], 2'b00};
  assign size = in[FETCH] ? 12 : span;
  assign from_place = !from_slot ? 14'(word[8:0]) :
      {from[15:11], from[10:2] + (in[ABSORB] ? word[8:0] + 9'd1 : '0)};
  assign to_place = (fills_slot ? to[15:2] : '0) + (in[SQUEEZE] ? 14'(word[8:0]) : '0);
  assign uses_slots = mode != ringvp_moves::REST || has_slots || in[ADDRESS] || in[SQUEEZE];

  // Hashing. The tail's top byte is the suffix, and those below it end the message.
  wire [1:0] tail_bytes = first[31:24] != 0 ? 2'd3 : first[23:16] != 0 ? 2'd2 : 2'(first[15:8] != 0);
  wire [1:0] skipped = in[SUFFIX] ? tail_bytes : in[ABSORB] && word == 0 ? from[1:0] : '0;
  wire [2:0] kept = in[TAIL] ? 3'(tail_bytes) : in[ABSORB] && is_last_word ? 3'(last_byte) + 3'd1 : 3'd4;
  wire [31:0] whole = in[TAIL] || in[SUFFIX] ? first : !in[ABSORB] ? 0 : from_slot ? slot_word : buffered_word;

  wire served, sponge_order, sponge_writes;
  wire [4:0] rate;
  wire [11:0] sponge_offset;
  wire [31:0] sponge_value;
  sponge_driver sponge (
      .hand_over(in[DECODE] && objection == 0 && action == ringvp::LIST_ACTION_SAMPLE && is_fed),
      .keccak_busy(others_busy[ringvp::KECCAK_INDEX]), .sampler_busy(others_busy[ringvp::SAMPLER_INDEX]),
      .clears(in[CLEAR]), .new_rate(command[7:3]), .absorbs(in[ABSORB] || in[TAIL]),
      .piece((whole & ~(32'hffff_ffff << 8 * kept)) >> 8 * skipped), .piece_bytes(kept - 3'(skipped)),
      .ends_message(in[SUFFIX]), .pads(in[PAD]), .squeezes(in[SQUEEZE] && is_free),
      .order(sponge_order), .order_writes(sponge_writes), .offset(sponge_offset),
      .value(sponge_value), .*);
  assign reads_word = in[ADDRESS] && is_free || in[ABSORB] && from_slot && served && !is_last_word;
  assign writes_word = in[SQUEEZE] && served;

  // Orders to the other blocks.
  wire [2:0] started;
  wire [11:0] offset;
  wire [31:0] value;
  step_orders orders (.size(step_size), .rate(is_fed ? {rate, 3'd0} : '0), .block(started), .*);
  wire [2:0] block = action == ringvp::LIST_ACTION_SET ? command[2:0] : started;
  wire [7:0] busy = 8'({others_busy, 1'b0});
  wire [31:0] all_errors = 32'({others_errors, 4'd0});
  // A command that somebody else gave a block while it was busy has done the list no harm.
  wire [3:0] refusal = (in[SETTLE] ? all_errors[4*block+:4] : order_refusal) & ~(4'(ringvp::ERROR_BUSY));

  logic [2:0] erring;
  always @* begin
    erring = 0;
    for (int i = BLOCKS - 1; i > 0; i--) if (others_errors[4*i+:4] != 0) erring = 3'(i);
  end

  always @* begin
    {order, order_writes} = {sponge_order, sponge_writes};
    {order_address, order_data} = {KECCAK, sponge_offset, sponge_value};
    if (in[PREPARE]) begin
      order = busy == 0;
      {order_address, order_data} = erring != 0 ? {erring, ringvp::ERROR, 32'hf} : {PACKER, ringvp::PACKER_FAILED, 32'd0};
    end else if (in[ORDER]) begin
      order = !busy[block] && !(action == ringvp::LIST_ACTION_SAMPLE && is_fed && busy[ringvp::KECCAK_INDEX]);
      {order_address, order_data} = {block, offset, value};
    end else if (in[SKIP]) begin
      {order, order_writes, order_address} = {!busy[ringvp::PACKER_INDEX], 1'b0, PACKER, ringvp::PACKER_FAILED};
    end else if (in[SET]) begin
      {order, order_address, order_data} = {busy == 0, block, step_size[11:0], first};
    end else if (in[SETTLE] || in[RECANT]) begin
      {order, order_address, order_data} = {in[RECANT] || !busy[block], block, ringvp::ERROR, 32'hf};
    end
  end

  wire has_bytes = in[DECODE] ? decoded[31:0] != 0 : bytes != 0;
  wire [4:0] to_tail = first == 0 ? NEXT_STEP : tail_bytes != 0 ? TAIL : SUFFIX;
  wire [4:0] to_message = !has_bytes ? to_tail : second[31:29] == 0 ? ADDRESS : ABSORB_IN;
  wire [4:0] to_copy = decoded[97:96] == 0 ? COPY_IN : COPY;
  always @* begin
    next = state;
    case (state)
      PREPARE: if (order_taken && erring == 0) next = length == 0 ? CLOSE : FETCH;
      FETCH: if (ends_burst) next = DECODE;
      DECODE:
        case (objection != 0 ? 8'd0 : action)
          ringvp::LIST_ACTION_COPY: next = has_bytes ? to_copy : NEXT_STEP;
          ringvp::LIST_ACTION_ABSORB: next = command != 0 ? CLEAR : to_message;
          ringvp::LIST_ACTION_SQUEEZE: next = has_bytes ? SQUEEZE : NEXT_STEP;
          ringvp::LIST_ACTION_SKIP_IF_FAILED: next = SKIP;
          ringvp::LIST_ACTION_SET: next = SET;
          0: next = CLOSE;
          default: next = ORDER;
        endcase
      COPY_IN: if (ends_burst) next = COPY;
      COPY: if (ends_burst) next = is_last_burst ? NEXT_STEP : from_slot || to_slot ? COPY : COPY_IN;
      CLEAR: if (served) next = to_message;
      ABSORB_IN: if (ends_burst) next = ABSORB;
      ADDRESS: if (is_free) next = ABSORB;
      ABSORB: if (served) next = is_last_word ? to_tail : fills_buffer && !from_slot ? ABSORB_IN : ABSORB;
      TAIL: if (served) next = SUFFIX;
      SUFFIX: if (served) next = PAD;
      PAD: if (served) next = NEXT_STEP;
      SQUEEZE: if (served && (is_last_word || fills_buffer && !to_slot)) next = to_slot ? NEXT_STEP : SQUEEZE_OUT;
      SQUEEZE_OUT: if (ends_burst) next = is_last_burst ? NEXT_STEP : SQUEEZE;
      ORDER: if (order_taken && offset == ringvp::COMMAND) next = refusal != 0 ? RECANT : NEXT_STEP;
      SKIP: if (order_taken) next = NEXT_STEP;
      SET: if (order_taken) next = SETTLE;
      SETTLE: if (order_taken) next = refusal != 0 ? CLOSE : NEXT_STEP;
      RECANT: if (order_taken) next = CLOSE;
      default: next = last ? PREPARE : DRAIN;
    endcase
    if (faults) next = CLOSE;
  end

  wire [32:0] following = 33'(index) + 33'd1 + (in[SKIP] && order_answer != 0 ? 33'(first) : '0);
  wire goes_on = following < 33'(length);
  assign forget = in[CLOSE];
  assign last = (in[CLOSE] || in[DRAIN]) && (others_busy & ~others_last) == 0;
  assign failure = errors;
  assign steps = in[DECODE] || in[CLOSE] || reads_word || last;

  always_ff @(posedge clk)
    if (reset) {state, index, errors, turn, word, has_slots} <= 0;
    else if (in != 0) begin
      state <= next != NEXT_STEP ? next : goes_on ? FETCH : CLOSE;
      if (next == NEXT_STEP && goes_on) index <= following[15:0];
      else if (in[PREPARE] && next == FETCH) index <= 0;
      if (faults) errors <= 4'(ringvp::ERROR_BUS);
      else if (in[DECODE]) errors <= objection;
      else if (in[ORDER] || in[SETTLE]) errors <= order_taken ? refusal : '0;
      else if (last) errors <= 0;
      turn <= in[ORDER] ? turn + 3'(order_taken) : '0;
      word <= in[DECODE] ? '0 : word + 30'((in[ABSORB] || in[SQUEEZE]) && served);
      has_slots <= next != NEXT_STEP && next != CLOSE &&
          (has_slots || is_free && (in[COPY] || in[ADDRESS] || writes_word));
    end
endmodule
