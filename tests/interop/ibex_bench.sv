// Ibex with RAM, flash, the UART's data register, msip and the finisher. An access to 0x5000_0000
// faults. A port takes a request when it is free, and answers after one cycle and its wait states.
// Where fetches and data share a port, data comes first.
module ibex_bench #(parameter int WITH_OPTIONS = 0);
  logic clk = 0, rst_n = 1;
  always #1 clk = !clk;

  // Flash is the lower half, and RAM the upper.
  logic [7:0] memory[1 << 21];
  int ram_waits, flash_waits, ram_ports;
  logic [31:0] entry;
  initial begin
    string path;
    void'($value$plusargs("image=%s", path));
    void'($value$plusargs("entry=%h", entry));
    if (!$value$plusargs("ram.wait_states=%d", ram_waits)) ram_waits = 0;
    if (!$value$plusargs("flash.wait_states=%d", flash_waits)) flash_waits = 0;
    if (!$value$plusargs("ram.ports=%d", ram_ports)) ram_ports = 2;
    $readmemh(path, memory);
    #2 rst_n = 0;
    #4 rst_n = 1;
    #60_000_000 $fatal(1, "the program did not finish");
  end

  function automatic logic [20:0] place(logic [31:0] address, logic [1:0] lane);
    return {address[31], address[19:2], lane};
  endfunction
  function automatic logic [31:0] word_at(logic [31:0] address);
    // Ibex starts at boot_addr_i + 0x80, where there are `lui t0, entry` and `jr t0`.
    if (address[31:28] == 7) return address[2] ? 32'h00028067 : entry | 32'h2b7;
    return {memory[place(address, 3)], memory[place(address, 2)],
            memory[place(address, 1)], memory[place(address, 0)]};
  endfunction
  function automatic int waits_of(logic [31:0] address);
    return address[31] ? ram_waits : address[31:28] == 2 ? flash_waits : 0;
  endfunction
  function automatic logic share_a_port(logic [31:0] a, logic [31:0] b);
    return a[31:28] == b[31:28] && (a[31:28] == 2 || ram_ports == 1);
  endfunction

  logic fetch, fetch_granted, access, access_granted, write, fault, msip = 0;
  logic [3:0] enables;
  logic [31:0] fetch_address, last_fetch, instruction, address, last_access, write_data, read_data;
  int fetch_left = 0, access_left = 0, flash_reads = 0;
  assign access_granted = access && rst_n && access_left <= 1 &&
                          (fetch_left <= 1 || !share_a_port(address, last_fetch));
  assign fetch_granted = fetch && rst_n && fetch_left <= 1 &&
                         (access_left <= 1 || !share_a_port(fetch_address, last_access)) &&
                         !(access_granted && share_a_port(fetch_address, address));

  always_ff @(posedge clk) begin
    if (fetch_left != 0) fetch_left <= fetch_left - 1;
    if (access_left != 0) access_left <= access_left - 1;
    flash_reads <= flash_reads + int'(fetch_granted && fetch_address[31:28] == 2) +
                   int'(access_granted && address[31:28] == 2);
    if (fetch_granted) begin
      fetch_left <= 1 + waits_of(fetch_address);
      last_fetch <= fetch_address;
      instruction <= word_at(fetch_address);
    end
    if (access_granted) begin
      access_left <= 1 + waits_of(address);
      last_access <= address;
      fault <= address == 32'h5000_0000;
      read_data <= word_at(address);
    end
    if (access_granted && write) begin
      for (int i = 0; i < 4; ++i) begin
        if (address[31] && enables[i]) memory[place(address, 2'(i))] <= write_data[8*i+:8];
      end
      if (address == 32'h1000_0000) $display("uart %02x", write_data[7:0]);
      if (address == 32'h0200_0000) msip <= write_data[0];
      if (address == 32'h0010_0000) begin
        $display("flash_reads %0d", flash_reads);
        $finish;
      end
    end
  end

  ibex_top #(
      .RV32B(WITH_OPTIONS ? ibex_pkg::RV32BBalanced : ibex_pkg::RV32BNone),
      .RV32M(WITH_OPTIONS ? ibex_pkg::RV32MSingleCycle : ibex_pkg::RV32MFast)
  ) core (
      .clk_i(clk), .rst_ni(rst_n), .scan_rst_ni(1'b1), .boot_addr_i(32'h7fff_ff00),
      .fetch_enable_i(ibex_pkg::IbexMuBiOn), .irq_software_i(msip),
      .instr_req_o(fetch), .instr_gnt_i(fetch_granted), .instr_rvalid_i(fetch_left == 1),
      .instr_addr_o(fetch_address), .instr_rdata_i(instruction),
      .data_req_o(access), .data_gnt_i(access_granted), .data_rvalid_i(access_left == 1),
      .data_we_o(write), .data_be_o(enables), .data_addr_o(address), .data_wdata_o(write_data),
      .data_rdata_i(read_data), .data_err_i(fault && access_left == 1));
endmodule
