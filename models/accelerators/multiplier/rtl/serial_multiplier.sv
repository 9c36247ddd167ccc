// Connects `mac_multiplier`, `binary_multiplier` or a user's multiplier to polynomial RAM. LANES divides N.
module serial_multiplier #(
    localparam int N = ringvp_design::N,
    localparam int LANES = ringvp_design::MULTIPLIER_LANES
) (
    input clk,
    input reset,
    input start,
    input [7:0] operation,
    input negate,
    input add_u,
    input add_v,
    output last,

    input [31:0] d_slot,
    input [31:0] b_slot,
    input [31:0] u_slot,
    input [31:0] v_slot,
    input [31:0] w_slots,
    output [ringvp_design::SLOT_REQUEST_BITS-1:0] slot_requests,
    input [ringvp_design::SLOT_WORD_BITS-1:0] slot_words
);
  localparam int Q = ringvp_design::Q, BITS = ringvp_design::BITS;
  localparam int SMALL_BITS = ringvp_design::SMALL_BITS, INDEX_BITS = ringvp_design::INDEX_BITS;
  localparam int AMOUNT_BITS = LANES > 1 ? $clog2(LANES) : 1;

  wire read_d, read_b;
  wire [LANES-1:0] read_u, read_v, write;
  wire [INDEX_BITS-1:0] d_address, addend_address, w_address;
  wire [LANES*INDEX_BITS-1:0] b_address;
  wire [BITS-1:0] d_data;
  wire [LANES*BITS-1:0] u_data, w_data;
  wire [LANES*SMALL_BITS-1:0] b_data, v_data;

  localparam bit IS_USERS = ringvp_design::MULTIPLIER_IS_USERS;
  wire unused = &operation;
  if (IS_USERS) begin : users
    users_multiplier wrapper (.command(operation[2:0]), .*);
  end
  if (!IS_USERS && SMALL_BITS == 1) begin : binary
    binary_multiplier #(N, Q, ringvp_design::MULTIPLIER_ROTATES) core (.*);
  end
  if (!IS_USERS && SMALL_BITS != 1) begin : mac
    localparam int MAGNITUDE_BITS = ringvp_design::SMALL_IS_SIGNED ? SMALL_BITS - 1 : 0;
    mac_multiplier #(N, Q, MAGNITUDE_BITS, LANES) core (.read(read_d), .*);
    assign read_b = read_d;
  end

  // The core's lanes count down from an address, and a port's count up.
  wire [LANES*INDEX_BITS-1:0] rising_b_address, b_index;
  wire [LANES*BITS-1:0] u_read, w_written;
  wire [LANES*SMALL_BITS-1:0] b_read, rising_b, v_read;
  for (genvar l = 0; l < LANES; l++) begin : lane
    localparam int MIRROR = LANES - 1 - l;
    assign rising_b_address[l*INDEX_BITS+:INDEX_BITS] = b_address[MIRROR*INDEX_BITS+:INDEX_BITS];
    assign b_data[l*SMALL_BITS+:SMALL_BITS] = rising_b[MIRROR*SMALL_BITS+:SMALL_BITS];
    assign u_data[l*BITS+:BITS] = u_read[MIRROR*BITS+:BITS];
    assign v_data[l*SMALL_BITS+:SMALL_BITS] = v_read[MIRROR*SMALL_BITS+:SMALL_BITS];
    assign w_written[l*BITS+:BITS] = w_data[MIRROR*BITS+:BITS];
  end

  // B's window slides by one coefficient a cycle, and so turns against the banks.
  wire [AMOUNT_BITS-1:0] turn = AMOUNT_BITS'(rising_b_address);
  logic [AMOUNT_BITS-1:0] last_turn;
  always_ff @(posedge clk) last_turn <= turn;
  rotator #(LANES, INDEX_BITS) to_banks (.amount(-turn), .given(rising_b_address), .turned(b_index));
  rotator #(LANES, SMALL_BITS) from_banks (.amount(last_turn), .given(b_read), .turned(rising_b));

  wire [ringvp_design::SLOT_REQUEST_BITS-1:0] of_d, of_b, of_u, of_v, of_w;
  slot_reader #(1, 0) d_port (
      .select(d_slot), .answering(d_slot), .enable(read_d), .index(d_address), .data(d_data),
      .requests(of_d), .*);
  slot_reader #(LANES, 1) b_port (
      .select(b_slot), .answering(b_slot), .enable({LANES{read_b}}), .index(b_index), .data(b_read),
      .requests(of_b), .*);
  slot_reader #(LANES, 0) u_port (
      .select(u_slot), .answering(u_slot), .enable(read_u), .index({LANES{addend_address}}),
      .data(u_read), .requests(of_u), .*);
  slot_reader #(LANES, 1) v_port (
      .select(v_slot), .answering(v_slot), .enable(read_v), .index({LANES{addend_address}}),
      .data(v_read), .requests(of_v), .*);
  slot_writer #(LANES) w_port (
      .select(w_slots), .enable(write), .index({LANES{w_address}}), .data(w_written),
      .requests(of_w));
  assign slot_requests = of_d | of_b | of_u | of_v | of_w;
endmodule
