// One round of Keccak-f[1600] (FIPS 202). Lane (x, y) of a state is at [64 * (x + 5 * y) +: 64].
module keccak_round (
    input [4:0] round,
    input [1599:0] state,
    output [319:0] parity,  // of each column
    output [1599:0] theta,
    output [1599:0] result
);
  // Algorithm 2: how far rho turns a lane.
  function integer rotation(input integer lane);
    integer t, x, y, next_y;
    begin
      rotation = 0;
      x = 1;
      y = 0;
      for (t = 0; t < 24; t = t + 1) begin
        if (x + 5 * y == lane) rotation = (t + 1) * (t + 2) / 2 % 64;
        next_y = (2 * x + 3 * y) % 5;
        x = y;
        y = next_y;
      end
    end
  endfunction

  // Algorithm 5: seven bits of a round's constant, in the low end of each byte.
  function [255:0] constants(input integer rounds);
    integer i;
    reg [7:0] lfsr;
    begin
      constants = 0;
      lfsr = 1;
      for (i = 0; i < 7 * rounds; i = i + 1) begin
        constants[i/7*8+i%7] = lfsr[0];
        lfsr = {lfsr[6:0], 1'b0} ^ (lfsr[7] ? 8'h71 : 8'h00);
      end
    end
  endfunction

  localparam [255:0] CONSTANTS = constants(24);
  wire [6:0] c = CONSTANTS[{round, 3'd0}+:7];
  wire [63:0] iota = {c[6], 31'd0, c[5], 15'd0, c[4], 7'd0, c[3], 3'd0, c[2], 1'd0, c[1], c[0]};
  wire [1599:0] moved;

  genvar x, y;
  generate
    for (x = 0; x < 5; x = x + 1) begin : column
      assign parity[64*x+:64] = state[64*x+:64] ^ state[64*(x+5)+:64] ^ state[64*(x+10)+:64] ^
          state[64*(x+15)+:64] ^ state[64*(x+20)+:64];
      wire [63:0] right = parity[64*((x+1)%5)+:64];
      wire [63:0] effect = parity[64*((x+4)%5)+:64] ^ {right[62:0], right[63]};

      for (y = 0; y < 5; y = y + 1) begin : lane
        localparam HERE = x + 5 * y;
        localparam TURN = rotation(HERE);
        wire [63:0] mixed = state[64*HERE+:64] ^ effect;
        assign theta[64*HERE+:64] = mixed;
        assign moved[64*(y+5*((2*x+3*y)%5))+:64] = mixed << TURN | mixed >> (64 - TURN);
        assign result[64*HERE+:64] = moved[64*HERE+:64] ^ (HERE == 0 ? iota : 64'd0) ^
            ~moved[64*((x+1)%5+5*y)+:64] & moved[64*((x+2)%5+5*y)+:64];
      end
    end
  endgenerate
endmodule
