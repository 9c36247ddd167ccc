// Converts a row of LANES coefficients a cycle to or from fields of any width, and compares and
// selects a word a cycle. The packer's registers say what the commands and formats do.
//
//   command   0 idle, 1 unpack, 2 pack, 3 check, 4 compare, 5 select, 6 erase. It and the next four
//             are held until `last`.
//   takes_b   Of `select`: the flag.
//   row_in    Row `issued` of D, in a cycle with `reads_row`.
//   word_in   Word `position` of D, in a cycle with `reads_word`. `other_in` is B's.
//   row_out   Is written to row `retired` of W, with `writes_row`.
//   word_out  Is written to word `position` of W, with `writes_word`.
//   fails     Sets the flag.
//   last      This is the operation's last cycle, which clears every register.
module field_packer #(
    parameter int N = 256,
    parameter int Q = 3329,
    parameter int LANES = 1,
    localparam int BITS = $clog2(Q)
) (
    input clk,
    input reset,
    input [2:0] command,
    input [2:0] format,
    input [4:0] bits,
    input [23:0] limit,
    input takes_b,
    input [LANES*BITS-1:0] row_in,
    input [31:0] word_in,
    input [31:0] other_in,
    output logic [9:0] position,
    output logic [10:0] issued,
    output logic [10:0] retired,
    output reads_row,
    output reads_word,
    output writes_row,
    output writes_word,
    output [LANES*BITS-1:0] row_out,
    output [31:0] word_out,
    output fails,
    output last
);
  localparam int ROW = LANES * BITS, WIDEST = ROW < 32 ? 32 : ROW;
  localparam [10:0] ROWS = 11'(N / LANES);
  localparam EXACT = 1, SCALED = 2, OFFSET = 3, HIGH = 4, LOW = 5;
  localparam [BITS-1:0] MODULUS = BITS'(Q);

  logic [ROW-1:0] inputs, results;
  logic loaded, ready;
  wire [32+ROW-1:0] held;
  wire [7:0] fill;

  wire unpacks = command == 1;
  wire packs = command == 2;
  wire checks = command == 3;
  wire compares = command == 4;
  wire on_rows = unpacks || packs || checks;
  wire on_words = command >= 4;

  wire [7:0] row_bits = 8'(LANES * bits);
  wire flushes = retired == ROWS;
  wire emits = packs && (fill >= 32 || flushes);
  wire fetches = unpacks && issued < ROWS && fill >= row_bits;
  wire [7:0] taken = fetches ? row_bits : !emits ? 0 : fill < 32 ? fill : 32;
  wire [7:0] left = fill - taken;
  // A row that finds no room in the gearbox holds up those behind it.
  wire advances = on_rows && !(packs && ready && left > 32);
  wire gives_row = packs && ready && advances;
  wire gives_word = unpacks && position * 32 < N * bits && left <= 8'(ROW);

  assign reads_row = advances && !unpacks && issued < ROWS;
  assign reads_word = gives_word || compares || command == 5;
  assign writes_row = unpacks && ready;
  assign writes_word = emits || on_words && !compares;
  assign row_out = writes_row ? results : 0;
  assign word_out = emits ? held[31:0] : command != 5 ? 0 : takes_b ? other_in : word_in;
  assign last = on_words ? 11'(position) + 1 == limit[10:0] :
      packs ? flushes && fill <= 32 : on_rows && ready && retired == ROWS - 1;

  wire [BITS-1:0] field_mask = ~({BITS{1'b1}} << bits);
  wire [BITS-1:0] half = field_mask ^ field_mask >> 1;
  wire [4:0] dropped = 5'(BITS) - bits;
  wire [BITS-1:0] rounding = ~({BITS{1'b1}} << dropped) >> 1;
  wire [4:0] lowering = unpacks ? bits : dropped;
  wire is_offset = format == OFFSET || format == LOW;
  wire [BITS-1:0] bound = BITS'(limit);
  wire unused = &limit;
  wire [BITS:0] negative_bound = (BITS + 1)'(Q) - {1'b0, bound};
  wire [ROW-1:0] converted, split;
  wire [LANES-1:0] out_of_bounds;

  genvar l;
  generate
    for (l = 0; l < LANES; l = l + 1) begin : lane
      wire [BITS-1:0] x = inputs[l*BITS+:BITS];
      wire [BITS-1:0] fraction;
      wire [2*BITS-1:0] widened;
      if (BITS <= 16) begin : scaler
        // With this, `fraction` is exactly the first BITS binary places of x / Q.
        localparam [3*BITS-1:0] RECIPROCAL = (3 * BITS)'(((64'd1 << 3 * BITS) + 64'(Q) - 1) / 64'(Q));
        assign fraction = BITS'((3 * BITS)'(x) * RECIPROCAL >> 2 * BITS);
        assign widened = (2 * BITS)'(x) * (2 * BITS)'(Q) + (2 * BITS)'(half);
      end else begin : no_scaler
        assign {fraction, widened} = 0;
      end
      wire [BITS:0] less = {1'b0, format == LOW ? half : bound} - {1'b0, x};  // The top bit is the borrow.
      wire [BITS-1:0] below = less[BITS] && (unpacks || format == OFFSET) ? BITS'(less) + MODULUS : BITS'(less);
      // Compression rounds a tie up, and Power2Round rounds it down.
      wire [BITS:0] rounded = {1'b0, format == SCALED ? fraction : x} + {1'b0, rounding} + (BITS + 1)'(format == SCALED);
      wire [BITS-1:0] lowered = BITS'((unpacks ? widened : (2 * BITS)'(rounded)) >> lowering);
      wire [BITS-1:0] raised = format == HIGH ? x << dropped : x;
      wire [BITS-1:0] unpacked = format == SCALED ? lowered : is_offset ? below :
          32'(raised) >= Q ? raised - MODULUS : raised;
      wire [BITS-1:0] field = format == SCALED || format == HIGH ? lowered :
          is_offset ? below : x;
      assign converted[l*BITS+:BITS] = !on_rows ? 0 : unpacks ? unpacked : field & field_mask;
      assign out_of_bounds[l] = checks ? x >= bound && {1'b0, x} <= negative_bound :
          unpacks && format == EXACT && 32'(x) >= Q;
      assign split[l*BITS+:BITS] = BITS'(held >> l * bits) & field_mask;
    end
  endgenerate
  assign fails = compares ? word_in != other_in : loaded && |out_of_bounds;

  logic [WIDEST-1:0] incoming;
  integer i;
  always @* begin
    incoming = gives_word ? WIDEST'(word_in) : 0;
    for (i = 0; i < LANES; i = i + 1)
    if (gives_row) incoming = incoming | WIDEST'(results[i*BITS+:BITS]) << i * bits;
  end

  gearbox #(WIDEST, 32 + ROW) regrouping (
      .clk(clk),
      .clear(reset || last),
      .taken(taken),
      .given(gives_row ? row_bits : gives_word ? 8'd32 : 8'd0),
      .incoming(incoming),
      .held(held),
      .fill(fill)
  );

  always_ff @(posedge clk)
    if (reset || last) {position, issued, retired, inputs, results, loaded, ready} <= 0;
    else begin
      position <= position + 10'(reads_word || writes_word);
      if (advances) begin
        retired <= retired + 11'(ready);
        if (loaded) results <= converted;
        {ready, loaded} <= {loaded, fetches || reads_row};
        if (fetches || reads_row) inputs <= unpacks ? split : row_in;
        issued <= issued + 11'(fetches || reads_row);
      end
    end
endmodule
