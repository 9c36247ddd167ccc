// The multiplier block: its registers, the checks on a command, and the design's kind of multiplier.
module multiplier_block (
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
    input [ringvp_design::SLOT_WORD_BITS-1:0] slot_words
);
  localparam bit TRANSFORMS = ringvp_design::MULTIPLIER_HAS_TRANSFORMS;
  localparam bit IS_NTT = ringvp_design::MULTIPLIER_IS_NTT, IS_FFT = ringvp_design::MULTIPLIER_IS_FFT;

  wire [31:0] register_data, status_data, slots;
  wire [4:0] d, b, u, v, w;
  wire [2:0] options;
  wire is_operand, start;
  multiplier_registers #(.HAS_SLOTS(TRANSFORMS)) registers (.store(write && !busy), .*);

  wire [7:0] command;
  wire [7:0] code = write_data[7:0];
  wire [7:0] operation = busy ? command : code;
  wire multiplies = operation == ringvp::MULTIPLIER_COMMAND_MULTIPLY;
  wire transforms = TRANSFORMS && operation == ringvp::MULTIPLIER_COMMAND_TRANSFORM;
  wire inverts = TRANSFORMS && operation == ringvp::MULTIPLIER_COMMAND_INVERSE;
  wire base_multiplies = TRANSFORMS && operation == ringvp::MULTIPLIER_COMMAND_BASE_MULTIPLY;
  wire erases = TRANSFORMS && operation == ringvp::MULTIPLIER_COMMAND_ERASE;
  wire is_known = TRANSFORMS ? transforms || inverts || base_multiplies || erases : multiplies;

  wire [31:0] terms = transforms || erases ? 0 : 32'(options);
  wire negate = |(terms & ringvp::MULTIPLIER_OPTIONS_NEGATE);
  wire add_u = |(terms & ringvp::MULTIPLIER_OPTIONS_ADD_U);
  wire add_v = |(terms & ringvp::MULTIPLIER_OPTIONS_ADD_V);
  wire has_b = !TRANSFORMS || base_multiplies;
  wire [31:0] of_d = 32'(!erases) << d, of_b = 32'(has_b) << b;
  wire [31:0] of_u = 32'(add_u) << u, of_v = 32'(add_v) << v;
  wire [31:0] read_slots = of_d | of_b | of_u | of_v, written_slots = erases ? slots : 32'd1 << w;

  // A serial multiplier reads its operands at different rows, and a bank has one read port.
  wire shares_a_slot = !IS_NTT && !IS_FFT && (
      d == b || add_u && (u == d || u == b) || add_v && (v == d || v == b || add_u && v == u));
  wire is_misplaced = |(read_slots & ~ringvp_design::POLYNOMIAL_MASK) ||
      |(written_slots & ~ringvp_design::WIDE_MASK) || has_b && (w == d || w == b) || shares_a_slot;
  wire [3:0] objection =
      4'(!is_known ? ringvp::ERROR_COMMAND : is_misplaced ? ringvp::ERROR_OPERAND : 0);
  command_status status (
      .is_exclusive(1'b0), .needed(read_slots | written_slots), .launch(1'b0),
      .failure(4'd0), .*);
  assign read_data = register_data | status_data;

  // While it is idle, other blocks' data must not stir its multiplexers.
  wire [31:0] in_use = busy ? ringvp_design::POLYNOMIAL_MASK : 0;
  wire [31:0] d_slot = of_d & in_use, b_slot = of_b & in_use, u_slot = of_u & in_use;
  wire [31:0] v_slot = of_v & in_use, w_slots = written_slots & in_use;

  wire core_clk;
  ringvp_clock_gate gate (.clk, .enable(reset || start || busy), .gated(core_clk));

  if (IS_NTT) begin : ntt
    ntt_multiplier unit (.clk(core_clk), .*);
  end
  if (IS_FFT) begin : fft
    fft_multiplier unit (.clk(core_clk), .*);
  end
  if (!IS_NTT && !IS_FFT) begin : serial
    serial_multiplier unit (.clk(core_clk), .*);
  end
endmodule
