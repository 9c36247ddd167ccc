// Lane l of `turned` is lane (l + amount) modulo LANES of `given`. LANES is a power of two.
module rotator #(
    parameter int LANES = 4,
    parameter int BITS = 8,
    localparam int STAGES = $clog2(LANES),
    localparam int AMOUNT_BITS = STAGES > 0 ? STAGES : 1
) (
    input [AMOUNT_BITS-1:0] amount,
    input [LANES*BITS-1:0] given,
    output logic [LANES*BITS-1:0] turned
);
  wire unused = &amount;
  always @* begin
    turned = given;
    for (int i = 0; i < STAGES; i++)
      if (amount[i]) turned = turned >> (BITS << i) | turned << (LANES * BITS - (BITS << i));
  end
endmodule
