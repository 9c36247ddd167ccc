// The register writes by which a step starts the sampler, the multiplier or the packer, one for each
// value of `turn`. The last is the command.
module step_orders (
    input [7:0] action,
    input [7:0] command,
    input [15:0] size,
    input [31:0] first,
    input [31:0] second,
    input [7:0] rate,
    input [2:0] turn,
    output [2:0] block,
    output logic [11:0] offset,
    output logic [31:0] value
);
  wire samples = action == ringvp::LIST_ACTION_SAMPLE, packs = action == ringvp::LIST_ACTION_PACK;
  wire erases = command == ringvp::MULTIPLIER_COMMAND_ERASE;
  assign block = 3'(samples ? ringvp::SAMPLER_INDEX : packs ? ringvp::PACKER_INDEX : ringvp::MULTIPLIER_INDEX);
  wire [31:0] field = 32'(first[8*turn[1:0]+:8]);

  always @* begin
    {offset, value} = {ringvp::COMMAND, 32'(command)};
    if (samples) begin
      if (turn == 0) {offset, value} = {ringvp::SAMPLER_TARGET, first};
      if (turn == 1) {offset, value} = {ringvp::SAMPLER_ARGUMENT, 32'(size)};
      if (turn == 2) {offset, value} = {ringvp::SAMPLER_RATE, 32'(rate)};
    end else if (packs) begin
      if (turn == 0) {offset, value} = {ringvp::PACKER_W, field};
      if (turn == 1) {offset, value} = {ringvp::PACKER_D, field};
      if (turn == 2) {offset, value} = {ringvp::PACKER_B, field};
      if (turn == 3) {offset, value} = {ringvp::PACKER_FORMAT, field};
      if (turn == 4) {offset, value} = {ringvp::PACKER_BITS, 32'(size)};
      if (turn == 5) {offset, value} = {ringvp::PACKER_LIMIT, second};
    end else if (erases) begin
      if (turn == 0) {offset, value} = {ringvp::MULTIPLIER_SLOTS, first};
    end else begin
      if (turn == 0) {offset, value} = {ringvp::MULTIPLIER_W, field};
      if (turn == 1) {offset, value} = {ringvp::MULTIPLIER_D, field};
      if (turn == 2) {offset, value} = {ringvp::MULTIPLIER_B, field};
      if (turn == 3) {offset, value} = {ringvp::MULTIPLIER_U, field};
      if (turn == 4) {offset, value} = {ringvp::MULTIPLIER_V, second};
      if (turn == 5) {offset, value} = {ringvp::MULTIPLIER_OPTIONS, 32'(size)};
    end
  end
endmodule
