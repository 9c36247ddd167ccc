// A Keccak state with ROUNDS (1 or 2) rounds of logic.
//
//   command  0 idle, 1 clear, 2 absorb, 3 permute, 4 replace. Held from an operation's first cycle
//            to its last.
//   word     Selects one of the 50 words of the state, for `absorb`, `replace` and `squeezed`.
//   value    What `absorb` XORs into that word, and `replace` puts there.
//   last     This is the operation's last cycle. Another command may follow at once.
module keccak_core #(
    parameter int ROUNDS = 1
) (
    input clk,
    input reset,
    input [2:0] command,
    input [5:0] word,
    input [31:0] value,
    output last,
    output [31:0] squeezed,
    output [21*64-1:0] lanes  // as many as the largest rate has
);
  localparam WORDS = 50;

  logic [4:0] round;
  logic [1599:0] state;
  wire [ROUNDS*320-1:0] parity;
  wire [ROUNDS*1600-1:0] theta, result;
  wire unused = &{parity, theta, result};  // The model observes them.

  wire permute = command == 3;
  wire [64*32-1:0] padded = 2048'(state);
  wire [31:0] halves[64];
  for (genvar i = 0; i < 64; i++) begin : split
    assign halves[i] = padded[32*i+:32];
  end
  assign lanes = state[21*64-1:0];
  assign last = permute ? round == 5'(24 - ROUNDS) : command != 0;
  assign squeezed = halves[word];

  // Absorbing and replacing share one word of XOR gates, behind the read port.
  wire writes = command == 2 || command == 4;
  wire [31:0] written = command == 2 ? squeezed ^ value : value;

  always_ff @(posedge clk)
    if (reset || last) round <= 0;
    else if (permute) round <= round + 5'(ROUNDS);

  genvar i;
  generate
    for (i = 0; i < ROUNDS; i = i + 1) begin : unrolled
      wire [4:0] number = round | 5'(i);  // `round` is a multiple of ROUNDS
      wire [1599:0] entering, leaving;
      if (i == 0) begin : first
        assign entering = state;
      end else begin : later
        assign entering = unrolled[i-1].leaving;
      end
      keccak_round logic_of_round (
          .round (number),
          .state (entering),
          .parity(parity[i*320+:320]),
          .theta (theta[i*1600+:1600]),
          .result(leaving)
      );
      assign result[i*1600+:1600] = leaving;
    end

    for (i = 0; i < WORDS; i = i + 1) begin : words
      always_ff @(posedge clk)
        if (reset || command == 1) state[32*i+:32] <= 0;
        else if (permute) state[32*i+:32] <= result[(ROUNDS-1)*1600+32*i+:32];
        else if (writes && word == i) state[32*i+:32] <= written;
    end
  endgenerate
endmodule
