// Takes the `ntt` multiplier through its passes. In each cycle of a pass, LANES jobs are read, the
// ones before enter the butterflies, and those from five cycles earlier leave them and are written.
// The next pass begins when the last have left.
//
//   pass       One bit each. A transform has a pass for each layer.
//   level      A layer pairs coefficients that are 2^level apart.
//   *_job      The first of that stage's jobs. Its top bit marks the jobs before `first_products`
//              that multiply each odd coefficient of D by its point's root.
module ntt_sequencer #(
    parameter int N = 256,
    parameter int LANES = 1,
    parameter int POINT_SIZE = 1,
    localparam int INDEX_BITS = $clog2(N)
) (
    input clk,
    input reset,
    input start,
    input transforms,
    input inverts,
    input base_multiplies,
    input erases,
    input add_v,
    output last,

    output forward_d,
    output forward_b,
    output points,  // multiplies the two transforms
    output inverse,
    output scaling,  // ends an inverse transform, and adds U
    output first_products,  // of `base_multiply`
    output second_products,  // if a point is a pair
    output adding_v,
    output erasing,
    output logic [3:0] level,
    output is_first_layer,
    output is_last_layer,

    output logic reads,
    output [INDEX_BITS:0] reading_job,
    output [INDEX_BITS:0] entering_job,
    output writes,
    output [INDEX_BITS:0] leaving_job
);
  localparam int LATENCY = 6;  // from an address to its result
  localparam int LANE_BITS = $clog2(LANES), STEP_BITS = INDEX_BITS + 1 - LANE_BITS;
  localparam [3:0] LOWEST = 4'(POINT_SIZE - 1), HIGHEST = 4'(INDEX_BITS - 1);
  localparam [3:0] IDLE = 0, FORWARD_D = 1, FORWARD_B = 2, POINTS = 3, INVERSE = 4, SCALING = 5;
  localparam [3:0] FIRST_PRODUCTS = 6, SECOND_PRODUCTS = 7, ADDING_V = 8, ERASING = 9;

  logic [3:0] pass;
  logic [STEP_BITS-1:0] reading, entering, leaving;
  logic [LATENCY:1] in_flight;

  assign {forward_d, forward_b, points} = {pass == FORWARD_D, pass == FORWARD_B, pass == POINTS};
  assign {inverse, scaling, erasing} = {pass == INVERSE, pass == SCALING, pass == ERASING};
  assign {first_products, adding_v} = {pass == FIRST_PRODUCTS, pass == ADDING_V};
  assign second_products = POINT_SIZE == 2 && pass == SECOND_PRODUCTS;
  assign is_first_layer = level == (inverse ? LOWEST : HIGHEST);
  assign is_last_layer = level == (inverse ? HIGHEST : LOWEST);
  assign writes = in_flight[LATENCY];
  assign reading_job = (INDEX_BITS + 1)'(reading) << LANE_BITS;
  assign entering_job = (INDEX_BITS + 1)'(entering) << LANE_BITS;
  assign leaving_job = (INDEX_BITS + 1)'(leaving) << LANE_BITS;

  wire is_layer = forward_d || forward_b || inverse;
  wire [STEP_BITS-1:0] last_step =
      is_layer || erasing ? STEP_BITS'(N / 2 / LANES - 1) : STEP_BITS'(N / LANES - 1);
  wire ends_pass = writes && leaving == last_step;
  wire repeats = is_layer && !is_last_layer;
  wire [3:0] closing = add_v ? ADDING_V : IDLE;

  logic [3:0] next;
  always @*
    case (repeats ? 4'hf : pass)
      IDLE: next = erases ? ERASING : base_multiplies ? FIRST_PRODUCTS : inverts ? INVERSE : FORWARD_D;
      FORWARD_D: next = transforms ? IDLE : FORWARD_B;
      FORWARD_B: next = POINTS;
      POINTS: next = INVERSE;
      INVERSE: next = SCALING;
      FIRST_PRODUCTS: next = POINT_SIZE == 2 ? SECOND_PRODUCTS : closing;
      SCALING, SECOND_PRODUCTS: next = closing;
      ADDING_V, ERASING: next = IDLE;
      default: next = pass;
    endcase
  assign last = ends_pass && next == IDLE;

  // The roots' jobs count up to 0, so the products follow them with no gap.
  wire [STEP_BITS-1:0] first_step =
      POINT_SIZE == 2 && next == FIRST_PRODUCTS ? -(STEP_BITS'(N / 2 / LANES)) : '0;

  always_ff @(posedge clk)
    if (reset) {pass, level, reads, reading, entering, leaving, in_flight} <= 0;
    else begin
      in_flight <= {in_flight[LATENCY-1:1], reads};
      if (reads) entering <= reading;
      if (start || ends_pass) begin
        {pass, reads, reading, leaving} <= {next, next != IDLE, first_step, first_step};
        if (repeats) level <= inverse ? level + 1 : level - 1;
        else level <= next == INVERSE ? LOWEST : next == FORWARD_D || next == FORWARD_B ? HIGHEST : 0;
      end else begin
        if (reading == last_step) reads <= 0;
        else if (reads) reading <= reading + 1;
        if (writes) leaving <= leaving + 1;
      end
    end
endmodule
