// Holds Ring-LWE's message. It encodes a bit as 0 or Q/2, and decodes a coefficient as whichever is
// nearer. `landing_beat` counts beats of the message with `loads`, and otherwise of coefficients.
module message_coder #(
    localparam int BUS_BITS = ringvp_design::BUS_BITS
) (
    input clk,
    input reset,
    input loads,
    input encodes,
    input decodes,
    input [8:0] landing_beat,
    input [BUS_BITS-1:0] landing_data,
    input [BUS_BITS-1:0] other_share,  // is added before decoding
    input [8:0] beat,
    output [BUS_BITS-1:0] message,  // that beat of it, unless a landing needs another
    output [BUS_BITS-1:0] encoded
);
  localparam int N = ringvp_design::N, Q = ringvp_design::Q, BITS = ringvp_design::BITS;
  localparam int FIELD = 32 / ringvp_design::COEFFICIENTS_PER_WORD, LANES = BUS_BITS / FIELD;
  localparam int WORDS = BUS_BITS / 32, PLACE_BITS = $clog2(FIELD);
  localparam bit HAS_MEAN = 8'(ringvp_design::CONFIG_NOISE) == ringvp::NOISE_BINARY;

  // FIELD beats of coefficients make one beat of the message.
  wire [8:0] message_beat = landing_beat >> PLACE_BITS;
  wire [PLACE_BITS-1:0] place = landing_beat[PLACE_BITS-1:0];
  wire [LANES-1:0] given = encodes ? message[place*LANES+:LANES] : '0;
  wire [LANES-1:0] decoded;
  wire [BUS_BITS-1:0] merged;
  for (genvar i = 0; i < FIELD; i++) begin : part
    assign merged[i*LANES+:LANES] = place == PLACE_BITS'(i) ? decoded : message[i*LANES+:LANES];
  end
  word_registers #((N + BUS_BITS - 1) / BUS_BITS, WORDS) bits (
      .clk, .reset, .written_beat(loads ? landing_beat : message_beat),
      .enable({WORDS{loads || decodes}}), .written(loads ? landing_data : merged),
      .read_beat(encodes || decodes ? message_beat : beat), .read(message));

  // Binary noise in coefficient i has the mean i - (N - 3) / 2. This is minus that, for lane 0.
  logic [BITS-1:0] later_offset;
  wire [BITS-1:0] next_offset;
  wire [BITS-1:0] offset = landing_beat == 0 ? BITS'((N - 3) / 2 % Q) : later_offset;
  modular_adder #(Q) stepper (.a(offset), .b(BITS'(Q - LANES)), .carry(1'b0), .sum(next_offset));
  always_ff @(posedge clk) if (decodes) later_offset <= next_offset;

  wire [BUS_BITS-1:0] values = decodes ? landing_data : '0;
  wire unused = &{values, other_share};
  for (genvar l = 0; l < LANES; l++) begin : lane
    wire [BITS-1:0] sum, own_offset, value;
    modular_adder #(Q) shares (
        .a(values[l*FIELD+:BITS]), .b(other_share[l*FIELD+:BITS]), .carry(1'b0), .sum);
    modular_adder #(Q) position (.a(offset), .b(BITS'((Q - l) % Q)), .carry(1'b0), .sum(own_offset));
    modular_adder #(Q) centring (.a(sum), .b(own_offset), .carry(1'b0), .sum(value));
    wire [BITS-1:0] centred = HAS_MEAN ? value : sum;
    assign decoded[l] = centred >= BITS'(Q / 4) && centred < BITS'(Q - Q / 4);
    assign encoded[l*FIELD+:FIELD] = given[l] ? FIELD'(Q / 2) : '0;
  end
endmodule
