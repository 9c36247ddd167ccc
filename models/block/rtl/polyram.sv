// Polynomial RAM: the slots, and the port through which the bus and the DMA reach them. The blocks
// have ports of their own, whose requests come here joined by OR.
//
// A place is a slot's number above the index of a 32-bit word. An access moves the words of one beat
// from there on, with a strobe for each word that is read and each byte that is written. `read_data`
// comes in the next cycle, and stays while `moving`.
module polyram #(
    localparam int BUS_BITS = ringvp_design::BUS_BITS,
    localparam int WORDS = BUS_BITS / 32
) (
    input clk,
    input reset,

    input [13:0] read_place,
    input [WORDS-1:0] read_strobes,
    output [BUS_BITS-1:0] read_data,
    input moving,
    input [13:0] write_place,
    input [4*WORDS-1:0] write_strobes,
    input [BUS_BITS-1:0] write_data,

    input [ringvp_design::SLOT_REQUEST_BITS-1:0] slot_requests,
    output [ringvp_design::SLOT_WORD_BITS-1:0] slot_words,
    input [ringvp_design::BYTE_REQUEST_BITS-1:0] byte_requests,
    output [ringvp_design::BYTE_WORD_BITS-1:0] byte_words
);
  localparam int Q = ringvp_design::Q, BITS = ringvp_design::BITS;
  localparam int INDEX_BITS = ringvp_design::INDEX_BITS;
  localparam int AMOUNT_BITS = WORDS > 1 ? $clog2(WORDS) : 1;
  localparam int PER_WORD = ringvp_design::COEFFICIENTS_PER_WORD, FIELD = 32 / PER_WORD;
  localparam int LANES = WORDS * PER_WORD;

  wire [31:0] read_slot = 32'd1 << read_place[13:9], write_slot = 32'd1 << write_place[13:9];
  wire [WORDS*9-1:0] read_words, write_words;
  wire [WORDS-1:0] reads;
  wire [4*WORDS-1:0] writes;
  wire [BUS_BITS-1:0] written, read_coefficients, read_bytes;
  word_window #(WORDS, 1) reading (
      .first(read_place[8:0]), .given(read_strobes), .turned(reads), .indices(read_words));
  word_window #(WORDS, 4) writing (
      .first(write_place[8:0]), .given(write_strobes), .turned(writes), .indices(write_words));
  rotator #(WORDS, 32) to_lanes (
      .amount(-write_place[AMOUNT_BITS-1:0]), .given(write_data), .turned(written));

  logic has_read;
  wire port_clk;
  ringvp_clock_gate gate (.clk, .enable(reset || |read_strobes || has_read), .gated(port_clk));
  logic [4:0] last_slot;
  logic [AMOUNT_BITS-1:0] last_turn;
  always_ff @(posedge port_clk)
    if (reset) {last_slot, last_turn} <= 0;
    else if (|read_strobes) {last_slot, last_turn} <= {read_place[13:9], AMOUNT_BITS'(read_place)};
  always_ff @(posedge port_clk) has_read <= !reset && |read_strobes;
  // Otherwise the blocks' reads of that slot would stir this port and all behind it.
  wire [31:0] answering = 32'(has_read || moving) << last_slot;
  rotator #(WORDS, 32) from_lanes (
      .amount(last_turn), .given(read_coefficients | read_bytes), .turned(read_data));

  wire [LANES-1:0] read_enable, write_enable;
  wire [LANES*INDEX_BITS-1:0] read_index, write_index;
  wire [LANES*BITS-1:0] read_residues, residues;
  for (genvar l = 0; l < LANES; l++) begin : lane
    localparam int WORD = l / PER_WORD;
    assign read_enable[l] = reads[WORD];
    assign write_enable[l] = writes[l*FIELD/8];
    assign read_index[l*INDEX_BITS+:INDEX_BITS] = INDEX_BITS'(read_words[WORD*9+:9] * PER_WORD);
    assign write_index[l*INDEX_BITS+:INDEX_BITS] = INDEX_BITS'(write_words[WORD*9+:9] * PER_WORD);
    assign read_coefficients[l*FIELD+:FIELD] = FIELD'(read_residues[l*BITS+:BITS]);
    modular_adder #(Q) reduction (
        .a(written[l*FIELD+:BITS]), .b({BITS{1'b0}}), .carry(1'b0), .sum(residues[l*BITS+:BITS]));
  end

  wire [ringvp_design::SLOT_REQUEST_BITS-1:0] slot_reads, slot_writes;
  slot_reader #(LANES) reader (
      .clk(port_clk), .reset, .select(read_slot), .answering, .enable(read_enable),
      .index(read_index), .data(read_residues), .requests(slot_reads), .slot_words);
  slot_writer #(LANES, 1) writer (
      .select(write_slot), .enable(write_enable), .index(write_index), .data(residues),
      .requests(slot_writes));
  banked_ram #(
      .SLOTS(ringvp_design::SLOTS), .DEPTH(ringvp_design::N), .BITS(BITS),
      .BANKS(ringvp_design::BANKS), .TWO_PORTS(ringvp_design::TWO_PORTS),
      .NARROW_FROM(ringvp_design::WIDE_SLOTS),
      .NARROW_BITS(ringvp_design::SMALL_BITS)
  ) polynomials (.clk, .requests(slot_requests | slot_reads | slot_writes), .words(slot_words));

  if (ringvp_design::BYTE_MASK != 0) begin : packed_bytes
    localparam int DEPTH = ringvp_design::BYTE_SLOT_WORDS, WORD_BITS = $clog2(DEPTH);
    wire [WORDS*WORD_BITS-1:0] read_word, write_word;
    for (genvar l = 0; l < WORDS; l++) begin : lane
      assign read_word[l*WORD_BITS+:WORD_BITS] = read_words[l*9+:WORD_BITS];
      assign write_word[l*WORD_BITS+:WORD_BITS] = write_words[l*9+:WORD_BITS];
    end

    wire [ringvp_design::BYTE_REQUEST_BITS-1:0] byte_reads, byte_writes;
    bank_reader #(3, DEPTH, 32, 4, WORDS, 0, WORDS) reader (
        .clk(port_clk), .reset, .select(read_slot[31:29]), .answering(answering[31:29]),
        .enable(reads), .index(read_word), .data(read_bytes), .requests(byte_reads),
        .words(byte_words));
    bank_writer #(3, DEPTH, 32, 4, WORDS, 0, WORDS) writer (
        .select(write_slot[31:29]), .enable(writes), .index(write_word), .data(written),
        .requests(byte_writes));
    banked_ram #(3, DEPTH, 32, 4, WORDS, 0) slots (
        .clk, .requests(byte_requests | byte_reads | byte_writes), .words(byte_words));
  end else begin : no_bytes
    wire unused = &{byte_requests, writes, written};
    assign {read_bytes, byte_words} = 0;
  end
endmodule
