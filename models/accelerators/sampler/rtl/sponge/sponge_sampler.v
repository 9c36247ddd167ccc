// Cuts Keccak's output into fields, and makes coefficients of them. With SIGNS it has ML-DSA's three
// further distributions, and N is 256.
//
//   command   0 idle, 1 uniform, 2 binomial, 3 bounded, 4 mask, 5 challenge. It and the next two are
//             held until `last`, but it is 0 while Keccak permutes.
//   size      A field's bits for `uniform` and `mask`, eta for `binomial` and `bounded`, or tau.
//   rate      How many lanes of `block`, Keccak's state, may be read.
//   starved   Keccak must permute after this cycle.
//   enables   Bank l writes its part of `coefficients` to coefficient rows[l] * LANES + l.
//   found     Coefficient `place`, in the cycle before a challenge writes there; otherwise 0.
//   last      This is the operation's last cycle, which clears every register.
module sponge_sampler #(
    parameter N = 256,
    parameter Q = 3329,
    parameter LANES = 1,
    parameter SIGNS = 0,
    // Derived:
    parameter BITS = $clog2(Q),
    parameter FIELD = BITS < 8 ? 8 : (BITS + 3) / 4 * 4,
    parameter COUNT_BITS = $clog2(N + LANES)
) (
    input clk,
    input reset,
    input [2:0] command,
    input [6:0] size,
    input [4:0] rate,
    input [21*64-1:0] block,
    input [BITS-1:0] found,
    output starved,
    output last,
    output reg [LANES-1:0] enables,
    output reg [LANES*COUNT_BITS-1:0] rows,
    output reg [LANES*BITS-1:0] coefficients
);
  localparam FILLING = 0, TAKING_SIGNS = 1, DRAWING = 2, MOVING = 3, PLACING = 4;
  localparam [BITS-1:0] MODULUS = Q;

  reg [4:0] cursor;
  reg [LANES*FIELD-1:0] fields;
  reg loaded;
  reg [COUNT_BITS-1:0] filled;
  reg [2:0] phase;
  reg [63:0] signs;
  reg [7:0] place;
  wire [64+LANES*FIELD-1:0] held;
  wire [7:0] fill;

  wire busy = command != 0;
  wire uniform = command == 1;
  wire binomial = command == 2;
  wire bounded = SIGNS && command == 3;
  wire mask = SIGNS && command == 4;
  wire challenge = SIGNS && command == 5;

  wire [4:0] bits = bounded ? 4 : challenge ? 8 : binomial ? 2 * size : size;
  wire [7:0] need = challenge ? 8 : LANES * bits;
  wire consumes = !challenge || phase == TAKING_SIGNS || phase == DRAWING;
  wire loads = busy && fill >= need && (consumes || !loaded);
  wire [7:0] taken = loads ? need : 0;
  wire [7:0] left = fill - taken;
  wire reads = busy && cursor < rate && left <= LANES * FIELD;
  wire [32*64-1:0] lanes_of_block = block;
  wire [63:0] lane = reads ? lanes_of_block[{cursor, 6'd0}+:64] : 0;
  assign starved = busy && !last && cursor == rate && left < need;

  gearbox #(64, 64 + LANES * FIELD) regrouping (
      .clk(clk),
      .clear(reset || last),
      .taken(taken),
      .given(reads ? 8'd64 : 8'd0),
      .incoming(lane),
      .held(held),
      .fill(fill)
  );

  function [2:0] ones(input [3:0] coins);
    ones = coins[0] + coins[1] + coins[2] + coins[3];
  endfunction

  wire [LANES*BITS-1:0] values;
  wire [LANES-1:0] accepts;
  genvar l;
  generate
    for (l = 0; l < LANES; l = l + 1) begin : shaper
      wire [FIELD-1:0] field = fields[l*FIELD+:FIELD];
      wire [3:0] nibble = field[3:0];
      wire [3:0] fifth = nibble == 15 ? 0 : nibble >= 10 ? nibble - 10 : nibble >= 5 ? nibble - 5 : nibble;
      wire [BITS-1:0] plus = mask ? 1 << size[4:0] - 1 : bounded ? size[2:0] :
          ones(nibble & ~(4'hf << size[2:0]));
      wire [BITS-1:0] minus = mask ? field : bounded ? (size == 2 ? fifth : nibble) :
          ones(field[7:0] >> size[2:0]);
      wire [BITS:0] less = plus - minus;  // The top bit is the borrow.
      wire [BITS-1:0] difference = less[BITS] ? less + MODULUS : less;
      wire places = l == 0 && phase >= MOVING;
      wire [BITS-1:0] placed = !places ? 0 : phase == MOVING ? found : signs[0] ? Q - 1 : 1;
      assign values[l*BITS+:BITS] = challenge ? placed : uniform ? field[BITS-1:0] : difference;
      assign accepts[l] = challenge ? phase == FILLING || places :
          busy && loaded && (uniform ? field[BITS-1:0] < Q : !bounded || nibble < (size == 2 ? 15 : 9));

      always @(posedge clk)
        if (reset || last) fields[l*FIELD+:FIELD] <= 0;
        else if (loads) fields[l*FIELD+:FIELD] <= held >> l * bits & ~({FIELD{1'b1}} << bits);
    end
  endgenerate

  // Accepted values go to consecutive coefficients, and so each to a bank of its own.
  reg [COUNT_BITS-1:0] index;
  integer i, bank;
  always @* begin
    {enables, rows, coefficients} = 0;
    index = SIGNS && phase == PLACING ? place : filled;
    for (i = 0; i < LANES; i = i + 1) begin
      for (bank = 0; bank < LANES; bank = bank + 1)
      if (accepts[i] && index < N && index % LANES == bank) begin
        enables[bank] = 1;
        rows[bank*COUNT_BITS+:COUNT_BITS] = index / LANES;
        coefficients[bank*BITS+:BITS] = values[i*BITS+:BITS];
      end
      index = index + accepts[i];
    end
  end
  assign last = challenge ? phase == PLACING && filled == N - 1 : busy && index >= N;

  always @(posedge clk)
    if (reset || last) {cursor, loaded, filled, phase, signs, place} <= 0;
    else if (busy) begin
      cursor <= starved ? 0 : cursor + reads;
      loaded <= loads || loaded && !consumes;
      if (!challenge) filled <= index;
      else
        case (phase)
          FILLING: {phase, filled} <= index == N ? TAKING_SIGNS << COUNT_BITS : index;
          TAKING_SIGNS:
          if (loaded) begin
            signs <= {fields[7:0], signs[63:8]};
            filled <= filled == 7 ? N - size : filled + 1;
            if (filled == 7) phase <= DRAWING;
          end
          DRAWING:
          if (loaded && fields[7:0] <= filled) begin
            place <= fields[7:0];
            phase <= MOVING;
          end
          MOVING: phase <= PLACING;
          default: begin
            signs <= signs >> 1;
            filled <= filled + 1;
            phase <= DRAWING;
          end
        endcase
    end
endmodule
