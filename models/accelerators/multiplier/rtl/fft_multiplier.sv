// The `fft` multiplier: N Montgomery butterflies do a whole layer of a 2N-point transform at once.
// Values circulate through their pipelines, so a pass takes five cycles. In the forward passes B
// follows D one cycle behind. Between jobs a butterfly keeps its inputs, and so is still.
//
// Each bank of a slot is one register, so all of a polynomial is there without being asked for.
module fft_multiplier #(
    localparam int N = ringvp_design::N
) (
    input clk,
    input reset,
    input start,
    input negate,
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
  localparam int Q = ringvp_design::Q, BITS = ringvp_design::BITS, LAYERS = $clog2(N);
  localparam [2*N*BITS-1:0] ROOTS = ringvp_design::MULTIPLIER_ROOTS;
  // The forward passes are 0 to LAYERS, and the inverse ones lie between the next two.
  localparam int PRODUCTS = LAYERS + 1, UNTWIST = 2 * LAYERS + 2, ADD_V = UNTWIST + 1;
  localparam [2:0] LAST_TICK = 4, PAUSE = 7;

  // A pause comes before the first pass, before the products, and as the result is written.
  logic running, writes;
  logic [4:0] pass;
  logic [2:0] tick;
  wire is_final = pass == 5'(ADD_V) || pass == 5'(UNTWIST) && !add_v;
  assign last = writes;

  always_ff @(posedge clk)
    if (reset || start) {running, writes, pass, tick} <= {!reset, 1'b0, 5'd0, PAUSE};
    else if (!running) writes <= 0;
    else if (tick != LAST_TICK) tick <= tick + 1;
    else if (is_final) {running, writes, tick} <= {2'b01, PAUSE};
    else {pass, tick} <= {pass + 5'd1, pass == 5'(LAYERS) ? PAUSE : 3'd0};

  wire [ADD_V:0] passes = (ADD_V + 1)'(1) << pass;
  wire forward = |passes[LAYERS:0], inverse = |passes[UNTWIST-1:PRODUCTS+1];
  wire enters = tick == 0 || forward && tick == 1;

  wire [31:0] source = !enters ? 0 : passes[0] ? (tick == 0 ? d_slot : b_slot) :
      passes[UNTWIST] ? u_slot : passes[ADD_V] ? v_slot : 0;
  wire [N*BITS-1:0] operand, sums, differences, points, points_of_d;
  wire [N*BITS-1:0] results = negate && passes[UNTWIST] ? differences : sums;
  wire [ringvp_design::SLOT_REQUEST_BITS-1:0] unused_reads;
  wire [N*LAYERS-1:0] no_index = 0;
  slot_reader #(N) read_port (
      .select(32'd0), .answering(source), .enable({N{1'b0}}), .index(no_index), .data(operand),
      .requests(unused_reads), .*);
  slot_writer #(N) write_port (
      .select(w_slots), .enable({N{writes}}), .index(no_index), .data(results),
      .requests(slot_requests));

  // D's points are ready a cycle before B's.
  gated_register #(N * BITS) waiting (
      .clk, .reset(1'b0), .enable(passes[PRODUCTS] && tick == PAUSE), .next(points),
      .value(points_of_d));

  // Montgomery's reduction divides by R = 2^BITS, so constants are multiplied by it.
  function automatic [63:0] times_r(input [63:0] value);
    times_r = (value << BITS) % 64'(Q);
  endfunction
  function automatic [BITS-1:0] twiddle_of(input int i, input int number);
    int exponent, layer;
    logic [63:0] value;
    layer = number - PRODUCTS - 1;
    exponent = 0;
    if (number <= LAYERS) for (int k = 0; k < number; k++) exponent += (i >> k) % 2 * (N >> k + 1);
    else if (number == UNTWIST) exponent = -i;
    else if (number > PRODUCTS && number < UNTWIST) exponent = -(2 * i >> LAYERS - layer) * (N >> layer);
    value = 64'(ROOTS[(exponent&2*N-1)*BITS+:BITS]);
    // This also divides by N, and makes up for the R that the products have lost.
    if (number == UNTWIST) value = times_r(value * 64'(32'(Q - (Q - 1) / N)) % 64'(Q));
    twiddle_of = number == PRODUCTS ? '0 : BITS'(times_r(value));
  endfunction

  for (genvar i = 0; i < N; i++) begin : lane
    // A forward pass gives its sums and differences in turns, and an inverse one its sums first.
    wire [BITS-1:0] lower = i % 2 == 0 ? sums[i/2*BITS+:BITS] : differences[i/2*BITS+:BITS];
    wire [BITS-1:0] upper = i % 2 == 0 ? sums[(N+i)/2*BITS+:BITS] : differences[(N+i)/2*BITS+:BITS];
    wire [BITS-1:0] inverted = i < N / 2 ? sums[i*BITS+:BITS] : differences[i%(N/2)*BITS+:BITS];
    localparam int PAIR = 2 * i % N;
    wire [2*BITS-1:0] pair = i < N / 4 || passes[PRODUCTS+1] ?
        sums[PAIR*BITS+:2*BITS] : differences[PAIR%(N/2)*BITS+:2*BITS];
    // Reduction by x^N + 1 keeps only the odd points, which end up in the upper half.
    assign points[i*BITS+:BITS] = upper;

    wire [(ADD_V+1)*BITS-1:0] constants;
    for (genvar p = 0; p <= ADD_V; p++) begin : of_pass
      localparam [BITS-1:0] TWIDDLE = twiddle_of(i, p);
      assign constants[p*BITS+:BITS] = TWIDDLE;
    end

    wire [BITS-1:0] read = operand[i*BITS+:BITS];
    wire [BITS-1:0] untwisted = negate ? differences[i*BITS+:BITS] : sums[i*BITS+:BITS];
    logic [BITS-1:0] x, y, twiddle;
    always @* begin
      twiddle = passes[PRODUCTS] ? upper : '0;
      for (int p = 0; p <= ADD_V; p++) twiddle = twiddle | (passes[p] ? constants[p*BITS+:BITS] : '0);
      if (passes[0]) {x, y} = {read, {BITS{1'b0}}};
      else if (forward) {x, y} = {lower, upper};
      else if (passes[PRODUCTS]) {x, y} = {{BITS{1'b0}}, points_of_d[i*BITS+:BITS]};
      else if (inverse && i < N / 2) {y, x} = pair;
      else if (passes[UNTWIST]) {x, y} = {read, inverted};
      else {x, y} = {untwisted, read};
    end

    wire [3*BITS-1:0] last_inputs;
    wire [3*BITS-1:0] inputs = enters && (i < N / 2 || !inverse) ? {twiddle, y, x} : last_inputs;
    butterfly #(Q, 1) core (
        .clk, .reset, .x_in(inputs[0+:BITS]), .y_in(inputs[BITS+:BITS]),
        .twiddle_in(inputs[2*BITS+:BITS]), .last_inputs, .sum_out(sums[i*BITS+:BITS]),
        .difference_out(differences[i*BITS+:BITS]));
  end
endmodule
