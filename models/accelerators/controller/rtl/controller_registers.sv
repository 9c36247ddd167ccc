// Generated from the .rdl files by generate.py. Do not edit.
// A register whose parameter is 0 is left out, and reads as 0.
module controller_registers #(
    parameter bit HAS_A = 1,
    parameter bit HAS_P = 1,
    parameter bit HAS_SECRET = 1,
    parameter bit HAS_SHARE = 1,
    parameter bit HAS_C1 = 1,
    parameter bit HAS_C2 = 1,
    parameter bit HAS_MESSAGE = 1,
    parameter bit HAS_LIST = 1,
    parameter bit HAS_LENGTH = 1,
    parameter bit HAS_BUFFERS = 1,
    parameter bit HAS_BUFFER = 1,
    parameter bit HAS_EXTENT = 1
) (
    input clk,
    input reset,
    input store,
    input [31:0] write_data,
    output is_operand,
    input [11:0] offset,
    output [31:0] register_data,
    output [31:0] a,
    output [31:0] p,
    output [31:0] secret,
    output [31:0] share,
    output [31:0] c1,
    output [31:0] c2,
    output [31:0] message,
    input [31:0] fault,
    output [31:0] list,
    output [15:0] length,
    output [15:0] buffers,
    input [23:0] step,
    output [255:0] buffer,
    output [255:0] extent
);
  wire file_clk;
  wire unused = &{write_data};
  ringvp_clock_gate gate (.clk, .enable(reset || store), .gated(file_clk));

  wire at_identity = offset == ringvp::CONTROLLER_IDENTITY;

  wire at_a = offset == ringvp::CONTROLLER_A;
  if (HAS_A) begin : has_a
    gated_register #(32, 0) register (
        .clk(file_clk), .reset, .enable(store && at_a),
        .next(write_data[31:0]), .value(a));
  end else begin : no_a
    assign a = 0;
  end

  wire at_p = offset == ringvp::CONTROLLER_P;
  if (HAS_P) begin : has_p
    gated_register #(32, 0) register (
        .clk(file_clk), .reset, .enable(store && at_p),
        .next(write_data[31:0]), .value(p));
  end else begin : no_p
    assign p = 0;
  end

  wire at_secret = offset == ringvp::CONTROLLER_SECRET;
  if (HAS_SECRET) begin : has_secret
    gated_register #(32, 0) register (
        .clk(file_clk), .reset, .enable(store && at_secret),
        .next(write_data[31:0]), .value(secret));
  end else begin : no_secret
    assign secret = 0;
  end

  wire at_share = offset == ringvp::CONTROLLER_SHARE;
  if (HAS_SHARE) begin : has_share
    gated_register #(32, 0) register (
        .clk(file_clk), .reset, .enable(store && at_share),
        .next(write_data[31:0]), .value(share));
  end else begin : no_share
    assign share = 0;
  end

  wire at_c1 = offset == ringvp::CONTROLLER_C1;
  if (HAS_C1) begin : has_c1
    gated_register #(32, 0) register (
        .clk(file_clk), .reset, .enable(store && at_c1),
        .next(write_data[31:0]), .value(c1));
  end else begin : no_c1
    assign c1 = 0;
  end

  wire at_c2 = offset == ringvp::CONTROLLER_C2;
  if (HAS_C2) begin : has_c2
    gated_register #(32, 0) register (
        .clk(file_clk), .reset, .enable(store && at_c2),
        .next(write_data[31:0]), .value(c2));
  end else begin : no_c2
    assign c2 = 0;
  end

  wire at_message = offset == ringvp::CONTROLLER_MESSAGE;
  if (HAS_MESSAGE) begin : has_message
    gated_register #(32, 0) register (
        .clk(file_clk), .reset, .enable(store && at_message),
        .next(write_data[31:0]), .value(message));
  end else begin : no_message
    assign message = 0;
  end

  wire at_fault = offset == ringvp::CONTROLLER_FAULT;

  wire at_list = offset == ringvp::CONTROLLER_LIST;
  if (HAS_LIST) begin : has_list
    gated_register #(32, 0) register (
        .clk(file_clk), .reset, .enable(store && at_list),
        .next(write_data[31:0]), .value(list));
  end else begin : no_list
    assign list = 0;
  end

  wire at_length = offset == ringvp::CONTROLLER_LENGTH;
  if (HAS_LENGTH) begin : has_length
    gated_register #(16, 0) register (
        .clk(file_clk), .reset, .enable(store && at_length),
        .next(write_data[15:0]), .value(length));
  end else begin : no_length
    assign length = 0;
  end

  wire at_buffers = offset == ringvp::CONTROLLER_BUFFERS;
  if (HAS_BUFFERS) begin : has_buffers
    gated_register #(16, 0) register (
        .clk(file_clk), .reset, .enable(store && at_buffers),
        .next(write_data[15:0] & 16'hff0f), .value(buffers));
  end else begin : no_buffers
    assign buffers = 0;
  end

  wire at_step = offset == ringvp::CONTROLLER_STEP;

  wire at_buffer = offset >= ringvp::CONTROLLER_BUFFER && offset < ringvp::CONTROLLER_BUFFER + 32;
  wire [2:0] buffer_index = 3'((offset - ringvp::CONTROLLER_BUFFER) >> 2);
  wire [31:0] buffer_words[8];
  for (genvar i = 0; i < 8; i++) begin : split_buffer
    assign buffer_words[i] = buffer[32*(i%8)+:32];
  end
  if (HAS_BUFFER) begin : has_buffer
    for (genvar i = 0; i < 8; i++) begin : word
      localparam int I = i;
      gated_register #(32, 0) register (
          .clk(file_clk), .reset, .enable(store && at_buffer && 32'(buffer_index) == I),
          .next(write_data[31:0]), .value(buffer[32*I+:32]));
    end
  end else begin : no_buffer
    wire unused_index = &buffer_index;
    assign buffer = 0;
  end

  wire at_extent = offset >= ringvp::CONTROLLER_EXTENT && offset < ringvp::CONTROLLER_EXTENT + 32;
  wire [2:0] extent_index = 3'((offset - ringvp::CONTROLLER_EXTENT) >> 2);
  wire [31:0] extent_words[8];
  for (genvar i = 0; i < 8; i++) begin : split_extent
    assign extent_words[i] = extent[32*(i%8)+:32];
  end
  if (HAS_EXTENT) begin : has_extent
    for (genvar i = 0; i < 8; i++) begin : word
      localparam int I = i;
      gated_register #(32, 0) register (
          .clk(file_clk), .reset, .enable(store && at_extent && 32'(extent_index) == I),
          .next(write_data[31:0]), .value(extent[32*I+:32]));
    end
  end else begin : no_extent
    wire unused_index = &extent_index;
    assign extent = 0;
  end

  assign is_operand =
      HAS_A && at_a ||
      HAS_P && at_p ||
      HAS_SECRET && at_secret ||
      HAS_SHARE && at_share ||
      HAS_C1 && at_c1 ||
      HAS_C2 && at_c2 ||
      HAS_MESSAGE && at_message ||
      HAS_LIST && at_list ||
      HAS_LENGTH && at_length ||
      HAS_BUFFERS && at_buffers ||
      HAS_BUFFER && at_buffer ||
      HAS_EXTENT && at_extent;

  assign register_data =
      (at_identity ? 32'(32'h43540001) : 0) |
      (at_a ? 32'(a) : 0) |
      (at_p ? 32'(p) : 0) |
      (at_secret ? 32'(secret) : 0) |
      (at_share ? 32'(share) : 0) |
      (at_c1 ? 32'(c1) : 0) |
      (at_c2 ? 32'(c2) : 0) |
      (at_message ? 32'(message) : 0) |
      (at_fault ? 32'(fault) : 0) |
      (at_list ? 32'(list) : 0) |
      (at_length ? 32'(length) : 0) |
      (at_buffers ? 32'(buffers) : 0) |
      (at_step ? 32'(step) : 0) |
      (at_buffer ? 32'(buffer_words[buffer_index]) : 0) |
      (at_extent ? 32'(extent_words[extent_index]) : 0);
endmodule
