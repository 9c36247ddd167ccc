// Cuts a move of `size` bytes into bursts of up to 16 beats, and drives the DMA port. Its inputs
// are held until the burst ends, and the next may follow at once.
//
// A burst to or from memory has one cycle more than its beats. A read spends it at the end, when the
// last data arrive. A write spends it at the start, when the first data are fetched.
module dma_engine #(
    parameter int BYTES = 4,
    parameter int SIZE_BITS = 12,
    localparam int BYTE_BITS = $clog2(BYTES),
    localparam int BEAT_BITS = SIZE_BITS - BYTE_BITS
) (
    input clk,
    input reset,

    input [1:0] mode,
    input again,  // the next burst covers the same bytes
    input [31:0] address,
    input [SIZE_BITS-1:0] size,  // at least 1
    output ends_burst,
    output is_last_burst,
    output faults,  // with `ends_burst`: a beat of it has failed
    output [31:0] burst_address,

    output moves,  // `beat` is moved at this edge
    output logic [BEAT_BITS-1:0] beat,
    output [BYTES-1:0] strobes,
    output fetches,  // `fetched_beat` is needed in the next cycle
    output [BEAT_BITS-1:0] fetched_beat,
    output [BYTES-1:0] fetched_strobes,

    output dma_request,
    output dma_write,
    output [31:0] dma_address,
    input dma_ready,
    input dma_error
);
  logic turned;  // a read has had its last beat, or a write its first fetch
  logic has_failed;

  wire [BEAT_BITS-1:0] last_beat;
  wire [BYTE_BITS-1:0] last_byte;
  assign {last_beat, last_byte} = size - 1;
  wire [BYTES-1:0] last_strobes = {BYTES{1'b1}} >> ~last_byte;
  assign is_last_burst = beat == last_beat;
  wire closes = is_last_burst || &beat[3:0];

  wire reads = mode == ringvp_moves::READ, streams = mode == ringvp_moves::STREAM;
  assign dma_write = mode == ringvp_moves::WRITE;
  assign dma_request = reads && !turned || dma_write && turned;
  assign dma_address = address + (32'(beat) << BYTE_BITS);
  assign burst_address = address + (32'(beat) >> 4 << BYTE_BITS + 4);

  wire passes = dma_request && dma_ready || streams;
  wire fails = has_failed || dma_request && dma_ready && dma_error;
  assign moves = passes && !fails;
  assign ends_burst = reads ? turned : passes && closes;
  assign faults = ends_burst && fails;
  assign strobes = is_last_burst ? last_strobes : '1;

  assign fetches = streams || dma_write && (!turned || passes && !closes);
  assign fetched_beat = beat + BEAT_BITS'(turned);
  assign fetched_strobes = fetched_beat == last_beat ? last_strobes : '1;

  always_ff @(posedge clk)
    if (reset || faults) {beat, turned, has_failed} <= 0;
    else if (ends_burst) begin
      beat <= again ? beat >> 4 << 4 : is_last_burst ? '0 : beat + 1;
      turned <= 0;
    end else begin
      if (passes && !closes) beat <= beat + 1;
      turned <= dma_write || reads && passes && closes;
      has_failed <= fails;
    end
endmodule
