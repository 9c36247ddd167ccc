// The rounds of the stream cipher ChaCha (RFC 8439), with a quarter of a round in each cycle.
//
//   0x00 to 0x3c   The state. An access waits while the rounds run.
//   0x40           Writing 1 starts the rounds, and any write lowers the interrupt. It reads as
//                  1 while they run.
module chacha #(
    parameter int ROUNDS = 20  // an even number
) (
    input PCLK,
    input PRESETn,
    input PSEL,
    input PENABLE,
    input PWRITE,
    input [6:0] PADDR,
    input [31:0] PWDATA,
    output [31:0] PRDATA,
    output PREADY,
    output logic irq,
    output logic busy  // The clock runs only while this is high, and during an access.
);
  logic [16*32-1:0] state;
  logic [$clog2(4*ROUNDS)-1:0] step;

  wire is_control = PADDR[6];
  wire writes = PSEL && PENABLE && PREADY && PWRITE;
  wire ends = busy && 32'(step) == 4 * ROUNDS - 1;
  wire unused = &PADDR[1:0];
  assign PREADY = is_control || !busy;
  assign PRDATA = is_control ? 32'(busy) : state[32*PADDR[5:2]+:32];

  function automatic [31:0] rotated(input [31:0] word, input integer bits);
    rotated = word << bits | word >> 32 - bits;
  endfunction

  // The state is four rows of four words, and the quarter round works on the first column.
  wire [31:0] a1 = state[0+:32] + state[128+:32], d1 = rotated(state[384+:32] ^ a1, 16);
  wire [31:0] c1 = state[256+:32] + d1, b1 = rotated(state[128+:32] ^ c1, 12);
  wire [31:0] a2 = a1 + b1, d2 = rotated(d1 ^ a2, 8);
  wire [31:0] c2 = c1 + d2, b2 = rotated(b1 ^ c2, 7);
  wire [127:0] column = {d2, c2, b2, a2};

  // Each row then turns by a word. After a round, row r turns r more to bring the diagonals into
  // the columns, or r fewer to bring them back.
  wire [16*32-1:0] next;
  for (genvar r = 0; r < 4; r++) begin : row
    wire [127:0] turned = {column[32*r+:32], state[128*r+32+:96]};
    wire [127:0] ahead = turned >> 32 * r | turned << 128 - 32 * r;
    wire [127:0] back = turned << 32 * r | turned >> 128 - 32 * r;
    assign next[128*r+:128] = step[1:0] != 3 ? turned : step[2] ? back : ahead;
  end

  always_ff @(posedge PCLK)
    if (!PRESETn) begin
      {state, step, busy, irq} <= 0;
    end else if (busy) begin
      state <= next;
      step <= ends ? 0 : step + 1;
      {busy, irq} <= {!ends, ends};
    end else if (writes && is_control) begin
      {busy, irq} <= {PWDATA[0], 1'b0};
    end else if (writes) begin
      for (int i = 0; i < 16; i++) if (32'(PADDR[5:2]) == i) state[32*i+:32] <= PWDATA;
    end
endmodule
