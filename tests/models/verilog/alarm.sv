// A peripheral whose every cycle can be predicted.
//
//   0x00   Counts down from what is written, and interrupts at 0. A write lowers the interrupt.
//   0x04   The clock's edges since the reset.
//   0x08   A word with byte strobes. Its low four bits are the wait states of each access to it.
//   0x0c   Counts its own reads.
//   0x10   Answers with an error.
//   0x14   Never answers.
module alarm (
    input s_pclk,
    input s_presetn,
    input s_psel,
    input s_penable,
    input s_pwrite,
    input [15:0] s_paddr,
    input [31:0] s_pwdata,
    input [3:0] s_pstrb,
    output [31:0] s_prdata,
    output s_pready,
    output s_pslverr,
    output logic IRQ,
    output busy
);
  logic [31:0] left, edges, word, reads;
  logic [3:0] waited;
  wire ends = s_psel && s_penable && s_pready;
  assign busy = left != 0;
  assign s_pready = s_paddr == 8 ? waited == word[3:0] : s_paddr != 20;
  assign s_pslverr = s_paddr == 16;
  assign s_prdata = s_paddr == 0 ? left : s_paddr == 4 ? edges : s_paddr == 8 ? word : reads;

  always_ff @(posedge s_pclk or negedge s_presetn)
    if (!s_presetn) {left, edges, word, reads, waited, IRQ} <= 0;
    else begin
      edges  <= edges + 1;
      waited <= s_penable && !s_pready ? waited + 1 : 0;
      if (busy) left <= left - 1;
      if (left == 1) begin
        IRQ <= 1;
        $display("rings");
      end
      if (ends && !s_pwrite && s_paddr == 12) reads <= reads + 1;
      if (ends && s_pwrite && s_paddr == 0) {left, IRQ} <= {s_pwdata, 1'b0};
      for (int i = 0; i < 4; i++)
        if (ends && s_pwrite && s_paddr == 8 && s_pstrb[i]) word[8*i+:8] <= s_pwdata[8*i+:8];
    end
endmodule
