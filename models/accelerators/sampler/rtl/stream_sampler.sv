// ML-KEM's two samplers (FIPS 203, algorithms 7 and 8), fed from a stream of bytes in memory.
//
//   command     0 idle, 1 binomial, 2 uniform. It and the next three are held until `last`.
//   eta         Of `binomial`: 2 or 3.
//   fill        Of `uniform`: the first coefficient to write.
//   candidates  Of `uniform`: how many values of 12 bits the stream holds.
//   position    Selects `piece`, in the same cycle: the stream from bit position * P on, where P is
//               12 for `uniform` and 2 * eta * LANES for `binomial`.
//   last        This is the operation's last cycle. Another command may follow at once.
//   next_count  With `last`: the coefficients that the slot then has.
//   write       Lane l writes its `data` to coefficient address * LANES + l at this edge.
module stream_sampler #(
    parameter int N = 256,
    parameter int Q = 3329,
    parameter int LANES = 1,
    localparam int DRAWS = LANES < 2 ? 2 : LANES,
    localparam int COUNT_BITS = $clog2(N + 1)
) (
    input clk,
    input reset,
    input [1:0] command,
    input [1:0] eta,
    input [COUNT_BITS-1:0] fill,
    input [7:0] candidates,
    output logic [10:0] position,
    input [6*DRAWS-1:0] piece,
    output last,
    output [COUNT_BITS-1:0] next_count,
    output [LANES-1:0] write,
    output [COUNT_BITS-1:0] address,
    output [12*LANES-1:0] data
);
  logic [6*DRAWS-1:0] draw;  // the coins of one sample, or half a candidate
  logic [COUNT_BITS-1:0] count;

  wire busy = command != 0;
  wire uniform = command == 2;
  wire [COUNT_BITS-1:0] first = uniform ? fill : 0;
  wire [COUNT_BITS-1:0] written = uniform ? COUNT_BITS'(|write) : COUNT_BITS'(LANES);
  assign next_count = position == 0 ? first : count + written;
  assign last = busy && (next_count == COUNT_BITS'(N) || uniform && position == 11'(candidates));
  assign address = count >> $clog2(LANES);

  always_ff @(posedge clk) begin
    if (reset || last) position <= 0;
    else if (busy) position <= position + 1;
    if (reset) count <= 0;
    else if (busy) count <= next_count;
  end

  genvar l;
  generate
    for (l = 0; l < DRAWS; l = l + 1) begin : reader
      wire used = uniform ? l < 2 : l < LANES;
      always_ff @(posedge clk)
        if (reset) draw[6*l+:6] <= 0;
        else if (busy && !last && used)
          draw[6*l+:6] <= uniform || eta == 3 ? piece[6*l+:6] : 6'(piece[4*l+:4]);
    end

    for (l = 0; l < LANES; l = l + 1) begin : lane
      wire [5:0] coins = draw[6*l+:6];
      wire [1:0] plus = 2'(coins[0]) + 2'(coins[1]) + 2'(eta == 3 && coins[2]);
      wire [1:0] minus = 2'(coins[3]) + (eta == 3 ? 2'(coins[4]) + 2'(coins[5]) : 2'(coins[2]));
      wire [11:0] noise = 12'(plus) - 12'(minus) + (plus < minus ? 12'(Q) : '0);
      assign data[12*l+:12] = uniform ? draw[11:0] : noise;
      assign write[l] = position != 0 && (!uniform || draw[11:0] < 12'(Q) && 32'(count) % LANES == l);
    end
  endgenerate
endmodule
