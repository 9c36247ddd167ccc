// The two working polynomials of the `ntt` multiplier, with three read ports and two write ports.
// Each `*_work` has a bit for either polynomial. The factor is read where x is.
module ntt_workspace #(
    parameter int N = 256,
    parameter int BITS = 13,
    parameter int LANES = 1,
    localparam int INDEX_BITS = $clog2(N)
) (
    input clk,
    input reset,

    input [1:0] x_work,
    input [1:0] y_work,
    input [1:0] factor_work,
    input [LANES-1:0] x_enable,
    input [LANES-1:0] y_enable,
    input [INDEX_BITS-1:0] x_index,
    input [INDEX_BITS-1:0] y_index,
    output [LANES*BITS-1:0] work_x,
    output [LANES*BITS-1:0] work_y,
    output [LANES*BITS-1:0] work_factor,

    input [1:0] written_work,
    input [LANES-1:0] low_enable,
    input [LANES-1:0] high_enable,
    input [INDEX_BITS-1:0] low_index,
    input [INDEX_BITS-1:0] high_index,
    input [LANES*BITS-1:0] lows,
    input [LANES*BITS-1:0] highs
);
  localparam int BANKS = 2 * LANES;
  localparam int ROW_BITS = N > BANKS ? INDEX_BITS - $clog2(BANKS) : 1;

  wire [2*BANKS*(BITS+2+2*ROW_BITS)-1:0] x_reads, y_reads, factor_reads, low_writes, high_writes;
  wire [2*BANKS*BITS-1:0] words;
  banked_ram #(2, N, BITS, 1, BANKS) polynomials (
      .clk, .requests(x_reads | y_reads | factor_reads | low_writes | high_writes), .words);

  bank_reader #(2, N, BITS, 1, BANKS, 1, LANES) x_port (
      .select(x_work), .answering(x_work), .enable(x_enable), .index({LANES{x_index}}),
      .data(work_x), .requests(x_reads), .*);
  bank_reader #(2, N, BITS, 1, BANKS, 1, LANES) y_port (
      .select(y_work), .answering(y_work), .enable(y_enable), .index({LANES{y_index}}),
      .data(work_y), .requests(y_reads), .*);
  bank_reader #(2, N, BITS, 1, BANKS, 1, LANES) factor_port (
      .select(factor_work), .answering(factor_work), .enable(x_enable), .index({LANES{x_index}}),
      .data(work_factor), .requests(factor_reads), .*);
  bank_writer #(2, N, BITS, 1, BANKS, 1, LANES) low_port (
      .select(written_work), .enable(low_enable), .index({LANES{low_index}}), .data(lows),
      .requests(low_writes));
  bank_writer #(2, N, BITS, 1, BANKS, 1, LANES) high_port (
      .select(written_work), .enable(high_enable), .index({LANES{high_index}}), .data(highs),
      .requests(high_writes));
endmodule
