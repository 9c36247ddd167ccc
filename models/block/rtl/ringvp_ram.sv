// Every memory is one of these. Replace its body with a macro, or let a tool infer a block RAM.
//
// `read_data` comes in the cycle after `read`, and stays until the next read. A word has PARTS
// equal parts, each with a bit of `write`. No word is read in the cycle in which it is written.
module ringvp_ram #(
    parameter int WORDS = 128,
    parameter int BITS = 13,
    parameter int PARTS = 1,
    // verilator lint_off UNUSEDPARAM
    parameter bit TWO_PORTS = 1,  // Without it no cycle has both a read and a write.
    // verilator lint_on UNUSEDPARAM
    localparam int ADDRESS_BITS = $clog2(WORDS)
) (
    input clk,
    input read,
    input [ADDRESS_BITS-1:0] read_address,
    output logic [BITS-1:0] read_data,
    input [PARTS-1:0] write,
    input [ADDRESS_BITS-1:0] write_address,
    input [BITS-1:0] write_data
);
  localparam int PART = BITS / PARTS;

  logic [BITS-1:0] words[WORDS];

  always_ff @(posedge clk) begin
    if (read) read_data <= words[read_address];
    for (int i = 0; i < PARTS; i++)
      if (write[i]) words[write_address][i*PART+:PART] <= write_data[i*PART+:PART];
  end
endmodule
