// The Keccak block: its registers around `keccak_core`. The sampler may borrow the state, and then
// reads its lanes and asks for permutations past the bus.
module keccak_block (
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

    input sponge_lent,
    input sponge_permute,
    output [21*64-1:0] sponge_lanes
);
  localparam [2:0] IDLE = 0, CLEAR = 1, ABSORB = 2, PERMUTE = 3, REPLACE = 4;

  wire [31:0] register_data, status_data, state, unused_claims;
  wire at_absorb, at_state, start, core_last;
  wire [5:0] absorb_index, state_index;
  keccak_registers registers (.*);

  wire [7:0] command;
  wire [7:0] code = write_data[7:0];
  wire is_exclusive = at_absorb || at_state;
  wire is_known = code == ringvp::KECCAK_COMMAND_CLEAR || code == ringvp::KECCAK_COMMAND_PERMUTE;
  wire [3:0] objection = 4'(!is_known && !is_exclusive ? ringvp::ERROR_COMMAND :
                            sponge_lent ? ringvp::ERROR_BUSY : 0);
  command_status status (
      .is_operand(1'b0), .needed(32'd0), .claimed(32'd0), .claims(unused_claims),
      .launch(sponge_permute), .failure(4'd0), .*);
  assign read_data = register_data | status_data;

  // Changing a word is no command, and takes only the cycle of its write.
  wire changes = write && is_exclusive && !busy && !sponge_lent;
  wire clears = command == ringvp::KECCAK_COMMAND_CLEAR && !sponge_lent;
  wire [2:0] action =
      busy ? (clears ? CLEAR : PERMUTE) : !changes ? IDLE : at_absorb ? ABSORB : REPLACE;
  assign last = busy && core_last;

  wire core_clk;
  wire unused = start;
  ringvp_clock_gate gate (.clk, .enable(reset || action != IDLE), .gated(core_clk));
  keccak_core #(ringvp_design::KECCAK_ROUNDS) core (
      .clk(core_clk), .reset, .command(action), .word(at_absorb ? absorb_index : state_index),
      .value(write_data), .last(core_last), .squeezed(state), .lanes(sponge_lanes));
endmodule
