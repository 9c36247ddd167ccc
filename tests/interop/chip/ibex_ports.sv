// Ibex behind plain ports, which also show the instruction that it completes. It is built once, as
// a library, for all designs.
module ibex_ports (
    input clk,
    input reset_n,
    input external_interrupt,
    input timer_interrupt,

    output fetch,
    output [31:0] fetch_address,
    input fetch_granted,
    input fetched,
    input [31:0] instruction,

    output access,
    output write,
    output [3:0] enables,
    output [31:0] address,
    output [31:0] write_data,
    input access_granted,
    input accessed,
    input fault,
    input [31:0] read_data,

    output completes,
    output [31:0] completed,
    output [31:0] first_operand
);
  // Ibex starts at boot_addr_i + 0x80.
  ibex_top core (
      .clk_i(clk), .rst_ni(reset_n), .scan_rst_ni(1'b1), .boot_addr_i(32'h7fff_ff00),
      .fetch_enable_i(ibex_pkg::IbexMuBiOn), .irq_external_i(external_interrupt),
      .irq_timer_i(timer_interrupt), .instr_req_o(fetch), .instr_gnt_i(fetch_granted),
      .instr_rvalid_i(fetched), .instr_addr_o(fetch_address), .instr_rdata_i(instruction),
      .data_req_o(access), .data_gnt_i(access_granted), .data_rvalid_i(accessed), .data_we_o(write),
      .data_be_o(enables), .data_addr_o(address), .data_wdata_o(write_data),
      .data_rdata_i(read_data), .data_err_i(fault));

  assign completes = core.u_ibex_core.instr_id_done;
  assign completed = core.u_ibex_core.instr_rdata_id;
  assign first_operand = core.u_ibex_core.rf_rdata_a;
endmodule
