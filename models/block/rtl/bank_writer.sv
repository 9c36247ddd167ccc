// A port that writes a `banked_ram`, with lanes as in `bank_router`. Each lane has a bit of `enable`
// for each part of a word. All the slots in `select` are written alike.
module bank_writer #(
    parameter int SLOTS = 2,
    parameter int DEPTH = 256,
    parameter int BITS = 13,
    parameter int PARTS = 1,
    parameter int BANKS = 2,
    parameter bit SKEWED = 0,
    parameter int LANES = 1,
    localparam int INDEX_BITS = $clog2(DEPTH),
    localparam int ROW_BITS = DEPTH > BANKS ? INDEX_BITS - $clog2(BANKS) : 1,
    localparam int REQUEST_BITS = BITS + PARTS + 1 + 2 * ROW_BITS
) (
    input [SLOTS-1:0] select,
    input [LANES*PARTS-1:0] enable,
    input [LANES*INDEX_BITS-1:0] index,
    input [LANES*BITS-1:0] data,
    output [SLOTS*BANKS*REQUEST_BITS-1:0] requests
);
  localparam int CARRIED_BITS = BITS + PARTS, ROUTED_BITS = CARRIED_BITS + ROW_BITS;

  wire [LANES-1:0] writes;
  wire [LANES*CARRIED_BITS-1:0] carried;
  for (genvar l = 0; l < LANES; l++) begin : lane
    assign writes[l] = |enable[l*PARTS+:PARTS];
    assign carried[l*CARRIED_BITS+:CARRIED_BITS] = {data[l*BITS+:BITS], enable[l*PARTS+:PARTS]};
  end

  wire [LANES*INDEX_BITS-1:0] unused_banks;
  wire [BANKS*ROUTED_BITS-1:0] routed;
  bank_router #(DEPTH, BANKS, SKEWED, LANES, CARRIED_BITS) router (
      .enable(writes), .banks(unused_banks), .*);

  wire [BANKS*REQUEST_BITS-1:0] asked;
  for (genvar b = 0; b < BANKS; b++) begin : bank
    assign asked[b*REQUEST_BITS+:REQUEST_BITS] = {
      routed[b*ROUTED_BITS+:ROUTED_BITS], {1 + ROW_BITS{1'b0}}
    };
  end
  for (genvar s = 0; s < SLOTS; s++) begin : slot
    assign requests[s*BANKS*REQUEST_BITS+:BANKS*REQUEST_BITS] = select[s] ? asked : 0;
  end
endmodule
