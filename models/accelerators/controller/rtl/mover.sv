// The controller's data path. It moves beats between memory, polynomial RAM, a buffer of one burst
// and the message, as `ringvp_moves` describes. What it reads lands a cycle later, while the
// sequencer may have gone on. Places are as in `polyram`.
module mover #(
    parameter int SIZE_BITS = 12,
    localparam int BUS_BITS = ringvp_design::BUS_BITS,
    localparam int WORDS = BUS_BITS / 32
) (
    input clk,
    input reset,
    input forget,  // clears the buffer

    input [1:0] mode,
    input again,
    input [2:0] source,
    input [2:0] sink,
    input [31:0] address,
    input [SIZE_BITS-1:0] size,
    input [13:0] from_place,
    input [13:0] to_place,
    output ends_burst,
    output is_last_burst,
    output faults,
    output [31:0] burst_address,
    output logic [2:0] landing,  // the sink that takes data in this cycle, if any
    output [8:0] landing_beat,

    // Hashing moves single words, at `from_place` and `to_place`, while `mode` rests.
    input reads_word,
    input writes_word,
    input [31:0] word,
    output [31:0] buffered_word,

    output [13:0] read_place,
    output [WORDS-1:0] read_strobes,
    input [BUS_BITS-1:0] slot_read_data,
    output [13:0] write_place,
    output [4*WORDS-1:0] write_strobes,
    output [BUS_BITS-1:0] slot_write_data,

    output dma_request,
    output dma_write,
    output [31:0] dma_address,
    output [4*WORDS-1:0] dma_strobes,
    output [BUS_BITS-1:0] dma_write_data,
    input dma_ready,
    input dma_error,
    input [BUS_BITS-1:0] dma_read_data
);
  localparam int Q = ringvp_design::Q, BITS = ringvp_design::BITS, WORD_BITS = $clog2(WORDS);
  localparam int FIELD = 32 / ringvp_design::COEFFICIENTS_PER_WORD;
  localparam bit MASKS = ringvp_design::CONFIG_SHARES == 2;

  wire moves, fetches;
  wire [SIZE_BITS-WORD_BITS-3:0] beat, fetched_beat;
  wire [4*WORDS-1:0] fetched_strobes;
  dma_engine #(4 * WORDS, SIZE_BITS) engine (.strobes(dma_strobes), .*);

  wire [8:0] to_word = to_place[8:0] + (9'(beat) << WORD_BITS);
  wire [13:0] place = {to_place[13:9], to_word};
  logic [13:0] landing_place;
  logic [4*WORDS-1:0] landing_strobes;
  logic from_memory, from_message;
  always_ff @(posedge clk) begin
    landing <= !reset && moves && !dma_write ? sink : '0;
    if (reset) {landing_place, landing_strobes, from_memory, from_message} <= 0;
    else if (moves && !dma_write) begin
      {landing_place, landing_strobes} <= {place, dma_strobes};
      {from_memory, from_message} <= {dma_request, source == ringvp_moves::FROM_MESSAGE};
    end
  end
  assign landing_beat = landing_place[8:0] >> WORD_BITS;

  wire [BUS_BITS-1:0] buffered, message, encoded, remasked;
  wire [BUS_BITS-1:0] landing_data =
      landing == 0 ? '0 : from_memory ? dma_read_data : from_message ? encoded : slot_read_data;
  wire remasks = MASKS && dma_write && source >= ringvp_moves::MASKED;
  assign dma_write_data =
      !dma_write ? '0 : remasks ? remasked : source == ringvp_moves::FROM_BUFFER ? buffered :
      source == ringvp_moves::FROM_MESSAGE ? message : slot_read_data;

  wire reads_slot = fetches && (source == ringvp_moves::FROM_SLOT || remasks);
  wire [8:0] from_word = from_place[8:0] + (reads_slot ? 9'(fetched_beat) << WORD_BITS : '0);
  assign read_place = {from_place[13:9], from_word};
  for (genvar w = 0; w < WORDS; w++) begin : read_word
    assign read_strobes[w] = reads_slot && fetched_strobes[4*w] || reads_word && w == 0;
  end

  wire lands_in_slot = landing == ringvp_moves::TO_SLOT;
  wire word_to_slot = writes_word && sink == ringvp_moves::TO_SLOT;
  assign write_place = lands_in_slot ? landing_place : remasks ? place : word_to_slot ? to_place : '0;
  assign write_strobes =
      lands_in_slot ? landing_strobes : remasks && moves ? dma_strobes : word_to_slot ? (4 * WORDS)'(15) : '0;
  assign slot_write_data =
      lands_in_slot ? landing_data : remasks ? remasked : word_to_slot ? BUS_BITS'(word) : '0;

  wire decodes = landing == ringvp_moves::TO_DECODER;
  wire unused = &{beat, fetched_beat, fetched_strobes, forget};
  if (MASKS || ringvp_design::HAS_PACKER) begin : burst
    wire lands = landing == ringvp_moves::TO_BUFFER;
    wire word_to_buffer = writes_word && !word_to_slot;
    word_registers #(16, WORDS) buffer (
        .clk, .reset(reset || forget), .written_beat(lands ? landing_beat : to_place[8:0] >> WORD_BITS),
        .enable(lands ? '1 : WORDS'(word_to_buffer) << (to_place[2:0] & 3'(WORDS - 1))),
        .written(lands ? landing_data : word_to_buffer ? {WORDS{word}} : '0),
        .read_beat(decodes ? landing_beat : dma_write ? 9'(beat) : from_place[8:0] >> WORD_BITS),
        .read(buffered));
  end else begin : no_burst
    assign buffered = 0;
  end
  assign buffered_word = 32'(buffered >> 32 * (32'(from_place) % WORDS));

  for (genvar l = 0; l < BUS_BITS / FIELD; l++) begin : lane
    // Minus the mask is its complement, and a carry into the adder.
    wire subtracts = source == ringvp_moves::UNMASKED;
    wire [BITS-1:0] mask = remasks ? slot_read_data[l*FIELD+:BITS] : '0;
    wire [BITS-1:0] sum;
    modular_adder #(Q) adder (
        .a(remasks ? buffered[l*FIELD+:BITS] : '0), .b(subtracts ? BITS'(Q - 1) - mask : mask),
        .carry(subtracts), .sum);
    assign remasked[l*FIELD+:FIELD] = FIELD'(sum);
  end

  if (ringvp_design::CONTROLLER_RUNS_LWE) begin : lwe
    message_coder coder (
        .loads(landing == ringvp_moves::TO_MESSAGE), .encodes(lands_in_slot && from_message),
        .landing_data(from_memory ? dma_read_data : slot_read_data),
        .other_share(MASKS && decodes ? buffered : '0), .beat(9'(beat)), .*);
  end else begin : no_lwe
    assign {message, encoded} = 0;
  end
endmodule
