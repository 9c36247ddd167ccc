// Cuts Keccak's output into fields, and makes coefficients of them. With SIGNS it has ML-DSA's three
// further distributions, and N is 256.
//
//   command   0 idle, 1 uniform, 2 binomial, 3 bounded, 4 mask, 5 challenge. It and the next two are
//             held until `last`, but it is 0 while Keccak permutes.
//   size      A field's bits for `uniform` and `mask`, eta for `binomial` and `bounded`, or tau.
//   rate      How many lanes of `block`, Keccak's state, may be read.
//   starved   Keccak must permute after this cycle.
//   enables   Bank l writes its part of `coefficients` to coefficient rows[l] * LANES + l.
//   seeks     A challenge reads coefficient `sought`, and needs it as `found` in its next cycle.
//   last      This is the operation's last cycle, which clears every register.
module sponge_sampler #(
    parameter int N = 256,
    parameter int Q = 3329,
    parameter int LANES = 1,
    parameter bit SIGNS = 0,
    localparam int BITS = $clog2(Q),
    localparam int FIELD = BITS < 8 ? 8 : (BITS + 3) / 4 * 4,
    localparam int COUNT_BITS = $clog2(N + LANES)
) (
    input clk,
    input reset,
    input [2:0] command,
    input [6:0] size,
    input [4:0] rate,
    input [21*64-1:0] block,
    output seeks,
    output [7:0] sought,
    input [BITS-1:0] found,
    output starved,
    output last,
    output logic [LANES-1:0] enables,
    output logic [LANES*COUNT_BITS-1:0] rows,
    output logic [LANES*BITS-1:0] coefficients
);
  localparam [2:0] FILLING = 0, TAKING_SIGNS = 1, DRAWING = 2, MOVING = 3, PLACING = 4;
  localparam [BITS-1:0] MODULUS = BITS'(Q);
  localparam [COUNT_BITS-1:0] ALL = COUNT_BITS'(N);

  logic [4:0] cursor;
  logic [LANES*FIELD-1:0] fields;
  logic loaded;
  logic [COUNT_BITS-1:0] filled;
  logic [2:0] phase;
  logic [63:0] signs;
  logic [7:0] place;
  wire [64+LANES*FIELD-1:0] held;
  wire [7:0] fill;
  wire unused_place = &place;

  wire busy = command != 0;
  wire uniform = command == 1;
  wire binomial = command == 2;
  wire bounded = SIGNS && command == 3;
  wire mask = SIGNS && command == 4;
  wire challenge = SIGNS && command == 5;

  wire [4:0] bits = bounded ? 4 : challenge ? 8 : binomial ? 5'(2 * size) : 5'(size);
  wire [7:0] need = challenge ? 8 : 8'(LANES * bits);
  wire consumes = !challenge || phase == TAKING_SIGNS || phase == DRAWING;
  wire loads = busy && fill >= need && (consumes || !loaded);
  wire [7:0] taken = loads ? need : 0;
  wire [7:0] left = fill - taken;
  wire reads = busy && cursor < rate && left <= 8'(LANES * FIELD);
  wire [32*64-1:0] padded = 2048'(block);
  wire [63:0] lanes_of_block[32];
  for (genvar i = 0; i < 32; i++) begin : split
    assign lanes_of_block[i] = padded[64*i+:64];
  end
  wire [63:0] lane = reads ? lanes_of_block[cursor] : 0;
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
    ones = 3'(coins[0]) + 3'(coins[1]) + 3'(coins[2]) + 3'(coins[3]);
  endfunction

  wire [LANES*BITS-1:0] values;
  wire [LANES-1:0] accepts;
  genvar l;
  generate
    for (l = 0; l < LANES; l = l + 1) begin : shaper
      wire [FIELD-1:0] field = fields[l*FIELD+:FIELD];
      wire [3:0] nibble = field[3:0];
      wire unused = &field;
      wire [3:0] fifth = nibble == 15 ? 0 : nibble >= 10 ? nibble - 10 : nibble >= 5 ? nibble - 5 : nibble;
      wire [3:0] drawn = size == 2 ? fifth : nibble;
      wire [BITS-1:0] plus = mask ? 1 << size[4:0] - 1 : bounded ? BITS'(size[2:0]) :
          BITS'(ones(nibble & ~(4'hf << size[2:0])));
      wire [BITS-1:0] minus = mask ? BITS'(field) : bounded ? BITS'(drawn) :
          BITS'(ones(4'(field[7:0] >> size[2:0])));
      wire [BITS:0] less = plus - minus;  // The top bit is the borrow.
      wire [BITS-1:0] difference = less[BITS] ? BITS'(less) + MODULUS : BITS'(less);
      wire places = l == 0 && phase >= MOVING;
      wire [BITS-1:0] placed = !places ? 0 : phase == MOVING ? found : signs[0] ? BITS'(Q - 1) : 1;
      assign values[l*BITS+:BITS] = challenge ? placed : uniform ? field[BITS-1:0] : difference;
      assign accepts[l] = challenge ? phase == FILLING || places :
          busy && loaded && (uniform ? 32'(field[BITS-1:0]) < Q : !bounded || nibble < (size == 2 ? 15 : 9));

      always_ff @(posedge clk)
        if (reset || last) fields[l*FIELD+:FIELD] <= 0;
        else if (loads) fields[l*FIELD+:FIELD] <= FIELD'(held >> l * bits) & ~({FIELD{1'b1}} << bits);
    end
  endgenerate

  // Accepted values go to consecutive coefficients, and so each to a bank of its own.
  logic [COUNT_BITS-1:0] index;
  integer i, bank;
  always @* begin
    {enables, rows, coefficients} = 0;
    index = SIGNS && phase == PLACING ? COUNT_BITS'(place) : filled;
    for (i = 0; i < LANES; i = i + 1) begin
      for (bank = 0; bank < LANES; bank = bank + 1)
      if (accepts[i] && index < ALL && 32'(index) % LANES == bank) begin
        enables[bank] = 1;
        rows[bank*COUNT_BITS+:COUNT_BITS] = index >> $clog2(LANES);
        coefficients[bank*BITS+:BITS] = values[i*BITS+:BITS];
      end
      index = index + COUNT_BITS'(accepts[i]);
    end
  end
  assign last = challenge ? phase == PLACING && filled == ALL - 1 : busy && index >= ALL;
  assign sought = fields[7:0];
  assign seeks = challenge && phase == DRAWING && loaded && 32'(sought) <= 32'(filled);

  always_ff @(posedge clk)
    if (reset || last) {cursor, loaded, filled, phase, signs, place} <= 0;
    else if (busy) begin
      cursor <= starved ? 0 : cursor + 5'(reads);
      loaded <= loads || loaded && !consumes;
      if (!challenge) filled <= index;
      else
        case (phase)
          FILLING: {phase, filled} <= index == ALL ? {TAKING_SIGNS, COUNT_BITS'(0)} : {FILLING, index};
          TAKING_SIGNS:
          if (loaded) begin
            signs <= {fields[7:0], signs[63:8]};
            filled <= filled == 7 ? ALL - COUNT_BITS'(size) : filled + 1;
            if (filled == 7) phase <= DRAWING;
          end
          DRAWING:
          if (seeks) begin
            place <= sought;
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
