// A `bank_writer` that takes residues to the polynomials in polynomial RAM. A slot is a bit at the
// place of its number. Without REACHES_SMALL it has no wires to the small slots.
module slot_writer #(
    parameter int LANES = 1,
    parameter bit REACHES_SMALL = 0,
    localparam int INDEX_BITS = ringvp_design::INDEX_BITS,
    localparam int BITS = ringvp_design::BITS
) (
    input [31:0] select,
    input [LANES-1:0] enable,
    input [LANES*INDEX_BITS-1:0] index,
    input [LANES*BITS-1:0] data,
    output [ringvp_design::SLOT_REQUEST_BITS-1:0] requests
);
  localparam int N = ringvp_design::N, BANKS = ringvp_design::BANKS;
  localparam int SLOTS = ringvp_design::SLOTS, WIDE = ringvp_design::WIDE_SLOTS;

  wire [31:0] small_slots = REACHES_SMALL ? select & ringvp_design::SMALL_MASK : 0;
  wire [SLOTS-1:0] slots = SLOTS'(select & ringvp_design::WIDE_MASK | small_slots >> 16 << WIDE);

  wire [LANES*BITS-1:0] stored;
  for (genvar l = 0; l < LANES; l++) begin : lane
    wire [BITS-1:0] residue = data[l*BITS+:BITS];
    wire [ringvp_design::SMALL_BITS-1:0] narrow;
    small_format #(1) format (.given(residue), .converted(narrow));
    assign stored[l*BITS+:BITS] = small_slots != 0 ? BITS'(narrow) : residue;
  end

  bank_writer #(SLOTS, N, BITS, 1, BANKS, ringvp_design::SKEWED, LANES) writer (
      .select(slots), .data(stored), .*);
endmodule
