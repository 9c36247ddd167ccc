// Generated from the .rdl files by generate.py. Do not edit.
// A register whose parameter is 0 is left out, and reads as 0.
module sampler_registers #(
    parameter bit HAS_TARGET = 1,
    parameter bit HAS_SEED = 1,
    parameter bit HAS_ETA = 1,
    parameter bit HAS_LENGTH = 1,
    parameter bit HAS_FILL = 1,
    parameter bit HAS_ARGUMENT = 1,
    parameter bit HAS_RATE = 1,
    parameter bit HAS_STREAM = 1
) (
    input clk,
    input reset,
    input store,
    input [31:0] write_data,
    output is_operand,
    input [11:0] offset,
    output [31:0] register_data,
    output [4:0] target,
    output [159:0] seed,
    output [1:0] eta,
    output [7:0] length,
    output [8:0] fill,
    input fill_load,
    input [8:0] fill_next,
    output [7:0] argument,
    output [7:0] rate,
    output [1535:0] stream
);
  wire file_clk;
  wire unused = &{write_data, fill_next};
  ringvp_clock_gate gate (.clk, .enable(reset || store || fill_load), .gated(file_clk));

  wire at_identity = offset == ringvp::SAMPLER_IDENTITY;

  wire at_target = offset == ringvp::SAMPLER_TARGET;
  if (HAS_TARGET) begin : has_target
    gated_register #(5, 0) register (
        .clk(file_clk), .reset, .enable(store && at_target),
        .next(write_data[4:0]), .value(target));
  end else begin : no_target
    assign target = 0;
  end

  wire at_seed = offset >= ringvp::SAMPLER_SEED && offset < ringvp::SAMPLER_SEED + 20;
  wire [2:0] seed_index = 3'((offset - ringvp::SAMPLER_SEED) >> 2);
  if (HAS_SEED) begin : has_seed
    for (genvar i = 0; i < 5; i++) begin : word
      localparam int I = i;
      gated_register #(32, 0) register (
          .clk(file_clk), .reset, .enable(store && at_seed && 32'(seed_index) == I),
          .next(write_data[31:0]), .value(seed[32*I+:32]));
    end
  end else begin : no_seed
    wire unused_index = &seed_index;
    assign seed = 0;
  end

  wire at_eta = offset == ringvp::SAMPLER_ETA;
  if (HAS_ETA) begin : has_eta
    gated_register #(2, 2) register (
        .clk(file_clk), .reset, .enable(store && at_eta),
        .next(write_data[1:0]), .value(eta));
  end else begin : no_eta
    assign eta = 0;
  end

  wire at_length = offset == ringvp::SAMPLER_LENGTH;
  if (HAS_LENGTH) begin : has_length
    gated_register #(8, 0) register (
        .clk(file_clk), .reset, .enable(store && at_length),
        .next(write_data[7:0]), .value(length));
  end else begin : no_length
    assign length = 0;
  end

  wire at_fill = offset == ringvp::SAMPLER_FILL;
  if (HAS_FILL) begin : has_fill
    gated_register #(9, 0) register (
        .clk(file_clk), .reset, .enable(store && at_fill || fill_load),
        .next(fill_load ? fill_next : write_data[8:0]), .value(fill));
  end else begin : no_fill
    assign fill = 0;
  end

  wire at_argument = offset == ringvp::SAMPLER_ARGUMENT;
  if (HAS_ARGUMENT) begin : has_argument
    gated_register #(8, 0) register (
        .clk(file_clk), .reset, .enable(store && at_argument),
        .next(write_data[7:0]), .value(argument));
  end else begin : no_argument
    assign argument = 0;
  end

  wire at_rate = offset == ringvp::SAMPLER_RATE;
  if (HAS_RATE) begin : has_rate
    gated_register #(8, 0) register (
        .clk(file_clk), .reset, .enable(store && at_rate),
        .next(write_data[7:0]), .value(rate));
  end else begin : no_rate
    assign rate = 0;
  end

  wire at_stream = offset >= ringvp::SAMPLER_STREAM && offset < ringvp::SAMPLER_STREAM + 192;
  wire [5:0] stream_index = 6'((offset - ringvp::SAMPLER_STREAM) >> 2);
  if (HAS_STREAM) begin : has_stream
    for (genvar i = 0; i < 48; i++) begin : word
      localparam int I = i;
      gated_register #(32, 0) register (
          .clk(file_clk), .reset, .enable(store && at_stream && 32'(stream_index) == I),
          .next(write_data[31:0]), .value(stream[32*I+:32]));
    end
  end else begin : no_stream
    wire unused_index = &stream_index;
    assign stream = 0;
  end

  assign is_operand =
      HAS_TARGET && at_target ||
      HAS_SEED && at_seed ||
      HAS_ETA && at_eta ||
      HAS_LENGTH && at_length ||
      HAS_FILL && at_fill ||
      HAS_ARGUMENT && at_argument ||
      HAS_RATE && at_rate ||
      HAS_STREAM && at_stream;

  assign register_data =
      (at_identity ? 32'(32'h534d0001) : 0) |
      (at_target ? 32'(target) : 0) |
      (at_eta ? 32'(eta) : 0) |
      (at_length ? 32'(length) : 0) |
      (at_fill ? 32'(fill) : 0) |
      (at_argument ? 32'(argument) : 0) |
      (at_rate ? 32'(rate) : 0);
endmodule
