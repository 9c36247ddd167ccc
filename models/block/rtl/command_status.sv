// The four registers that every block has: command, status, error and interrupt_enable.
//
// The operand registers have no shadow copies. Instead a write to one `waits` while the block is
// busy, and so does a command whose slots another block is using.
module command_status (
    input clk,
    input reset,

    input write,
    input [11:0] offset,
    input [7:0] code,  // the low byte of what is written
    output [31:0] status_data,
    output waits,
    output [3:0] refusal,  // the error bits that this write sets

    input is_operand,  // `offset` is that of an operand register
    input is_exclusive,  // a write there is refused as a command is
    input [31:0] needed,  // the slots that `code` needs
    input [31:0] claimed,  // those that any block is using
    input [3:0] objection,  // why `code` cannot start, as error bits
    input launch,  // the block starts by itself
    input last,  // this is the operation's last cycle
    input [3:0] failure,  // the error bits with which it ends

    output start,  // `code` is accepted, and the next cycle is its first
    output logic busy,
    output logic [7:0] command,
    output logic [31:0] claims,  // the slots that it is using
    output logic [3:0] errors,
    output interrupt
);
  logic done, enabled;

  wire commands = write && offset == ringvp::COMMAND;
  assign waits = busy ? write && is_operand : commands && |(needed & claimed);
  wire attempts = !waits && (commands || write && is_exclusive);
  assign refusal = !attempts ? '0 : busy ? 4'(ringvp::ERROR_BUSY) : objection;
  assign start = commands && !waits && !busy && objection == 0;

  wire [3:0] cleared = write && offset == ringvp::ERROR ? code[3:0] : '0;
  wire acknowledges = write && offset == ringvp::STATUS && |(32'(code) & ringvp::STATUS_DONE);

  wire status_clk;
  ringvp_clock_gate gate (.clk, .enable(reset || write || launch || last), .gated(status_clk));

  always_ff @(posedge status_clk)
    if (reset) {busy, done, enabled, errors, command, claims} <= 0;
    else begin
      busy <= start || launch || busy && !last;
      done <= !(start || launch || acknowledges) && (done || last || !busy && refusal != 0);
      errors <= (errors | (last ? failure : '0)) & ~cleared | refusal;
      if (write && offset == ringvp::INTERRUPT_ENABLE) enabled <= code[0];
      if (start) command <= code;
      if (start || last) claims <= start ? needed & (ringvp_design::POLYNOMIAL_MASK | ringvp_design::BYTE_MASK) : 0;
    end

  assign interrupt = done && enabled;
  assign status_data =
      offset == ringvp::STATUS ? 32'({errors != 0, done, busy}) :
      offset == ringvp::ERROR ? 32'(errors) :
      offset == ringvp::INTERRUPT_ENABLE ? 32'(enabled) : 0;
endmodule
