// The constant that each butterfly of the `ntt` multiplier needs, from four tables in logic. The
// entries of one cycle always lie in one row of LANES, so each table is read only once.
//
// Entry i of ROOTS is psi^i, where psi^POINTS = -1.
module ntt_twiddles #(
    parameter int N = 256,
    parameter int Q = 7681,
    parameter int LANES = 1,
    parameter int POINT_SIZE = 1,
    parameter [2*N/POINT_SIZE*$clog2(Q)-1:0] ROOTS = 0,
    localparam int BITS = $clog2(Q),
    localparam int INDEX_BITS = $clog2(N)
) (
    // With none of these three, it gives the root of each point.
    input forward,
    input inverse,
    input scaling,
    input [3:0] level,
    input [INDEX_BITS-1:0] job,
    output [LANES*BITS-1:0] twiddles
);
  localparam int POINTS = N / POINT_SIZE, LAYERS = $clog2(POINTS), ROWS = POINTS / LANES;
  localparam int LANE_BITS = $clog2(LANES), ROW_BITS = $clog2(ROWS);

  function automatic int reversed(input int value);
    reversed = 0;
    for (int i = 0; i < LAYERS; i++) reversed = reversed * 2 + (value >> i) % 2;
  endfunction
  function automatic [BITS-1:0] power(input int exponent);
    power = ROOTS[(exponent&2*POINTS-1)*BITS+:BITS];
  endfunction

  wire [LANES*BITS-1:0] rows[ROWS];
  for (genvar r = 0; r < ROWS; r++) begin : row
    wire [LANES*BITS-1:0] entries;
    assign rows[r] = entries;
    for (genvar l = 0; l < LANES; l++) begin : entry
      localparam int I = r * LANES + l;
      localparam int LAYER = I == 0 ? 0 : $clog2(I + 1) - 1;
      localparam [BITS-1:0] FORWARD = power(reversed(I));
      localparam [BITS-1:0] INVERSE = power(((1 << LAYER) - I) * (POINTS >> LAYER));
      // POINTS divides Q - 1, so its inverse is -(Q - 1) / POINTS.
      localparam [BITS-1:0] SCALE = BITS'(64'(power(-I)) * 64'(32'(Q - (Q - 1) / POINTS)) % 64'(Q));
      localparam [BITS-1:0] POINT = POINT_SIZE == 2 ? power(2 * reversed(I) + 1) : SCALE;
      assign entries[l*BITS+:BITS] = forward ? FORWARD : inverse ? INVERSE : scaling ? SCALE : POINT;
    end
  end

  wire [INDEX_BITS-1:0] distance = INDEX_BITS'(1) << level;
  function automatic [INDEX_BITS-1:0] entry_of(input [INDEX_BITS-1:0] i, input [2:0] kind,
                                               input [3:0] shift, input [INDEX_BITS-1:0] gap);
    entry_of = kind[2] ? (INDEX_BITS'(N / 2) | i) >> shift :
               kind[1] ? (gap | i & gap - 1) >> POINT_SIZE - 1 : kind[0] ? i >> POINT_SIZE - 1 : i;
  endfunction

  wire [2:0] kind = {forward, inverse, scaling};
  wire [LANES*BITS-1:0] chosen = rows[ROW_BITS'(entry_of(job, kind, level, distance)>>LANE_BITS)];
  if (LANES == 1) begin : alone
    assign twiddles = chosen;
  end else begin : spread
    wire [BITS-1:0] offered[LANES];
    for (genvar l = 0; l < LANES; l++) begin : lane
      assign offered[l] = chosen[l*BITS+:BITS];
      assign twiddles[l*BITS+:BITS] =
          offered[LANE_BITS'(entry_of(job|INDEX_BITS'(l), kind, level, distance))];
    end
  end
endmodule
