// SLOTS arrays of DEPTH words, each spread over BANKS memories, so that neighbouring words can be
// accessed in one cycle. `bank_reader` and `bank_writer` make the requests. Theirs are zero for the
// banks that they leave alone, so any number of them are joined by OR.
//
// Bank b of slot s has entry s * BANKS + b of `requests` and of `words`. A request is, from its top,
// the write's data, enables and row, and the read's enable and row.
module banked_ram #(
    parameter int SLOTS = 2,
    parameter int DEPTH = 256,
    parameter int BITS = 13,
    parameter int PARTS = 1,
    parameter int BANKS = 2,
    parameter bit TWO_PORTS = 1,
    // The slots from NARROW_FROM on keep only the lowest NARROW_BITS of a word.
    parameter int NARROW_FROM = SLOTS,
    parameter int NARROW_BITS = BITS,
    localparam int ROWS = (DEPTH + BANKS - 1) / BANKS,
    localparam int ROW_BITS = ROWS > 1 ? $clog2(ROWS) : 1,
    localparam int REQUEST_BITS = BITS + PARTS + 1 + 2 * ROW_BITS
) (
    input clk,
    input [SLOTS*BANKS*REQUEST_BITS-1:0] requests,
    output [SLOTS*BANKS*BITS-1:0] words
);
  for (genvar s = 0; s < SLOTS; s++) begin : slot
    localparam int KEPT = s < NARROW_FROM ? BITS : NARROW_BITS;

    wire [BANKS*REQUEST_BITS-1:0] asked = requests[s*BANKS*REQUEST_BITS+:BANKS*REQUEST_BITS];
    wire [BANKS*BITS-1:0] answers;
    assign words[s*BANKS*BITS+:BANKS*BITS] = answers;

    wire [BANKS-1:0] accessed;
    wire slot_clk;
    ringvp_clock_gate gate (.clk, .enable(|accessed), .gated(slot_clk));

    for (genvar b = 0; b < BANKS; b++) begin : bank
      wire [BITS-1:0] data;
      wire [PARTS-1:0] write;
      wire read;
      wire [ROW_BITS-1:0] write_row, read_row;
      wire [KEPT-1:0] word;
      assign {data, write, write_row, read, read_row} = asked[b*REQUEST_BITS+:REQUEST_BITS];
      assign answers[b*BITS+:BITS] = BITS'(word);
      wire unused = &{data, write_row, read, read_row};

      if (ROWS > 1) begin : rows
        assign accessed[b] = read || |write;
        ringvp_ram #(ROWS, KEPT, PARTS, TWO_PORTS) ram (
            .clk(slot_clk), .read, .read_address(read_row), .read_data(word),
            .write, .write_address(write_row), .write_data(KEPT'(data)));
      end else begin : one_row
        // A bank of one word is a register, and offers that word all the time.
        assign accessed[b] = |write;
        gated_register #(KEPT) register (
            .clk(slot_clk), .reset(1'b0), .enable(|write), .next(KEPT'(data)), .value(word));
      end
    end
  end
endmodule
