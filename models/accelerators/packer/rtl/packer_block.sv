// The packer block: its registers, `field_packer` and `hint_coder`, and their ports to polynomial RAM.
//
// Both datapaths use an operand in the cycle in which they ask for it. So each port reads one ahead,
// and reads the first as the command is written.
module packer_block (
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
    output [ringvp_design::BYTE_REQUEST_BITS-1:0] byte_requests,
    input [ringvp_design::BYTE_WORD_BITS-1:0] byte_words
);
  localparam int N = ringvp_design::N, BITS = ringvp_design::BITS, LANES = ringvp_design::PACKER_LANES;
  localparam int INDEX_BITS = ringvp_design::INDEX_BITS, DEPTH = ringvp_design::BYTE_SLOT_WORDS;
  localparam int WORD_BITS = $clog2(DEPTH), BYTE_BANKS = ringvp_design::BUS_BITS / 32;

  wire [31:0] register_data, status_data, limit, of_d, of_b, of_w;
  wire [4:0] d, b, w;
  wire [7:0] format, bits;
  wire [3:0] objection;
  wire is_operand, failed, start, fails;
  logic has_failed;
  packer_registers registers (
      .store(write && !busy), .failed_load(last && (has_failed || fails)), .failed_next(1'b1), .*);

  wire [7:0] command;
  wire [7:0] code = write_data[7:0];
  wire [7:0] operation = busy ? command : code;
  packer_checks checks (.*);
  command_status status (
      .is_exclusive(1'b0), .needed(of_d | of_b | of_w), .launch(1'b0),
      .failure(4'd0), .*);
  assign read_data = register_data | status_data;

  wire [31:0] in_use = busy ? '1 : 0;
  wire [31:0] d_slot = of_d & in_use, b_slot = of_b & in_use, w_slots = of_w & in_use;

  wire port_clk;
  ringvp_clock_gate gate (.clk, .enable(reset || start || busy), .gated(port_clk));
  always_ff @(posedge port_clk) has_failed <= busy && (has_failed || fails);

  wire of_hints = ringvp_design::SIGNS && operation >= ringvp::PACKER_COMMAND_START_HINTS;
  wire on_fields = busy && !of_hints;
  wire has_fields = command <= ringvp::PACKER_COMMAND_PACK;
  wire reads_row, reads_word, writes_row, writes_word, fields_fail, fields_last, fields_clk;
  wire [9:0] position;
  wire [10:0] issued, retired;
  wire [LANES*BITS-1:0] d_row, row_out;
  wire [31:0] d_word, b_word, word_out;
  ringvp_clock_gate fields_gate (.clk, .enable(reset || on_fields), .gated(fields_clk));
  field_packer #(N, ringvp_design::Q, LANES) core (
      .clk(fields_clk), .command(on_fields ? command[2:0] : 3'd0),
      .format(has_fields ? format[2:0] : 3'd0), .bits(has_fields ? bits[4:0] : 5'd0),
      .limit(command == ringvp::PACKER_COMMAND_ERASE ? 24'(DEPTH) : limit[23:0]), .takes_b(failed),
      .row_in(of_hints ? '0 : d_row), .word_in(d_word), .other_in(of_hints ? 0 : b_word),
      .fails(fields_fail), .last(fields_last), .*);

  wire hints_fail, hints_last, hint_reads, hint_reads_byte, hint_writes_byte;
  wire [LANES-1:0] hint_read_lanes, hint_write_lanes;
  wire [INDEX_BITS-1:0] hint_read_index, hint_write_index;
  wire [BITS-1:0] hint_value, b_value;
  wire [7:0] hint_read_address, hint_write_address, hint_byte;
  wire [ringvp_design::SLOT_REQUEST_BITS-1:0] d_reads, b_reads, w_writes;
  if (ringvp_design::SIGNS) begin : hints
    hint_unit #(LANES) unit (
        .port_clk, .start(start && of_hints), .busy(busy && of_hints),
        .operation(3'(operation - ringvp::PACKER_COMMAND_START_HINTS + 8'd1)), .bits(bits[4:0]),
        .limit(limit[22:0]), .fails(hints_fail), .last(hints_last), .*);
    slot_reader #(1) b_port (
        .clk(port_clk), .select(start ? of_b : b_slot), .answering(b_slot), .enable(hint_reads),
        .index(hint_read_index), .data(b_value), .requests(b_reads), .*);
  end else begin : no_hints
    wire unused = &{hint_reads, b_value, b_slot};
    assign {hints_fail, hints_last, hint_reads, hint_reads_byte, hint_writes_byte} = 0;
    assign {hint_read_lanes, hint_write_lanes, hint_read_index, hint_write_index} = 0;
    assign {hint_value, b_value, hint_read_address, hint_write_address, hint_byte} = 0;
    assign b_reads = 0;
  end
  assign fails = fields_fail || hints_fail;
  assign last = fields_last || hints_last;

  wire [10:0] next_row = start ? '0 : issued + 1;
  wire [9:0] next_word = start ? '0 : position + 1;
  wire fetches_row = start || reads_row && next_row < 11'(N / LANES);
  wire fetches_word = start || reads_word && next_word < 10'(DEPTH);
  wire [INDEX_BITS-1:0] read_index = of_hints ? hint_read_index : INDEX_BITS'(next_row * LANES);
  wire [INDEX_BITS-1:0] write_index = of_hints ? hint_write_index : INDEX_BITS'(retired * LANES);

  slot_reader #(LANES) d_port (
      .clk(port_clk), .select(start ? of_d : d_slot), .answering(d_slot),
      .enable(of_hints ? hint_read_lanes : {LANES{fetches_row}}),
      .index({LANES{read_index}}), .data(d_row),
      .requests(d_reads), .*);
  slot_writer #(LANES) w_port (
      .select(w_slots), .enable(hint_write_lanes | {LANES{writes_row}}),
      .index({LANES{write_index}}),
      .data(row_out | {LANES{hint_value}}), .requests(w_writes));
  assign slot_requests = d_reads | b_reads | w_writes;

  wire [ringvp_design::BYTE_REQUEST_BITS-1:0] d_byte_reads, b_byte_reads, byte_writes;
  bank_reader #(3, DEPTH, 32, 4, BYTE_BANKS) d_byte_port (
      .clk(port_clk), .reset, .select(start ? of_d[31:29] : d_slot[31:29]),
      .answering(d_slot[31:29]), .enable(fetches_word), .index(WORD_BITS'(next_word)),
      .data(d_word), .requests(d_byte_reads), .words(byte_words));
  bank_reader #(3, DEPTH, 32, 4, BYTE_BANKS) b_byte_port (
      .clk(port_clk), .reset, .select(start ? of_b[31:29] : b_slot[31:29]),
      .answering(b_slot[31:29]), .enable(of_hints ? hint_reads_byte : fetches_word),
      .index(of_hints ? WORD_BITS'(hint_read_address >> 2) : WORD_BITS'(next_word)), .data(b_word),
      .requests(b_byte_reads), .words(byte_words));
  bank_writer #(3, DEPTH, 32, 4, BYTE_BANKS) byte_port (
      .select(w_slots[31:29]),
      .enable({4{writes_word}} | 4'(hint_writes_byte) << hint_write_address[1:0]),
      .index(of_hints ? WORD_BITS'(hint_write_address >> 2) : WORD_BITS'(position)),
      .data(word_out | {4{hint_byte}}), .requests(byte_writes));
  assign byte_requests = d_byte_reads | b_byte_reads | byte_writes;
endmodule
