// ML-DSA's decomposition and hints (FIPS 204, algorithms 20, 21 and 36 to 40), a coefficient a cycle.
// The packer's registers say what the commands do.
//
//   command       0 idle, 1 start, 2 decompose, 3 make, 4 use, 5 pad, 6 check padding. It and the
//                 next two are held until `last`.
//   value_in      Coefficient `step` of D, in a cycle with `reads_value`; otherwise 0. `shift_in` is
//                 B's while hints are made.
//   value_out     Is written to coefficient `step` - 2 of W, with `writes_value`.
//   byte_address  Selects `byte_in` with `reads_byte`, or where `byte_out` goes with `writes_byte`.
//   count_address, next_place  Tell `use` ahead of time what `byte_address` will be: in its first
//                 cycle, and in any later one.
//   violates      Sets the flag.
module hint_coder #(
    parameter int Q = 8380417
) (
    input clk,
    input reset,
    input [2:0] command,
    input [4:0] bits,
    input [22:0] limit,
    input [22:0] value_in,
    input [22:0] shift_in,
    input [7:0] byte_in,
    output logic [8:0] step,
    output reads_value,
    output writes_value,
    output reads_byte,
    output writes_byte,
    output [22:0] value_out,
    output [7:0] byte_address,
    output [7:0] count_address,
    output [7:0] next_place,
    output [7:0] byte_out,
    output violates,
    output last
);
  localparam [8:0] N = 256, CLOSING = N + 2;
  localparam WIDE = (Q - 1) / 32, NARROW = (Q - 1) / 88;  // the two values of gamma2

  logic [22:0] value, shift, value_after, shift_after;
  logic [5:0] high;
  logic [7:0] row_end;
  logic [6:0] most, cursor;
  logic [3:0] row;

  wire makes = command == 3;
  wire uses = command == 4;
  wire walks = command == 2 || makes || uses;
  wire wide = bits == 4;
  wire [5:0] parts = wide ? 16 : 44;
  wire signed [23:0] gamma2 = 24'(wide ? WIDE : NARROW);

  // 2 gamma2 is a multiple of 128, so the low seven bits only round up.
  wire [16:0] coarse = 17'((24'(value) + 24'd127) >> 7);
  wire [29:0] scaled = 30'((wide ? coarse * ((1 << 30) / WIDE) : coarse * ((1 << 30) / NARROW)) + (1 << 23));
  wire unused = &{scaled[23:0], rest[22:20]};
  wire [5:0] high_next = scaled[29:24] == parts ? 0 : scaled[29:24];
  wire [22:0] rest = value_after - 23'(wide ? high * (2 * WIDE) : high * (2 * NARROW));
  wire signed [19:0] low = high == 0 && value_after > 23'(Q / 2) ? rest[19:0] - 20'(Q) : rest[19:0];
  wire signed [23:0] wide_low = {{4{low[19]}}, low};

  wire signed [23:0] centred = 24'(shift_after) - (shift_after > 23'(Q / 2) ? 24'(Q) : '0);
  wire signed [23:0] sum = wide_low + centred;
  wire signed [23:0] bound = {1'b0, limit};
  wire carries = sum > gamma2 || sum < -gamma2 || sum == -gamma2 && high != 0;
  wire too_large = wide_low >= bound || wide_low <= -bound || centred >= gamma2 || centred <= -gamma2;

  wire has_result = walks && step >= 2 && step < CLOSING;
  wire closes = walks && step == CLOSING;
  wire is_unused = step >= 9'(cursor) && step < 9'(most);
  wire has_room = cursor < most;
  wire [7:0] index = step[7:0] - 2;
  wire hint = has_result && has_room && (makes ? carries : uses && 8'(cursor) < row_end && byte_in == index);
  wire [5:0] moved = low > 0 ? (high + 1 == parts ? 0 : high + 1) : high == 0 ? parts - 1 : high - 1;

  assign reads_value = walks && step < N;
  assign writes_value = has_result && !makes;
  assign reads_byte = uses ? has_result || step == 0 : command == 6 && is_unused;
  assign writes_byte = makes ? hint || closes : command == 5 && is_unused;
  assign value_out = !writes_value ? 0 : hint ? 23'(moved) : 23'(high);
  assign byte_address = !reads_byte && !writes_byte ? 0 : !walks ? step[7:0] : has_result ? 8'(cursor) : count_address;
  assign count_address = 8'(most) + 8'(row);
  assign next_place = 8'(cursor) + 8'(hint);
  assign byte_out = !makes ? 0 : hint ? index : closes ? 8'(cursor) : 0;
  assign violates = makes ? has_result && (too_large || carries && !has_room) :
      uses ? closes && 8'(cursor) != row_end : command == 6 && byte_in != 0;
  assign last = walks ? closes : command == 1 || command != 0 && step == 9'(most);

  // Zeros follow a row's last coefficient, so nothing of a secret stays behind.
  always_ff @(posedge clk)
    if (reset || command == 1) begin
      {step, value, shift, high, value_after, shift_after, row_end, row, cursor} <= 0;
      most <= reset ? 0 : limit[6:0];
    end else if (command != 0) begin
      step <= last ? 0 : step + 1;
      {value, shift} <= {value_in, shift_in};
      {high, value_after, shift_after} <= {high_next, value, shift};
      if (uses && step == 0) row_end <= byte_in;
      row <= row + 4'(closes && command != 2);
      cursor <= next_place[6:0];
    end
endmodule
