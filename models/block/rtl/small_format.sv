// Converts between a residue and the form in which a small slot holds it: a sign above a magnitude,
// or one bit. What does not fit keeps its sign and the low bits of its magnitude.
module small_format #(
    parameter bit NARROWS = 1,
    localparam int BITS = ringvp_design::BITS,
    localparam int SMALL_BITS = ringvp_design::SMALL_BITS,
    localparam int GIVEN_BITS = NARROWS ? BITS : SMALL_BITS,
    localparam int CONVERTED_BITS = NARROWS ? SMALL_BITS : BITS
) (
    input [GIVEN_BITS-1:0] given,
    output [CONVERTED_BITS-1:0] converted
);
  localparam int Q = ringvp_design::Q;

  if (!ringvp_design::SMALL_IS_SIGNED) begin : low_bits
    wire unused = &given;
    assign converted = CONVERTED_BITS'(given);
  end else if (NARROWS) begin : narrow
    wire negative = given >= BITS'((Q + 1) / 2);
    wire [SMALL_BITS-2:0] low = given[SMALL_BITS-2:0];
    wire [SMALL_BITS-2:0] magnitude = negative ? (SMALL_BITS - 1)'(Q) - low : low;
    assign converted = {negative && magnitude != 0, magnitude};
  end else begin : widen
    wire [BITS-1:0] magnitude = BITS'(given[SMALL_BITS-2:0]);
    assign converted = given[SMALL_BITS-1] ? BITS'(Q) - magnitude : magnitude;
  end
endmodule
