// Finds the places of a step of a command list, and says why the step cannot be taken, as error bits.
module step_decoder (
    input [7:0] action,
    input [7:0] command,
    input [15:0] size,
    input [31:0] first,
    input [31:0] second,

    input [15:0] buffers,
    input [8*32-1:0] buffer,
    input [8*32-1:0] extent,
    input is_absorbing,
    input is_squeezing,
    input has_squeezed,

    output from_is_slot,
    output [31:0] from_address,
    output to_is_slot,
    output [31:0] to_address,
    output [31:0] bytes,
    output is_fed,  // the sampler takes Keccak's output
    output logic [3:0] objection
);
  localparam [3:0] COMMAND = 4'(ringvp::ERROR_COMMAND), OPERAND = 4'(ringvp::ERROR_OPERAND);

  wire from_is_wrong, to_is_wrong;
  wire [31:0] rest, unused_rest;
  wire squeezes = action == ringvp::LIST_ACTION_SQUEEZE;
  assign bytes = &size && !squeezes ? rest : 32'(size);
  list_place from (
      .code(second), .size(bytes), .is_written(1'b0), .is_aligned(action == ringvp::LIST_ACTION_COPY),
      .is_slot(from_is_slot), .address(from_address), .is_wrong(from_is_wrong), .*);
  list_place to (
      .code(first), .size(bytes), .is_written(1'b1), .is_aligned(1'b1), .is_slot(to_is_slot),
      .address(to_address), .rest(unused_rest), .is_wrong(to_is_wrong), .*);

  assign is_fed = command >= ringvp::SAMPLER_COMMAND_SPONGE_UNIFORM;
  wire are_slots = {first[23:21], first[15:13], first[7:5]} == 0;
  wire is_a_block = command != 0 && command < 8'(ringvp::BLOCKS) && ringvp_design::CONFIG_BLOCKS[command[4:0]];

  always @*
    case (action)
      ringvp::LIST_ACTION_COPY:
        objection = from_is_wrong || to_is_wrong || from_is_slot && first[31:24] == second[31:24] ? OPERAND : '0;
      ringvp::LIST_ACTION_ABSORB:
        objection = size != 0 && from_is_wrong ? OPERAND :
                    command == 0 ? (is_absorbing ? '0 : COMMAND) :
                    !ringvp_design::HAS_KECCAK ? COMMAND : command[2:0] != 0 || command > 168 ? OPERAND : '0;
      ringvp::LIST_ACTION_SQUEEZE:
        objection = to_is_wrong || size[1:0] != 0 ? OPERAND : is_squeezing ? '0 : COMMAND;
      ringvp::LIST_ACTION_SAMPLE:
        objection = !ringvp_design::HAS_SAMPLER || is_fed && (!is_squeezing || has_squeezed) ? COMMAND :
                    first >= 32 || size >= 256 ? OPERAND : '0;
      ringvp::LIST_ACTION_MULTIPLY:
        objection = command == ringvp::MULTIPLIER_COMMAND_ERASE ||
                    are_slots && first[31:29] == 0 && second < 32 && size < 8 ? '0 : OPERAND;
      ringvp::LIST_ACTION_PACK: objection = are_slots && size < 256 ? '0 : OPERAND;
      ringvp::LIST_ACTION_SKIP_IF_FAILED: objection = '0;
      ringvp::LIST_ACTION_SET: objection = !is_a_block ? COMMAND : size[1:0] != 0 || size >= 4096 ? OPERAND : '0;
      default: objection = COMMAND;
    endcase
endmodule
