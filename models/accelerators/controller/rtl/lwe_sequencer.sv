// Carries out `lwe_program`. An instruction is a few writes to another block's registers, or a move.
module lwe_sequencer (
    input clk,
    input reset,
    input running,
    input [1:0] operation,
    input [7*32-1:0] operands,  // their addresses, in the order of `lwe_program`
    input sampler_busy,
    input multiplier_busy,
    output last,

    output order,
    output logic [14:0] order_address,
    output logic [4:0] order_data,
    input order_taken,

    output [1:0] mode,
    output again,
    output [2:0] source,
    output [2:0] sink,
    output [31:0] address,
    output [11:0] size,
    output [4:0] from_slot,
    output [4:0] to_slot,
    input ends_burst,
    input is_last_burst,
    input faults
);
  localparam bit MASKED = ringvp_design::CONFIG_SHARES == 2;
  localparam [2:0] SAMPLER = 3'(ringvp::SAMPLER_INDEX), MULTIPLIER = 3'(ringvp::MULTIPLIER_INDEX);
  localparam [4:0] MASK_SLOT = 3, SECOND_PRODUCT = 2;

  logic [3:0] counter;
  logic [2:0] phase;

  wire is_final, loads, stores, reads_message, encodes, decodes, writes_message, masks, unmasks;
  wire samples_uniform, samples_noise, multiplies, awaits_sampler, awaits_multiplier;
  wire [2:0] operand, options;
  wire [4:0] slot, d, b, u, v;
  lwe_program instructions (.factors({d, b, u, v}), .*);

  wire samples = samples_uniform || samples_noise;
  wire to_sampler = samples || awaits_sampler, to_multiplier = multiplies || awaits_multiplier;
  assign order = running && (to_sampler && !sampler_busy || to_multiplier && !multiplier_busy);

  always @*
    if (samples)
      {order_address, order_data} = phase == 0 ? {SAMPLER, ringvp::SAMPLER_TARGET, slot} : {
        SAMPLER, ringvp::COMMAND,
        5'(samples_noise ? ringvp::SAMPLER_COMMAND_NOISE : ringvp::SAMPLER_COMMAND_UNIFORM)
      };
    else if (!multiplies)
      {order_address, order_data} = {to_sampler ? SAMPLER : MULTIPLIER, ringvp::STATUS, 5'(ringvp::STATUS_DONE)};
    else
      case (phase)
        0: {order_address, order_data} = {MULTIPLIER, ringvp::MULTIPLIER_D, d};
        1: {order_address, order_data} = {MULTIPLIER, ringvp::MULTIPLIER_B, b};
        2: {order_address, order_data} = {MULTIPLIER, ringvp::MULTIPLIER_U, u};
        3: {order_address, order_data} = {MULTIPLIER, ringvp::MULTIPLIER_V, v};
        4: {order_address, order_data} = {MULTIPLIER, ringvp::MULTIPLIER_W, slot};
        5: {order_address, order_data} = {MULTIPLIER, ringvp::MULTIPLIER_OPTIONS, 5'(options)};
        default: {order_address, order_data} = {MULTIPLIER, ringvp::COMMAND, 5'(ringvp::MULTIPLIER_COMMAND_MULTIPLY)};
      endcase
  wire add_u = |(32'(options) & ringvp::MULTIPLIER_OPTIONS_ADD_U);
  wire add_v = |(32'(options) & ringvp::MULTIPLIER_OPTIONS_ADD_V);
  wire [2:0] next_phase = phase == 1 && add_u ? 3'd2 : phase != 1 && phase != 2 ? phase + 1 : add_v ? 3'd3 : 3'd4;
  wire is_last_order = samples ? phase == 1 : !multiplies || phase == 6;

  // With shares, each burst's worth of a slot goes to the buffer first, and then meets another.
  wire remasks = MASKED && (masks || unmasks);
  assign again = (remasks || MASKED && decodes) && !phase[0];
  assign mode = !running || to_sampler || to_multiplier ? ringvp_moves::REST :
      loads || reads_message ? ringvp_moves::READ :
      encodes || decodes || again ? ringvp_moves::STREAM : ringvp_moves::WRITE;
  assign source = encodes || writes_message ? ringvp_moves::FROM_MESSAGE :
      again || !remasks ? ringvp_moves::FROM_SLOT : masks ? ringvp_moves::MASKED : ringvp_moves::UNMASKED;
  assign sink = again ? ringvp_moves::TO_BUFFER : decodes ? ringvp_moves::TO_DECODER :
      reads_message ? ringvp_moves::TO_MESSAGE : ringvp_moves::TO_SLOT;
  assign address = operands[32*operand+:32];
  assign size = reads_message || writes_message ? 12'(ringvp_design::N / 8) : 12'(ringvp_design::POLYNOMIAL_BYTES);
  assign from_slot = !MASKED || !phase[0] ? slot : decodes ? SECOND_PRODUCT : MASK_SLOT;
  assign to_slot = slot;

  wire ends = order_taken && is_last_order || ends_burst && is_last_burst && !again;
  assign last = running && (faults || ends && is_final);
  wire unused = stores;

  always_ff @(posedge clk)
    if (reset || last) {counter, phase} <= 0;
    else if (running && ends) {counter, phase} <= {counter + 4'd1, 3'd0};
    else if (running && order_taken) phase <= next_phase;
    else if (running && ends_burst) phase <= 3'(again);
endmodule
