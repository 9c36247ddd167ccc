// Makes a sponge (FIPS 202) of the Keccak block. Each of its five requests is one access to Keccak's
// registers, and is held until `served`. Keccak takes every access at once. A full block is
// permuted before anything else happens.
module sponge_driver (
    input clk,
    input reset,
    input forget,  // a list has ended
    input hand_over,  // the sampler takes the output
    input keccak_busy,
    input sampler_busy,

    input clears,
    input [4:0] new_rate,  // in lanes of 64 bits
    input absorbs,
    input [31:0] piece,
    input [2:0] piece_bytes,
    input ends_message,  // with the suffix in `piece`
    input pads,
    input squeezes,
    output served,
    output logic must_permute,

    output logic [4:0] rate,
    output logic is_absorbing,
    output logic is_squeezing,
    output has_squeezed,

    output order,
    output order_writes,
    output [11:0] offset,
    output [31:0] value
);
  logic [5:0] position;  // in words
  logic [1:0] filled;  // bytes of that word
  logic [23:0] carry;  // what the last piece left for it
  logic is_handed_over;

  wire [5:0] words = {rate, 1'b0};
  wire permutes = must_permute || squeezes && position == words;
  assign order = !keccak_busy && (
      permutes || absorbs || ends_message || pads || squeezes || clears && !(is_handed_over && sampler_busy));
  assign order_writes = permutes || !squeezes;
  assign served = order && !permutes;
  assign has_squeezed = position != 0;

  wire [55:0] placed = 56'(piece) << 8 * filled | 56'(carry);
  wire [2:0] total = piece_bytes + 3'(filled);
  wire [5:0] word = pads ? words - 1 : position;
  assign offset = permutes || clears ? ringvp::COMMAND :
      (squeezes ? ringvp::KECCAK_STATE : ringvp::KECCAK_ABSORB) + 12'({word, 2'b00});
  assign value = permutes ? 32'(ringvp::KECCAK_COMMAND_PERMUTE) : clears ? 32'(ringvp::KECCAK_COMMAND_CLEAR) :
      pads ? 32'h8000_0000 : placed[31:0];

  always_ff @(posedge clk)
    if (reset) {position, filled, carry, is_handed_over, must_permute, rate, is_absorbing, is_squeezing} <= 0;
    else if (forget) {carry, is_absorbing, is_squeezing} <= 0;
    else if (hand_over) {is_handed_over, is_squeezing} <= 2'b10;
    else if (order) begin
      if (permutes) {position, must_permute} <= 0;
      else if (clears) begin
        {position, filled, carry, is_handed_over, is_squeezing} <= 0;
        {rate, is_absorbing} <= {new_rate, 1'b1};
      end else if (pads) {carry, is_absorbing, is_squeezing, must_permute} <= 27'b011;
      else if (squeezes) position <= position + 1;
      else if (absorbs) begin
        {position, filled, carry} <= {position + 6'(total[2]), total[1:0], placed[55:32]};
        must_permute <= total[2] && position + 1 == words;
      end
    end
endmodule
