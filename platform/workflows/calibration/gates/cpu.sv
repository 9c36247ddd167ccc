// Ibex as the chip has it: without debug, and with two memory ports.
module cpu #(parameter bit BITMANIP = 0, SINGLE_CYCLE = 0) (
    input clk, reset_n, software_interrupt, timer_interrupt, external_interrupt,
    output fetch, output [31:0] fetch_address,
    input fetched, input [31:0] instruction,
    output access, write, output [3:0] enables, output [31:0] address, write_data,
    input accessed, fault, input [31:0] read_data
);
  // Ibex starts 0x80 bytes past its boot address.
  ibex_top #(
      .RV32B(BITMANIP ? ibex_pkg::RV32BBalanced : ibex_pkg::RV32BNone),
      .RV32M(SINGLE_CYCLE ? ibex_pkg::RV32MSingleCycle : ibex_pkg::RV32MFast)
  ) core (
      .clk_i(clk), .rst_ni(reset_n), .scan_rst_ni(1'b1), .test_en_i(1'b0), .ram_cfg_i('0),
      .hart_id_i('0), .boot_addr_i(32'h8000_0000), .fetch_enable_i(ibex_pkg::IbexMuBiOn),
      .irq_software_i(software_interrupt), .irq_timer_i(timer_interrupt),
      .irq_external_i(external_interrupt), .irq_fast_i('0), .irq_nm_i(1'b0), .debug_req_i(1'b0),
      .scramble_key_valid_i(1'b0), .scramble_key_i('0), .scramble_nonce_i('0),
      .instr_req_o(fetch), .instr_gnt_i(1'b1), .instr_rvalid_i(fetched),
      .instr_addr_o(fetch_address), .instr_rdata_i(instruction), .instr_rdata_intg_i('0),
      .instr_err_i(1'b0),
      .data_req_o(access), .data_gnt_i(1'b1), .data_rvalid_i(accessed), .data_we_o(write),
      .data_be_o(enables), .data_addr_o(address), .data_wdata_o(write_data),
      .data_rdata_i(read_data), .data_rdata_intg_i('0), .data_err_i(fault));
endmodule

module prim_clock_gating (input clk_i, en_i, test_en_i, output clk_o);
  clock_gate gate (.clock(clk_i), .enable(en_i), .gated(clk_o));
endmodule

// The library's own cell takes this one's place after synthesis.
(* blackbox *) module clock_gate(input clock, enable, output gated); endmodule
