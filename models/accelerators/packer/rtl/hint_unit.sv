// Gives `hint_coder` one coefficient and one byte a cycle from the packer's wider ports, and says
// what those must read for the next cycle. `operation` is the coder's command, from `start` on.
module hint_unit #(
    parameter int LANES = 1
) (
    input clk,
    input port_clk,
    input reset,
    input start,
    input busy,
    input [2:0] operation,
    input [4:0] bits,
    input [22:0] limit,
    output fails,
    output last,

    output hint_reads,
    output [LANES-1:0] hint_read_lanes,
    output [7:0] hint_read_index,
    input [LANES*23-1:0] d_row,
    input [22:0] b_value,
    output hint_reads_byte,
    output [7:0] hint_read_address,
    input [31:0] b_word,

    output [LANES-1:0] hint_write_lanes,
    output [7:0] hint_write_index,
    output [22:0] hint_value,
    output hint_writes_byte,
    output [7:0] hint_write_address,
    output [7:0] hint_byte
);
  localparam [2:0] USE = 4, CHECK_PADDING = 6;

  wire core_clk, reads_value, writes_value, reads_byte;
  wire [8:0] step;
  wire [7:0] count_address, next_place;
  ringvp_clock_gate gate (.clk, .enable(reset || busy), .gated(core_clk));

  logic [1:0] byte_lane;
  always_ff @(posedge port_clk) if (hint_reads_byte) byte_lane <= hint_read_address[1:0];

  logic [22:0] d_value;
  always @* begin
    d_value = 0;
    for (int l = 0; l < LANES; l++)
      if (reads_value && (step & 9'(LANES - 1)) == 9'(l)) d_value = d_row[l*23+:23];
  end

  hint_coder #(ringvp_design::Q) core (
      .clk(core_clk), .command(busy ? operation : 3'd0), .value_in(d_value),
      .shift_in(reads_value ? b_value : '0), .byte_in(reads_byte ? b_word[8*byte_lane+:8] : '0),
      .writes_byte(hint_writes_byte), .value_out(hint_value), .byte_address(hint_write_address),
      .byte_out(hint_byte), .violates(fails), .*);

  assign hint_read_index = start ? '0 : step[7:0] + 1;
  assign hint_reads = start || reads_value && step != 255;
  assign hint_read_lanes = LANES'(hint_reads) << (hint_read_index & 8'(LANES - 1));
  assign hint_reads_byte = (start || busy) && (operation == USE || operation == CHECK_PADDING);
  assign hint_read_address = operation != USE ? hint_read_index : start ? count_address : next_place;
  assign hint_write_index = step[7:0] - 2;
  assign hint_write_lanes = LANES'(writes_value) << (hint_write_index & 8'(LANES - 1));
endmodule
