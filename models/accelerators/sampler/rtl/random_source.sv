// A generator, unrolled to give BITS fresh bits in every enabled cycle, the earliest lowest.
// It is Trivium, or the LFSR x^40 + x^5 + x^4 + x^3 + 1. Registers have their oldest bit lowest.
module random_source #(
    parameter bit TRIVIUM = 1,
    parameter int BITS = 40,
    localparam int STATE_BITS = TRIVIUM ? 288 : 40
) (
    input clk,
    input reset,
    input enable,
    input load,
    input [159:0] seed,  // the IV above the key; the LFSR takes the lowest 40 bits
    output logic [STATE_BITS-1:0] state,
    output logic [BITS-1:0] random
);
  logic [STATE_BITS-1:0] stepped;
  wire [STATE_BITS-1:0] seeded;
  integer i;

  generate
    if (TRIVIUM) begin : trivium
      logic [BITS+92:0] a;
      logic [BITS+83:0] b;
      logic [BITS+110:0] c;
      logic from_a, from_b, from_c;
      assign seeded = {111'd7, seed[159:80], 4'd0, seed[79:0], 13'd0};
      always @* begin
        a = (BITS + 93)'(state[92:0]);
        b = (BITS + 84)'(state[176:93]);
        c = (BITS + 111)'(state[287:177]);
        for (i = 0; i < BITS; i = i + 1) begin
          from_a = a[i] ^ a[i+27];
          from_b = b[i] ^ b[i+15];
          from_c = c[i] ^ c[i+45];
          random[i] = from_a ^ from_b ^ from_c;
          a[i+93] = from_c ^ (c[i+1] & c[i+2]) ^ a[i+24];
          b[i+84] = from_a ^ (a[i+1] & a[i+2]) ^ b[i+6];
          c[i+111] = from_b ^ (b[i+1] & b[i+2]) ^ c[i+24];
        end
        stepped = {c[BITS+:111], b[BITS+:84], a[BITS+:93]};
      end
    end else begin : lfsr
      logic [BITS+39:0] s;
      integer m;
      wire unused = &seed[159:40];
      assign seeded = seed[39:0];
      always @* begin
        s = (BITS + 40)'(state);
        // The sequence also obeys the polynomial in x^m for any power of two m. The largest m that
        // reaches back no further than the state keeps the logic shallow.
        for (i = 40; i < BITS + 40; i = i + 1) begin
          m = 1 << ($clog2(i / 40 + 1) - 1);
          s[i] = s[i-40*m] ^ s[i-37*m] ^ s[i-36*m] ^ s[i-35*m];
        end
        random  = s[BITS-1:0];
        stepped = s[BITS+:40];
      end
    end
  endgenerate

  always_ff @(posedge clk)
    if (reset) state <= 0;
    else if (enable) state <= load ? seeded : stepped;
endmodule
