// Joins the APB target and the controller to the registers and polynomial RAM.
//
// An access takes one cycle, unless its target `waits`. A target that is not addressed sees only
// zeros, so its registers' inputs are still. The controller goes first where the two meet. APB
// writes in its setup phase and reads in its access phase, so neither needs a wait state.
module register_bus #(
    // The blocks come first, in the order of their addresses, and then the configuration.
    localparam int BLOCKS = ringvp::BLOCKS,
    localparam int TARGETS = BLOCKS + 1
) (
    input clk,
    input reset,

    input psel,
    input penable,
    input pwrite,
    input [20:0] paddr,
    input [31:0] pwdata,
    input [3:0] pstrb,
    output [31:0] prdata,
    output pready,
    output pslverr,

    input order,  // the controller accesses a register of another block
    input order_writes,
    input [14:0] order_address,
    input [31:0] order_data,
    output order_taken,
    output logic [31:0] order_answer,
    output logic [3:0] order_refusal,

    output [TARGETS-1:0] reads,
    output [TARGETS-1:0] writes,
    output [TARGETS*12-1:0] offsets,
    output [TARGETS*32-1:0] write_data,
    input [TARGETS*32-1:0] read_data,
    input [BLOCKS-1:0] waits,
    input [BLOCKS*4-1:0] refusals,

    input [31:0] claimed,  // the slots that a block is using
    input moving,  // the controller has polynomial RAM's port
    output slot_read,
    output [3:0] slot_strobes,
    input [31:0] slot_data
);
  localparam int CONFIGURATION = BLOCKS;
  localparam [TARGETS-1:0] PRESENT = {1'b1, BLOCKS'(ringvp_design::CONFIG_BLOCKS)};
  // These are the targets that the controller reaches too.
  localparam [TARGETS-1:0] SHARED = PRESENT & {1'b0, {BLOCKS - 1{1'b1}}, 1'b0};

  wire [31:0] address = ringvp::CONTROLLER_BASE + 32'(paddr);
  wire [TARGETS-1:0] addressed = PRESENT & (
      address[31:12] == 20'(ringvp::CONFIG_BASE >> 12) ? TARGETS'(1) << CONFIGURATION :
      paddr[20:12] < 9'(BLOCKS) ? TARGETS'(1) << paddr[14:12] : '0);

  wire [4:0] slot = paddr[15:11];
  wire holds_bytes = ringvp_design::BYTE_MASK[slot];
  wire in_slot = address[31:16] == 16'(ringvp::POLYRAM_BASE >> 16) && (holds_bytes ?
      32'(paddr[10:2]) < ringvp_design::BYTE_SLOT_WORDS :
      ringvp_design::POLYNOMIAL_MASK[slot] && 32'(paddr[10:0]) < ringvp_design::POLYNOMIAL_BYTES);
  wire whole_coefficients = pstrb[0] == pstrb[1] && pstrb[2] == pstrb[3] &&
      (ringvp_design::COEFFICIENTS_PER_WORD == 2 || pstrb[1] == pstrb[2]);
  wire to_slot = in_slot && (!pwrite || holds_bytes || whole_coefficients);
  wire faults = addressed == 0 && !to_slot;
  // A write to part of a register has no effect.
  wire is_ignored = addressed != 0 && pwrite && pstrb != 4'hf;

  logic served;
  wire wanted = psel && !served && !is_ignored;
  wire [TARGETS-1:0] from_apb =
      wanted && (pwrite || penable) ? addressed & ~(order ? SHARED : '0) : '0;
  wire [TARGETS-1:0] from_controller = order ? SHARED & TARGETS'(1) << order_address[14:12] : '0;
  wire at_slot = wanted && to_slot && !order && !moving && !claimed[slot];
  wire at_register = |(from_apb & ~{1'b0, waits});

  assign slot_read = at_slot && !pwrite;
  assign slot_strobes = at_slot && pwrite ? pstrb : '0;
  assign order_taken = |(from_controller & ~{1'b0, waits});
  assign pready = served || at_register || faults || is_ignored;
  assign pslverr = psel && penable && faults;

  wire apb_clk;
  ringvp_clock_gate gate (.clk, .enable(reset || psel), .gated(apb_clk));
  always_ff @(posedge apb_clk)
    served <= !reset && psel && !(penable && pready) && (at_slot || at_register);

  for (genvar t = 0; t < TARGETS; t++) begin : target
    assign reads[t] = from_apb[t] && !pwrite || from_controller[t] && !order_writes;
    assign writes[t] = from_apb[t] && pwrite || from_controller[t] && order_writes;
    assign offsets[t*12+:12] =
        (from_apb[t] ? {paddr[11:2], 2'b00} : '0) | (from_controller[t] ? order_address[11:0] : '0);
    assign write_data[t*32+:32] =
        (from_apb[t] && pwrite ? pwdata : 0) | (from_controller[t] ? order_data : 0);
  end

  logic [31:0] register_data;
  always @* begin
    {register_data, order_answer, order_refusal} = 0;
    for (int t = 0; t < TARGETS; t++) begin
      register_data = register_data | (from_apb[t] && !pwrite ? read_data[t*32+:32] : 0);
      order_answer = order_answer | (from_controller[t] ? read_data[t*32+:32] : 0);
    end
    for (int t = 0; t < BLOCKS; t++)
      order_refusal = order_refusal | (from_controller[t] ? refusals[t*4+:4] : '0);
  end
  assign prdata = register_data | (served && to_slot && !pwrite ? slot_data : 0);
  wire unused = &address[11:0];
endmodule
