// Generated from the .rdl files by generate.py. Do not edit.
module keccak_registers (
    input [11:0] offset,
    output [31:0] register_data,
    output [5:0] absorb_index,
    output at_absorb,
    output [5:0] state_index,
    output at_state,
    input [31:0] state
);

  wire at_identity = offset == ringvp::KECCAK_IDENTITY;

  assign at_absorb = offset >= ringvp::KECCAK_ABSORB && offset < ringvp::KECCAK_ABSORB + 200;
  assign absorb_index = 6'((offset - ringvp::KECCAK_ABSORB) >> 2);

  assign at_state = offset >= ringvp::KECCAK_STATE && offset < ringvp::KECCAK_STATE + 200;
  assign state_index = 6'((offset - ringvp::KECCAK_STATE) >> 2);

  assign register_data =
      (at_identity ? 32'(32'h4b430001) : 0) |
      (at_state ? 32'(state) : 0);
endmodule
