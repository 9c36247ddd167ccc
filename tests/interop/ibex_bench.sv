// Ibex with memory that has no wait states, the UART's data register, msip and the finisher. An
// access to 0x5000_0000 faults.
module ibex_bench;
  logic clk = 0, rst_n = 1;
  always #1 clk = !clk;

  logic [7:0] ram[1 << 20];
  initial begin
    string path;
    void'($value$plusargs("image=%s", path));
    $readmemh(path, ram);
    #2 rst_n = 0;
    #4 rst_n = 1;
    #20_000_000 $fatal(1, "the program did not finish");
  end

  function automatic logic [31:0] word_at(logic [31:0] address);
    return {ram[{address[19:2], 2'd3}], ram[{address[19:2], 2'd2}],
            ram[{address[19:2], 2'd1}], ram[{address[19:2], 2'd0}]};
  endfunction

  logic fetch, fetched, access, accessed, write, fault, msip = 0;
  logic [3:0] enables;
  logic [31:0] fetch_address, instruction, address, write_data, read_data;
  always_ff @(posedge clk) begin
    fetched <= fetch && rst_n;
    accessed <= access && rst_n;
    // Ibex starts at boot_addr_i + 0x80, from where this jumps to the bottom of RAM.
    instruction <= fetch_address[31] ? word_at(fetch_address) : 32'h0800006f;
    fault <= access && address == 32'h5000_0000;
    read_data <= word_at(address);
    if (access && write && rst_n) begin
      for (int i = 0; i < 4; ++i) begin
        if (address[31] && enables[i]) ram[{address[19:2], 2'(i)}] <= write_data[8*i+:8];
      end
      if (address == 32'h1000_0000) $display("uart %02x", write_data[7:0]);
      if (address == 32'h0200_0000) msip <= write_data[0];
      if (address == 32'h0010_0000) $finish;
    end
  end

  ibex_top core (
      .clk_i(clk), .rst_ni(rst_n), .scan_rst_ni(1'b1), .boot_addr_i(32'h7fff_ff00),
      .fetch_enable_i(ibex_pkg::IbexMuBiOn), .irq_software_i(msip),
      .instr_req_o(fetch), .instr_gnt_i(fetch), .instr_rvalid_i(fetched),
      .instr_addr_o(fetch_address), .instr_rdata_i(instruction),
      .data_req_o(access), .data_gnt_i(access), .data_rvalid_i(accessed), .data_we_o(write),
      .data_be_o(enables), .data_addr_o(address), .data_wdata_o(write_data),
      .data_rdata_i(read_data), .data_err_i(fault));
endmodule
