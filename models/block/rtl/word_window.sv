// Gives the lanes of a port the WORDS consecutive words from `first` on. Word i needs lane i modulo
// WORDS, so what goes with each word is turned, and each lane gets its word's index.
module word_window #(
    parameter int WORDS = 1,
    parameter int BITS = 1,
    localparam int AMOUNT_BITS = WORDS > 1 ? $clog2(WORDS) : 1
) (
    input [8:0] first,
    input [WORDS*BITS-1:0] given,
    output [WORDS*BITS-1:0] turned,
    output [WORDS*9-1:0] indices
);
  rotator #(WORDS, BITS) to_lanes (.amount(-first[AMOUNT_BITS-1:0]), .*);
  for (genvar l = 0; l < WORDS; l++) begin : lane
    assign indices[l*9+:9] = first + (9'(l) - first & 9'(WORDS - 1));
  end
endmodule
