// A port that reads a `banked_ram`, with lanes as in `bank_router`.
//
//   select     The slot that is read in this cycle, one bit each.
//   answering  The slot that `data` comes from. With none, `data` is 0.
//   data       Comes in the cycle after `enable`, and stays until the bank is read again.
module bank_reader #(
    parameter int SLOTS = 2,
    parameter int DEPTH = 256,
    parameter int BITS = 13,
    parameter int PARTS = 1,
    parameter int BANKS = 2,
    parameter bit SKEWED = 0,
    parameter int LANES = 1,
    localparam int INDEX_BITS = $clog2(DEPTH),
    localparam int ROW_BITS = DEPTH > BANKS ? INDEX_BITS - $clog2(BANKS) : 1,
    localparam int REQUEST_BITS = BITS + PARTS + 1 + 2 * ROW_BITS
) (
    input clk,
    input reset,
    input [SLOTS-1:0] select,
    input [SLOTS-1:0] answering,
    input [LANES-1:0] enable,
    input [LANES*INDEX_BITS-1:0] index,
    output [LANES*BITS-1:0] data,
    output [SLOTS*BANKS*REQUEST_BITS-1:0] requests,
    input [SLOTS*BANKS*BITS-1:0] words
);
  localparam int STRIDE = SKEWED && LANES == BANKS ? BANKS / 2 : LANES;
  localparam int CHOICES = BANKS / STRIDE;

  wire [LANES*INDEX_BITS-1:0] banks;
  wire [BANKS*(1+ROW_BITS)-1:0] routed;
  bank_router #(DEPTH, BANKS, SKEWED, LANES, 1) router (.carried({LANES{1'b1}}), .*);

  wire [BANKS*REQUEST_BITS-1:0] asked;
  for (genvar b = 0; b < BANKS; b++) begin : bank
    assign asked[b*REQUEST_BITS+:REQUEST_BITS] = REQUEST_BITS'(routed[b*(1+ROW_BITS)+:1+ROW_BITS]);
  end
  for (genvar s = 0; s < SLOTS; s++) begin : slot
    assign requests[s*BANKS*REQUEST_BITS+:BANKS*REQUEST_BITS] = select[s] ? asked : 0;
  end

  logic [BANKS*BITS-1:0] answers;
  always @* begin
    answers = 0;
    for (int s = 0; s < SLOTS; s++)
      answers = answers | (answering[s] ? words[s*BANKS*BITS+:BANKS*BITS] : 0);
  end

  if (CHOICES == 1) begin : fixed
    wire unused = &{clk, reset, banks};
    assign data = answers;
  end else begin : chosen
    localparam int CHOICE_BITS = $clog2(CHOICES);
    for (genvar l = 0; l < LANES; l++) begin : lane
      logic [CHOICE_BITS-1:0] choice;
      always_ff @(posedge clk)
        if (reset) choice <= 0;
        else if (enable[l]) choice <= CHOICE_BITS'(banks[l*INDEX_BITS+:INDEX_BITS] >> $clog2(STRIDE));

      wire [BITS-1:0] offered[CHOICES];
      for (genvar i = 0; i < CHOICES; i++) begin : offer
        assign offered[i] = answers[(i*STRIDE+l%STRIDE)*BITS+:BITS];
      end
      assign data[l*BITS+:BITS] = offered[choice];
    end
  end
endmodule
