// Takes what each enabled lane carries to the bank of its word, and gives that bank the word's row.
// Lane l reaches only the words whose index is l modulo LANES, and ignores those bits of `index`.
//
// Word i is in bank i modulo BANKS. With SKEWED, rows of odd parity swap their halves, so that two
// words whose indices differ in one bit are never in one bank, as a butterfly needs. A port with a
// lane for every bank must then keep to one row.
module bank_router #(
    parameter int DEPTH = 256,
    parameter int BANKS = 2,
    parameter bit SKEWED = 0,
    parameter int LANES = 1,
    parameter int CARRIED_BITS = 1,
    localparam int INDEX_BITS = $clog2(DEPTH),
    localparam int ROW_BITS = DEPTH > BANKS ? INDEX_BITS - $clog2(BANKS) : 1,
    localparam int ROUTED_BITS = CARRIED_BITS + ROW_BITS
) (
    input [LANES-1:0] enable,
    input [LANES*INDEX_BITS-1:0] index,
    input [LANES*CARRIED_BITS-1:0] carried,
    output [LANES*INDEX_BITS-1:0] banks,  // of each lane
    output [BANKS*ROUTED_BITS-1:0] routed  // for each bank: what is carried, above the row
);
  // A lane and a bank meet only if they are equal modulo this.
  localparam int STRIDE = SKEWED && LANES == BANKS ? BANKS / 2 : LANES;

  wire [LANES*ROUTED_BITS-1:0] sent;
  for (genvar l = 0; l < LANES; l++) begin : lane
    wire [INDEX_BITS-1:0] word =
        index[l*INDEX_BITS+:INDEX_BITS] & ~(INDEX_BITS'(LANES - 1)) | INDEX_BITS'(l);
    wire [ROW_BITS-1:0] row = ROW_BITS'(word >> $clog2(BANKS));
    wire [INDEX_BITS-1:0] skew = SKEWED && ^row ? INDEX_BITS'(BANKS / 2) : '0;
    assign banks[l*INDEX_BITS+:INDEX_BITS] = word & INDEX_BITS'(BANKS - 1) ^ skew;
    assign sent[l*ROUTED_BITS+:ROUTED_BITS] = {carried[l*CARRIED_BITS+:CARRIED_BITS], row};
  end

  for (genvar b = 0; b < BANKS; b++) begin : bank
    logic [ROUTED_BITS-1:0] received;
    always @* begin
      received = '0;
      for (int l = b % STRIDE; l < LANES; l += STRIDE)
        if (enable[l] && banks[l*INDEX_BITS+:INDEX_BITS] == INDEX_BITS'(b))
          received = received | sent[l*ROUTED_BITS+:ROUTED_BITS];
    end
    assign routed[b*ROUTED_BITS+:ROUTED_BITS] = received;
  end
endmodule
