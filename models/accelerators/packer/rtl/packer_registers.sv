// Generated from the .rdl files by generate.py. Do not edit.
// A register whose parameter is 0 is left out, and reads as 0.
module packer_registers #(
    parameter bit HAS_D = 1,
    parameter bit HAS_B = 1,
    parameter bit HAS_W = 1,
    parameter bit HAS_FORMAT = 1,
    parameter bit HAS_BITS = 1,
    parameter bit HAS_LIMIT = 1,
    parameter bit HAS_FAILED = 1
) (
    input clk,
    input reset,
    input store,
    input [31:0] write_data,
    output is_operand,
    input [11:0] offset,
    output [31:0] register_data,
    output [4:0] d,
    output [4:0] b,
    output [4:0] w,
    output [7:0] format,
    output [7:0] bits,
    output [31:0] limit,
    output failed,
    input failed_load,
    input failed_next
);
  wire file_clk;
  wire unused = &{write_data, failed_next};
  ringvp_clock_gate gate (.clk, .enable(reset || store || failed_load), .gated(file_clk));

  wire at_identity = offset == ringvp::PACKER_IDENTITY;

  wire at_d = offset == ringvp::PACKER_D;
  if (HAS_D) begin : has_d
    gated_register #(5, 0) register (
        .clk(file_clk), .reset, .enable(store && at_d),
        .next(write_data[4:0]), .value(d));
  end else begin : no_d
    assign d = 0;
  end

  wire at_b = offset == ringvp::PACKER_B;
  if (HAS_B) begin : has_b
    gated_register #(5, 0) register (
        .clk(file_clk), .reset, .enable(store && at_b),
        .next(write_data[4:0]), .value(b));
  end else begin : no_b
    assign b = 0;
  end

  wire at_w = offset == ringvp::PACKER_W;
  if (HAS_W) begin : has_w
    gated_register #(5, 0) register (
        .clk(file_clk), .reset, .enable(store && at_w),
        .next(write_data[4:0]), .value(w));
  end else begin : no_w
    assign w = 0;
  end

  wire at_format = offset == ringvp::PACKER_FORMAT;
  if (HAS_FORMAT) begin : has_format
    gated_register #(8, 0) register (
        .clk(file_clk), .reset, .enable(store && at_format),
        .next(write_data[7:0]), .value(format));
  end else begin : no_format
    assign format = 0;
  end

  wire at_bits = offset == ringvp::PACKER_BITS;
  if (HAS_BITS) begin : has_bits
    gated_register #(8, 0) register (
        .clk(file_clk), .reset, .enable(store && at_bits),
        .next(write_data[7:0]), .value(bits));
  end else begin : no_bits
    assign bits = 0;
  end

  wire at_limit = offset == ringvp::PACKER_LIMIT;
  if (HAS_LIMIT) begin : has_limit
    gated_register #(32, 0) register (
        .clk(file_clk), .reset, .enable(store && at_limit),
        .next(write_data[31:0]), .value(limit));
  end else begin : no_limit
    assign limit = 0;
  end

  wire at_failed = offset == ringvp::PACKER_FAILED;
  if (HAS_FAILED) begin : has_failed
    gated_register #(1, 0) register (
        .clk(file_clk), .reset, .enable(store && at_failed || failed_load),
        .next(failed_load ? failed_next : write_data[0:0]), .value(failed));
  end else begin : no_failed
    assign failed = 0;
  end

  assign is_operand =
      HAS_D && at_d ||
      HAS_B && at_b ||
      HAS_W && at_w ||
      HAS_FORMAT && at_format ||
      HAS_BITS && at_bits ||
      HAS_LIMIT && at_limit ||
      HAS_FAILED && at_failed;

  assign register_data =
      (at_identity ? 32'(32'h504b0001) : 0) |
      (at_d ? 32'(d) : 0) |
      (at_b ? 32'(b) : 0) |
      (at_w ? 32'(w) : 0) |
      (at_format ? 32'(format) : 0) |
      (at_bits ? 32'(bits) : 0) |
      (at_limit ? 32'(limit) : 0) |
      (at_failed ? 32'(failed) : 0);
endmodule
