// Says which slots a command of the packer uses, and whether its operands suit it.
module packer_checks (
    input [7:0] operation,
    input [4:0] d,
    input [4:0] b,
    input [4:0] w,
    input [7:0] format,
    input [7:0] bits,
    input [31:0] limit,
    output [31:0] of_d,
    output [31:0] of_b,
    output [31:0] of_w,
    output [3:0] objection
);
  localparam int Q = ringvp_design::Q, BITS = ringvp_design::BITS;
  localparam [1:0] NOTHING = 0, POLYNOMIAL = 1, BYTES = 2;

  wire is_residue = limit != 0 && limit < Q;
  wire is_count = limit != 0 && limit <= ringvp_design::BYTE_SLOT_WORDS;
  wire is_high_part = bits == 4 || bits == 6;
  wire may_be_whole = format <= ringvp::PACKER_FORMAT_EXACT;
  wire is_field = format <= ringvp::PACKER_FORMAT_LOW &&
      (format != ringvp::PACKER_FORMAT_SCALED || BITS <= 16) &&
      (format != ringvp::PACKER_FORMAT_OFFSET || limit < Q) &&
      bits != 0 && bits < 8'(BITS) + 8'(may_be_whole);

  // These are what D, B and W hold, and whether the numbers fit.
  logic [6:0] needs;
  always @*
    case (operation)
      ringvp::PACKER_COMMAND_UNPACK: needs = {BYTES, NOTHING, POLYNOMIAL, is_field};
      ringvp::PACKER_COMMAND_PACK: needs = {POLYNOMIAL, NOTHING, BYTES, is_field};
      ringvp::PACKER_COMMAND_CHECK: needs = {POLYNOMIAL, NOTHING, NOTHING, is_residue};
      ringvp::PACKER_COMMAND_COMPARE: needs = {BYTES, BYTES, NOTHING, is_count};
      ringvp::PACKER_COMMAND_SELECT: needs = {BYTES, BYTES, BYTES, is_count};
      ringvp::PACKER_COMMAND_START_HINTS: needs = {NOTHING, NOTHING, NOTHING, limit != 0 && limit < 128};
      ringvp::PACKER_COMMAND_DECOMPOSE: needs = {POLYNOMIAL, NOTHING, POLYNOMIAL, is_high_part};
      ringvp::PACKER_COMMAND_MAKE_HINTS: needs = {POLYNOMIAL, POLYNOMIAL, BYTES, is_high_part && is_residue};
      ringvp::PACKER_COMMAND_USE_HINTS: needs = {POLYNOMIAL, BYTES, POLYNOMIAL, is_high_part};
      ringvp::PACKER_COMMAND_PAD_HINTS: needs = {NOTHING, NOTHING, BYTES, 1'b1};
      ringvp::PACKER_COMMAND_CHECK_PADDING: needs = {NOTHING, BYTES, NOTHING, 1'b1};
      default: needs = {NOTHING, NOTHING, NOTHING, 1'b1};
    endcase
  wire [1:0] in_d = needs[6:5], in_b = needs[4:3], in_w = needs[2:1];

  function automatic fits(input [4:0] slot, input [1:0] content, input [31:0] polynomials);
    fits = content == NOTHING || (content == BYTES ? ringvp_design::BYTE_MASK[slot] : polynomials[slot]);
  endfunction
  wire are_placed = fits(d, in_d, ringvp_design::POLYNOMIAL_MASK) &&
      fits(b, in_b, ringvp_design::POLYNOMIAL_MASK) && fits(w, in_w, ringvp_design::WIDE_MASK);
  wire share_a_slot = in_b != NOTHING && in_d == in_b && (d == b || in_w == in_b && (w == d || w == b));
  wire is_known = operation != 0 && operation <=
      (ringvp_design::SIGNS ? ringvp::PACKER_COMMAND_CHECK_PADDING : ringvp::PACKER_COMMAND_ERASE);

  assign of_d = 32'(in_d != NOTHING) << d;
  assign of_b = 32'(in_b != NOTHING) << b;
  assign of_w = operation == ringvp::PACKER_COMMAND_ERASE ?
      ringvp_design::BYTE_MASK : 32'(in_w != NOTHING) << w;
  assign objection = 4'(!is_known ? ringvp::ERROR_COMMAND :
                        are_placed && !share_a_slot && needs[0] ? 0 : ringvp::ERROR_OPERAND);
endmodule
