// What the four noise samplers share: the generator before their pipeline, and the writer after it.
// Their ports are these, and lane l of a port is at [l * width +: width]:
//
//   command  0 idle, 1 seed, 2 noise, 3 uniform. Held from an operation's first cycle to its last.
//   seed     Read in the first cycle of `seed`: Trivium's IV above its key, or the LFSR's 40 bits.
//   last     This is the operation's last cycle. Another command may follow at once.
//   write    Lane l writes `data`, a residue, to coefficient address * LANES + l at this edge.
module sampler_frame #(
    parameter int N = 256,
    parameter int Q = 7681,
    parameter int LANES = 1,
    parameter bit TRIVIUM = 1,
    parameter int MAGNITUDE_BITS = 5,
    parameter int RANDOM_BITS = 40,  // for each lane in each cycle; at least Q_BITS
    parameter int STAGES = 1,  // registers between `random` and `shaped`
    localparam int Q_BITS = $clog2(Q),
    localparam int ROW_BITS = $clog2((N + LANES - 1) / LANES + 1),
    localparam int SAMPLE_BITS = MAGNITUDE_BITS + 1
) (
    input clk,
    input reset,
    input [1:0] command,
    input [159:0] seed,
    output last,
    output [LANES-1:0] write,
    output [LANES*ROW_BITS-1:0] address,
    output [LANES*Q_BITS-1:0] data,

    output noise,  // enables the pipeline's registers
    output [LANES*RANDOM_BITS-1:0] random,
    input [LANES*SAMPLE_BITS-1:0] shaped,  // the magnitude above the sign

    output [(TRIVIUM ? 288 : 40)-1:0] state,
    output logic [7:0] step,  // counts the cycles before the first write
    output logic [LANES*SAMPLE_BITS-1:0] sample,
    output logic [LANES*Q_BITS-1:0] candidate,
    output logic [LANES*ROW_BITS-1:0] row
);
  localparam BITS = LANES * RANDOM_BITS;
  localparam WARM_UP = TRIVIUM ? (1152 + BITS - 1) / BITS : 0;

  wire busy = command != 0;
  wire seeding = command == 1;
  wire uniform = command == 3;
  assign noise = command == 2;

  random_source #(
      .TRIVIUM(TRIVIUM),
      .BITS(BITS)
  ) source (
      .clk(clk),
      .reset(reset),
      .enable(busy),
      .load(seeding && step == 0),
      .seed(seed),
      .state(state),
      .random(random)
  );

  wire ready = busy && step == 8'(noise ? STAGES + 1 : uniform ? 1 : WARM_UP);
  wire [LANES-1:0] full;
  assign last = ready && (seeding || &full);
  assign address = row;

  always_ff @(posedge clk) begin
    if (reset || last) step <= 0;
    else if (busy && !ready) step <= step + 1;
    if (reset) sample <= 0;
    else if (noise) sample <= shaped;
  end

  genvar l;
  generate
    for (l = 0; l < LANES; l = l + 1) begin : lane
      localparam [ROW_BITS-1:0] ROWS = ROW_BITS'((N - l + LANES - 1) / LANES);
      wire [MAGNITUDE_BITS-1:0] magnitude = sample[l*SAMPLE_BITS+1+:MAGNITUDE_BITS];
      wire negative = sample[l*SAMPLE_BITS] && magnitude != 0;
      wire [Q_BITS-1:0] value =
          uniform ? candidate[l*Q_BITS+:Q_BITS] : negative ? Q_BITS'(Q) - Q_BITS'(magnitude) : Q_BITS'(magnitude);
      wire [ROW_BITS-1:0] here = row[l*ROW_BITS+:ROW_BITS];
      wire [ROW_BITS-1:0] next = here + ROW_BITS'(write[l]);

      assign data[l*Q_BITS+:Q_BITS] = value;
      assign write[l] = ready && !seeding && here != ROWS && 32'(value) < Q;
      assign full[l] = next == ROWS;

      always_ff @(posedge clk) begin
        row[l*ROW_BITS+:ROW_BITS] <= reset || last ? 0 : next;
        if (reset) candidate[l*Q_BITS+:Q_BITS] <= 0;
        else if (uniform) candidate[l*Q_BITS+:Q_BITS] <= random[l*RANDOM_BITS+:Q_BITS];
      end
    end
  endgenerate
endmodule
