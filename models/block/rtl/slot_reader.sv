// A `bank_reader` for the polynomials in polynomial RAM. A slot is a bit at the place of its number.
// It gives residues, or with AS_SMALL what a small slot holds, whichever kind of slot it reads.
module slot_reader #(
    parameter int LANES = 1,
    parameter bit AS_SMALL = 0,
    localparam int INDEX_BITS = ringvp_design::INDEX_BITS,
    localparam int BITS = ringvp_design::BITS,
    localparam int SMALL_BITS = ringvp_design::SMALL_BITS,
    localparam int DATA_BITS = AS_SMALL ? SMALL_BITS : BITS
) (
    input clk,
    input reset,
    input [31:0] select,
    input [31:0] answering,
    input [LANES-1:0] enable,
    input [LANES*INDEX_BITS-1:0] index,
    output [LANES*DATA_BITS-1:0] data,
    output [ringvp_design::SLOT_REQUEST_BITS-1:0] requests,
    input [ringvp_design::SLOT_WORD_BITS-1:0] slot_words
);
  localparam int N = ringvp_design::N, BANKS = ringvp_design::BANKS;
  localparam int SLOTS = ringvp_design::SLOTS, WIDE = ringvp_design::WIDE_SLOTS;
  localparam bit SKEWED = ringvp_design::SKEWED;

  function automatic [SLOTS-1:0] wide_of(input [31:0] slots);
    wide_of = SLOTS'(slots & ringvp_design::WIDE_MASK);
  endfunction
  function automatic [SLOTS-1:0] small_of(input [31:0] slots);
    small_of = SLOTS'((slots & ringvp_design::SMALL_MASK) >> 16 << WIDE);
  endfunction

  if (!ringvp_design::SMALL_IS_NARROW) begin : alike
    bank_reader #(SLOTS, N, BITS, 1, BANKS, SKEWED, LANES) reader (
        .select(wide_of(select) | small_of(select)),
        .answering(wide_of(answering) | small_of(answering)), .words(slot_words), .*);
  end else begin : apart
    // Each kind has its own multiplexers, so the converter is still unless it is needed.
    wire [ringvp_design::SLOT_REQUEST_BITS-1:0] wide_requests, small_requests;
    wire [LANES*BITS-1:0] wide_data, small_data;
    bank_reader #(SLOTS, N, BITS, 1, BANKS, SKEWED, LANES) wide_reader (
        .select(wide_of(select)), .answering(wide_of(answering)), .data(wide_data),
        .requests(wide_requests), .words(slot_words), .*);
    bank_reader #(SLOTS, N, BITS, 1, BANKS, SKEWED, LANES) small_reader (
        .select(small_of(select)), .answering(small_of(answering)), .data(small_data),
        .requests(small_requests), .words(slot_words), .*);
    assign requests = wide_requests | small_requests;
    wire unused = &small_data;

    for (genvar l = 0; l < LANES; l++) begin : lane
      wire [BITS-1:0] residue = wide_data[l*BITS+:BITS];
      wire [SMALL_BITS-1:0] narrow = small_data[l*BITS+:SMALL_BITS];
      wire [DATA_BITS-1:0] converted;
      if (AS_SMALL) begin : as_small
        small_format #(1) format (.given(residue), .converted);
        assign data[l*DATA_BITS+:DATA_BITS] = converted | narrow;
      end else begin : as_residue
        small_format #(0) format (.given(narrow), .converted);
        assign data[l*DATA_BITS+:DATA_BITS] = converted | residue;
      end
    end
  end
endmodule
