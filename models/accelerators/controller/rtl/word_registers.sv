// BEATS beats of WORDS words in registers. A write takes the words in `enable`, and a read no time.
module word_registers #(
    parameter int BEATS = 16,
    parameter int WORDS = 1
) (
    input clk,
    input reset,
    input [8:0] written_beat,
    input [WORDS-1:0] enable,
    input [32*WORDS-1:0] written,
    input [8:0] read_beat,
    output [32*WORDS-1:0] read
);
  localparam int BEAT_BITS = BEATS > 1 ? $clog2(BEATS) : 1;

  wire words_clk;
  wire unused = &{written_beat, read_beat};
  ringvp_clock_gate gate (.clk, .enable(reset || |enable), .gated(words_clk));

  wire [32*WORDS-1:0] beats[2**BEAT_BITS];
  for (genvar b = 0; b < 2 ** BEAT_BITS; b++) begin : beat
    wire [32*WORDS-1:0] held;
    assign beats[b] = held;
    if (b >= BEATS) begin : absent
      assign held = 0;
    end
    for (genvar w = 0; w < WORDS && b < BEATS; w++) begin : word
      gated_register #(32) register (
          .clk(words_clk), .reset, .enable(enable[w] && BEAT_BITS'(written_beat) == BEAT_BITS'(b)),
          .next(written[32*w+:32]), .value(held[32*w+:32]));
    end
  end
  assign read = beats[BEAT_BITS'(read_beat)];
endmodule
