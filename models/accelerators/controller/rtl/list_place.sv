// Finds a place of a command list, and checks that `size` bytes fit there. The top byte of `code` is
// a slot, or 32 plus a buffer, and the rest is an offset.
module list_place (
    input [31:0] code,
    input [31:0] size,
    input is_written,
    input is_aligned,

    input [15:0] buffers,
    input [8*32-1:0] buffer,
    input [8*32-1:0] extent,

    output is_slot,
    output [31:0] address,  // in memory, or in polynomial RAM
    output [31:0] rest,  // the bytes from there to the end
    output is_wrong
);
  wire [7:0] number = code[31:24];
  wire [31:0] offset = 32'(code[23:0]);
  wire [4:0] slot = number[4:0];
  wire [2:0] index = number[2:0];
  wire [7:0] writable = buffers[15:8];

  assign is_slot = number < 32;
  wire is_polynomial = is_slot && ringvp_design::POLYNOMIAL_MASK[slot];
  wire exists = is_slot ? is_polynomial || ringvp_design::BYTE_MASK[slot] :
      number - 8'd32 < buffers[7:0] && (!is_written || writable[index]);
  wire [31:0] bytes = !is_slot ? extent[32*index+:32] :
      is_polynomial ? ringvp_design::POLYNOMIAL_BYTES : 4 * ringvp_design::BYTE_SLOT_WORDS;

  assign address = is_slot ? 32'({slot, offset[10:0]}) : buffer[32*index+:32] + offset;
  assign rest = bytes - offset;
  assign is_wrong = !exists || offset > bytes || size > rest ||
      is_aligned && (address[1:0] != 0 || is_polynomial && size[1:0] != 0);
endmodule
