// A Keccak state with ROUNDS (1 or 2) rounds of logic.
//
//   command  0 idle, 1 clear, 2 absorb, 3 permute, 4 replace. Held from an operation's first cycle
//            to its last.
//   word     Selects one of the 50 words of the state, for `absorb`, `replace` and `squeezed`.
//   value    What `absorb` XORs into that word, and `replace` puts there.
//   last     This is the operation's last cycle. Another command may follow at once.
module keccak_core #(
    parameter ROUNDS = 1
) (
    input clk,
    input reset,
    input [2:0] command,
    input [5:0] word,
    input [31:0] value,
    output last,
    output [31:0] squeezed
);
  localparam WORDS = 50;

  reg [4:0] round;
  reg [1599:0] state;
  wire [ROUNDS*320-1:0] parity;
  wire [ROUNDS*1600-1:0] theta, result;

  wire permute = command == 3;
  wire [64*32-1:0] padded = state;
  assign last = permute ? round == 24 - ROUNDS : command != 0;
  assign squeezed = padded[{word, 5'd0}+:32];

  // Absorbing and replacing share one word of XOR gates, behind the read port.
  wire writes = command == 2 || command == 4;
  wire [31:0] written = command == 2 ? squeezed ^ value : value;

  always @(posedge clk)
    if (reset || last) round <= 0;
    else if (permute) round <= round + ROUNDS;

  genvar i;
  generate
    for (i = 0; i < ROUNDS; i = i + 1) begin : unrolled
      wire [4:0] number = round | i;  // `round` is a multiple of ROUNDS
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
      always @(posedge clk)
        if (reset || command == 1) state[32*i+:32] <= 0;
        else if (permute) state[32*i+:32] <= result[(ROUNDS-1)*1600+32*i+:32];
        else if (writes && word == i) state[32*i+:32] <= written;
    end
  endgenerate
endmodule
