// Sorts 2 LANES consecutive coefficients into the lower ones of the pairs that are 2^level apart,
// and above them the upper ones. With UNDOES it puts them back. A level of log2(LANES) or more
// changes nothing.
module butterfly_pairing #(
    parameter int LANES = 4,
    parameter int BITS = 13,
    parameter bit UNDOES = 0
) (
    input [3:0] level,
    input [2*LANES*BITS-1:0] given,
    output [2*LANES*BITS-1:0] sorted
);
  function automatic int source_of(input int place, input int gap);
    if (UNDOES) source_of = place / gap % 2 * LANES + place / (2 * gap) * gap + place % gap;
    else source_of = place % LANES / gap * 2 * gap + place / LANES * gap + place % gap;
  endfunction

  wire unused = &level;
  for (genvar i = 0; i < 2 * LANES; i++) begin : place
    logic [BITS-1:0] value;
    always @* begin
      value = given[i*BITS+:BITS];
      for (int k = 0; k < $clog2(LANES); k++)
        if (level == 4'(k)) value = given[source_of(i, 1<<k)*BITS+:BITS];
    end
    assign sorted[i*BITS+:BITS] = value;
  end
endmodule
