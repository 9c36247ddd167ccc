// Two butterflies of the number-theoretic transform as an instruction. Each operand and each result
// has two values from 0 to Q - 1, one in each half.
//
//   funct3 = 0   Keeps the first operand as the factor z. It takes one cycle.
//   funct3 = 1   Gives a + z b modulo Q, for the operands a and b. It takes two.
//   funct3 = 2   Gives a - z b, for the operand a and the last product. It takes one.

// verilator lint_off DECLFILENAME
// verilator lint_off UNUSED
// verilator lint_off WIDTH
module Cfu #(
    parameter Q = 3329  // below 2^16
) (
    input clk,
    input reset,
    input cmd_valid,
    output cmd_ready,
    input [9:0] cmd_payload_function_id,
    input [31:0] cmd_payload_inputs_0,
    input [31:0] cmd_payload_inputs_1,
    output rsp_valid,
    input rsp_ready,
    output [31:0] rsp_payload_outputs_0
);
  localparam BITS = $clog2(Q);
  localparam [BITS:0] MODULUS = Q;
  localparam [2*BITS:0] RECIPROCAL = (64'd1 << 2 * BITS) / Q;

  // Brings a value below 2 Q to below Q.
  function [BITS-1:0] reduced(input [BITS:0] value);
    reduced = value >= MODULUS ? value - MODULUS : value;
  endfunction

  wire [2:0] funct3 = cmd_payload_function_id[2:0];
  wire multiplies = cmd_valid && funct3 == 1;
  reg [BITS-1:0] z;
  reg has_products;
  assign rsp_valid = cmd_valid && (!multiplies || has_products);
  assign cmd_ready = rsp_valid && rsp_ready;

  always @(posedge clk) begin
    has_products <= !reset && multiplies && !cmd_ready;
    if (reset) z <= 0;
    else if (cmd_valid && funct3 == 0) z <= cmd_payload_inputs_0[BITS-1:0];
  end

  genvar half;
  generate
    for (half = 0; half < 2; half = half + 1) begin : lane
      wire [BITS-1:0] a = cmd_payload_inputs_0[16*half+:BITS], b = cmd_payload_inputs_1[16*half+:BITS];
      reg [2*BITS-1:0] product;
      always @(posedge clk)
        if (reset) product <= 0;
        else if (multiplies) product <= z * b;

      // Barrett's estimate of the quotient falls short by at most 1.
      wire [3*BITS:0] scaled = product * RECIPROCAL;
      wire [BITS:0] quotient = scaled[3*BITS:2*BITS];
      wire [BITS:0] rest = product[BITS:0] - quotient * MODULUS;
      wire [BITS-1:0] term = reduced(rest);
      assign rsp_payload_outputs_0[16*half+:16] = reduced(funct3[1] ? a + MODULUS - term : a + term);
    end
  endgenerate
endmodule
