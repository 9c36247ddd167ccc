// Generated from the .rdl files by generate.py. Do not edit.
// A register whose parameter is 0 is left out, and reads as 0.
module multiplier_registers #(
    parameter bit HAS_D = 1,
    parameter bit HAS_B = 1,
    parameter bit HAS_U = 1,
    parameter bit HAS_V = 1,
    parameter bit HAS_W = 1,
    parameter bit HAS_OPTIONS = 1,
    parameter bit HAS_SLOTS = 1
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
    output [4:0] u,
    output [4:0] v,
    output [4:0] w,
    output [2:0] options,
    output [31:0] slots
);
  wire file_clk;
  wire unused = &{write_data};
  ringvp_clock_gate gate (.clk, .enable(reset || store), .gated(file_clk));

  wire at_identity = offset == ringvp::MULTIPLIER_IDENTITY;

  wire at_d = offset == ringvp::MULTIPLIER_D;
  if (HAS_D) begin : has_d
    gated_register #(5, 0) register (
        .clk(file_clk), .reset, .enable(store && at_d),
        .next(write_data[4:0]), .value(d));
  end else begin : no_d
    assign d = 0;
  end

  wire at_b = offset == ringvp::MULTIPLIER_B;
  if (HAS_B) begin : has_b
    gated_register #(5, 0) register (
        .clk(file_clk), .reset, .enable(store && at_b),
        .next(write_data[4:0]), .value(b));
  end else begin : no_b
    assign b = 0;
  end

  wire at_u = offset == ringvp::MULTIPLIER_U;
  if (HAS_U) begin : has_u
    gated_register #(5, 0) register (
        .clk(file_clk), .reset, .enable(store && at_u),
        .next(write_data[4:0]), .value(u));
  end else begin : no_u
    assign u = 0;
  end

  wire at_v = offset == ringvp::MULTIPLIER_V;
  if (HAS_V) begin : has_v
    gated_register #(5, 0) register (
        .clk(file_clk), .reset, .enable(store && at_v),
        .next(write_data[4:0]), .value(v));
  end else begin : no_v
    assign v = 0;
  end

  wire at_w = offset == ringvp::MULTIPLIER_W;
  if (HAS_W) begin : has_w
    gated_register #(5, 0) register (
        .clk(file_clk), .reset, .enable(store && at_w),
        .next(write_data[4:0]), .value(w));
  end else begin : no_w
    assign w = 0;
  end

  wire at_options = offset == ringvp::MULTIPLIER_OPTIONS;
  if (HAS_OPTIONS) begin : has_options
    gated_register #(3, 0) register (
        .clk(file_clk), .reset, .enable(store && at_options),
        .next(write_data[2:0]), .value(options));
  end else begin : no_options
    assign options = 0;
  end

  wire at_slots = offset == ringvp::MULTIPLIER_SLOTS;
  if (HAS_SLOTS) begin : has_slots
    gated_register #(32, 0) register (
        .clk(file_clk), .reset, .enable(store && at_slots),
        .next(write_data[31:0]), .value(slots));
  end else begin : no_slots
    assign slots = 0;
  end

  assign is_operand =
      HAS_D && at_d ||
      HAS_B && at_b ||
      HAS_U && at_u ||
      HAS_V && at_v ||
      HAS_W && at_w ||
      HAS_OPTIONS && at_options ||
      HAS_SLOTS && at_slots;

  assign register_data =
      (at_identity ? 32'(32'h4d550001) : 0) |
      (at_d ? 32'(d) : 0) |
      (at_b ? 32'(b) : 0) |
      (at_u ? 32'(u) : 0) |
      (at_v ? 32'(v) : 0) |
      (at_w ? 32'(w) : 0) |
      (at_options ? 32'(options) : 0) |
      (at_slots ? 32'(slots) : 0);
endmodule
