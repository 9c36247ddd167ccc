// The `ntt` multiplier: LANES butterflies share the layers of an in-place transform. Between passes
// the values wait in two working polynomials, FIRST and SECOND.
//
// Every job is x +- twiddle * y. A layer's job reads and writes a pair; any other, one coefficient.
module ntt_multiplier #(
    localparam int N = ringvp_design::N,
    localparam int LANES = ringvp_design::MULTIPLIER_LANES,
    localparam int POINT_SIZE = ringvp_design::MULTIPLIER_POINT_SIZE
) (
    input clk,
    input reset,
    input start,
    input transforms,
    input inverts,
    input base_multiplies,
    input erases,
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
  localparam int Q = ringvp_design::Q, BITS = ringvp_design::BITS, ROW = LANES * BITS;
  localparam int INDEX_BITS = ringvp_design::INDEX_BITS;
  localparam bit PAIRS = POINT_SIZE == 2;
  localparam [1:0] NEITHER = 0, FIRST = 1, SECOND = 2;
  localparam [3:0] LANE_BITS = 4'($clog2(LANES));

  wire forward_d, forward_b, points, inverse, scaling, first_products, second_products;
  wire adding_v, erasing, is_first_layer, is_last_layer, reads, writes;
  wire [3:0] level;
  wire [INDEX_BITS:0] reading_job, entering_job, leaving_job;
  ntt_sequencer #(N, LANES, POINT_SIZE) sequencer (.*);

  wire forward = forward_d || forward_b;
  wire is_layer = forward || inverse;
  wire products = first_products || second_products;
  wire reads_roots = PAIRS && reading_job[INDEX_BITS];
  wire enters_roots = PAIRS && first_products && entering_job[INDEX_BITS];
  wire leaves_roots = PAIRS && leaving_job[INDEX_BITS];

  // Pairs closer than LANES are fetched as two neighbouring groups, and sorted afterwards.
  wire [INDEX_BITS-1:0] gap = INDEX_BITS'(1) << level & ~(INDEX_BITS'(LANES - 1));
  wire [INDEX_BITS-1:0] distance = gap != 0 ? gap : INDEX_BITS'(LANES);
  function automatic [2*INDEX_BITS-1:0] indices_of(input [INDEX_BITS-1:0] job, input is_pair,
                                                   input [INDEX_BITS-1:0] apart);
    logic [INDEX_BITS-1:0] low;
    low = (job & ~(apart - 1)) << 1 | job & apart - 1;
    indices_of = is_pair ? {low | apart, low} : {job, job};
  endfunction
  function automatic [LANES-1:0] odd_lanes(input is_odd);
    for (int l = 0; l < LANES; l++) odd_lanes[l] = is_odd || l % 2 == 1;
  endfunction

  // The stage of the addresses.
  wire [INDEX_BITS-1:0] x_index, y_index;
  assign {y_index, x_index} = indices_of(INDEX_BITS'(reading_job), is_layer || reads_roots, distance);
  wire [31:0] source = !is_layer || !is_first_layer ? 0 :
      forward_b ? b_slot : forward_d || inverts ? d_slot : 0;
  wire [1:0] working = forward_b ? SECOND : FIRST;
  wire [1:0] layer_work = is_layer && (!is_first_layer || inverse && !inverts) ? working : NEITHER;
  wire [31:0] x_slot = source | (scaling || first_products ? u_slot : 0);
  wire [31:0] y_slot = source | (products ? d_slot : 0) | (adding_v ? v_slot : 0);
  wire [31:0] factor_slot = products ? b_slot : 0;
  wire [1:0] x_work = second_products || adding_v ? FIRST : layer_work;
  wire [1:0] y_work = points || scaling ? FIRST : second_products ? SECOND : layer_work;
  wire [1:0] factor_work = points ? SECOND : NEITHER;

  // (d0 + d1 x)(b0 + b1 x) is d0 b0 + root d1 b1 + (d0 b1 + d1 b0) x. The first products take d0,
  // and the second ones take root d1 from SECOND, or d1.
  wire takes_d0 = PAIRS && first_products && !reads_roots;
  wire [LANES-1:0] all = {LANES{reads}}, odd_y = odd_lanes(y_index[0]);

  wire [ROW-1:0] slot_x, slot_y, slot_factor, work_x, work_y, work_factor;
  wire [ringvp_design::SLOT_REQUEST_BITS-1:0] x_reads, y_reads, factor_reads, low_writes, high_writes;
  slot_reader #(LANES) x_port (
      .select(reads_roots ? d_slot : x_slot), .answering(enters_roots ? d_slot : x_slot),
      .enable(reads_roots ? all & odd_lanes(0) : all), .index({LANES{x_index}}), .data(slot_x),
      .requests(x_reads), .*);
  slot_reader #(LANES) y_port (
      .select(y_slot), .answering(y_slot),
      .enable(takes_d0 ? all & ~odd_lanes(0) : reads_roots || second_products ? all & odd_y : all),
      .index({LANES{y_index & ~(INDEX_BITS'(takes_d0))}}), .data(slot_y), .requests(y_reads), .*);
  slot_reader #(LANES) factor_port (
      .select(factor_slot), .answering(factor_slot), .enable(reads_roots ? '0 : all),
      .index({LANES{x_index ^ INDEX_BITS'(second_products)}}), .data(slot_factor),
      .requests(factor_reads), .*);

  // The stage of the butterflies' inputs.
  wire [ROW-1:0] constants, xs, ys, mixed_y, sums, differences;
  wire from_table = is_layer || scaling || enters_roots;
  ntt_twiddles #(N, Q, LANES, POINT_SIZE, ringvp_design::MULTIPLIER_ROOTS) tables (
      .job(from_table ? INDEX_BITS'(entering_job) : '0), .twiddles(constants), .*);
  butterfly_pairing #(LANES, BITS, 0) pairing (
      .level(is_layer || enters_roots ? level : LANE_BITS), .given({mixed_y, slot_x | work_x}),
      .sorted({ys, xs}));

  wire [LANES-1:0] enters_odd = odd_lanes(entering_job[0]);
  for (genvar l = 0; l < LANES; l++) begin : lane
    localparam int EVEN = l / 2 * 2, OTHER = (l ^ 1) % LANES;
    assign mixed_y[l*BITS+:BITS] =
        PAIRS && first_products && !enters_roots ? slot_y[EVEN*BITS+:BITS] :
        !second_products ? slot_y[l*BITS+:BITS] | work_y[l*BITS+:BITS] :
        enters_odd[l] ? slot_y[l*BITS+:BITS] : work_y[l*BITS+:BITS];
    wire [BITS-1:0] twiddle =
        from_table ? constants[l*BITS+:BITS] :
        second_products ? slot_factor[OTHER*BITS+:BITS] :
        slot_factor[l*BITS+:BITS] | work_factor[l*BITS+:BITS] | BITS'(adding_v);

    wire [3*BITS-1:0] unused_inputs;
    butterfly #(Q, 0) core (
        .clk, .reset, .x_in(enters_roots ? '0 : xs[l*BITS+:BITS]), .y_in(ys[l*BITS+:BITS]),
        .twiddle_in(twiddle), .last_inputs(unused_inputs), .sum_out(sums[l*BITS+:BITS]),
        .difference_out(differences[l*BITS+:BITS]));
  end

  // The stage of the results. W may be V, and so must wait for it in FIRST.
  wire leaves_pair = is_layer || erasing || leaves_roots;
  wire gives_w = scaling || (PAIRS ? second_products : first_products);
  wire to_slots = forward_d && transforms && is_last_layer || gives_w && !add_v || adding_v;
  wire [31:0] written_slots = to_slots || erasing ? w_slots : 0;
  wire [1:0] written_work = to_slots ? NEITHER : erasing ? FIRST | SECOND : leaves_roots ? SECOND : working;

  wire [INDEX_BITS-1:0] low_index, high_index;
  assign {high_index, low_index} = indices_of(INDEX_BITS'(leaving_job), leaves_pair, distance);
  wire [LANES-1:0] low_enable = {LANES{writes}} & (leaves_roots ? ~odd_lanes(0) : '1);
  wire [LANES-1:0] high_enable =
      {LANES{writes && leaves_pair}} & (leaves_roots ? ~odd_lanes(high_index[0]) : '1);
  wire subtracts = negate && !leaves_pair && (scaling || products);
  wire [ROW-1:0] lows, highs;
  butterfly_pairing #(LANES, BITS, 1) unpairing (
      .level(leaves_pair ? level : LANE_BITS), .given({differences, subtracts ? differences : sums}),
      .sorted({highs, lows}));

  slot_writer #(LANES) low_port (
      .select(written_slots), .enable(low_enable), .index({LANES{low_index}}), .data(lows),
      .requests(low_writes));
  slot_writer #(LANES) high_port (
      .select(written_slots), .enable(high_enable), .index({LANES{high_index}}), .data(highs),
      .requests(high_writes));
  assign slot_requests = x_reads | y_reads | factor_reads | low_writes | high_writes;

  ntt_workspace #(N, BITS, LANES) workspace (
      .clk, .reset, .x_work, .y_work, .factor_work, .x_enable(all),
      .y_enable(second_products ? all & ~odd_y : all), .x_index, .y_index, .work_x, .work_y,
      .work_factor, .written_work, .low_enable, .high_enable, .low_index, .high_index, .lows, .highs);
endmodule
