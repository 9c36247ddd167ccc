// The accelerators of one design, with their polynomial RAM and configuration registers.
module ringvp_accelerators #(
    localparam int BUS_BITS = ringvp_design::BUS_BITS,
    localparam int BLOCKS = ringvp::BLOCKS
) (
    input clk,
    input reset,  // synchronous

    // An APB4 target. `paddr` counts from the controller's base address.
    input psel,
    input penable,
    input pwrite,
    input [20:0] paddr,
    input [31:0] pwdata,
    input [3:0] pstrb,
    output [31:0] prdata,
    output pready,
    output pslverr,

    // A beat is the bytes in `dma_strobes` from `dma_address` on, which is any multiple of 4. The
    // request stays until `dma_ready`. `dma_error` comes with that, and read data a cycle later.
    output dma_request,
    output dma_write,
    output [31:0] dma_address,
    output [BUS_BITS/8-1:0] dma_strobes,
    output [BUS_BITS-1:0] dma_write_data,
    input dma_ready,
    input dma_error,
    input [BUS_BITS-1:0] dma_read_data,

    // Firmware's seeds come from here. After `entropy_taken` the word must be a fresh one.
    input [31:0] entropy,
    output entropy_taken,
@USER_PORTS@
    output [BLOCKS-1:0] interrupts  // levels, in the order of the blocks' addresses
);
  // verilator lint_off UNUSEDPARAM
  localparam int CONTROLLER = ringvp::CONTROLLER_INDEX, SAMPLER = ringvp::SAMPLER_INDEX;
  localparam int MULTIPLIER = ringvp::MULTIPLIER_INDEX, KECCAK = ringvp::KECCAK_INDEX;
  localparam int PACKER = ringvp::PACKER_INDEX, WORDS = BUS_BITS / 32;
  // verilator lint_on UNUSEDPARAM

  // Each block has a part of each of these.
  wire [BLOCKS:0] reads, writes;
  wire [(BLOCKS+1)*12-1:0] offsets;
  wire [(BLOCKS+1)*32-1:0] write_data, read_data;
  wire [BLOCKS-1:0] waits, busy;
  wire [BLOCKS-1:1] last;
  wire [BLOCKS*4-1:0] refusals, errors;

  wire order, order_writes, order_taken, moving, slot_read;
  wire [14:0] order_address;
  wire [31:0] order_data, order_answer;
  wire [3:0] order_refusal, slot_strobes;

  wire [13:0] read_place, write_place;
  wire [WORDS-1:0] read_strobes;
  wire [4*WORDS-1:0] write_strobes;
  wire [BUS_BITS-1:0] slot_read_data, slot_write_data;

  wire [31:0] sampler_claims, multiplier_claims, packer_claims;
  wire [31:0] claimed = sampler_claims | multiplier_claims | packer_claims;
  wire [ringvp_design::SLOT_REQUEST_BITS-1:0] sampler_requests, multiplier_requests, packer_requests;
  wire [ringvp_design::SLOT_WORD_BITS-1:0] slot_words;
  wire [ringvp_design::BYTE_REQUEST_BITS-1:0] byte_requests;
  wire [ringvp_design::BYTE_WORD_BITS-1:0] byte_words;

  wire sponge_lent, sponge_permute;
  wire [21*64-1:0] sponge_lanes;

  // What only an absent block would read ends here.
  wire unused = &{reads, writes, offsets, write_data, busy, errors, last, order_taken,
                  order_answer, order_refusal, slot_read_data, slot_words, byte_words, sponge_lent,
                  sponge_permute, sponge_lanes, dma_ready, dma_error, dma_read_data};

  wire trunk;
  ringvp_clock_gate gate (.clk, .enable(reset || psel || busy != 0), .gated(trunk));

  register_bus bus (.clk(trunk), .slot_data(slot_read_data[31:0]), .*);

  configuration configuration (
      .read(reads[BLOCKS]), .offset(offsets[BLOCKS*12+:12]), .read_data(read_data[BLOCKS*32+:32]), .*);

`define RINGVP_BLOCK_PORTS(INDEX) \
    .clk(trunk), .write(writes[INDEX]), .offset(offsets[INDEX*12+:12]), .write_data(write_data[INDEX*32+:32]), \
    .read_data(read_data[INDEX*32+:32]), .waits(waits[INDEX]), .refusal(refusals[INDEX*4+:4]), \
    .busy(busy[INDEX]), .errors(errors[INDEX*4+:4]), .interrupt(interrupts[INDEX])

  if (ringvp_design::HAS_CONTROLLER) begin : controller
    controller_block block (
        `RINGVP_BLOCK_PORTS(CONTROLLER), .others_busy(busy[BLOCKS-1:1]), .others_last(last),
        .others_errors(errors[BLOCKS*4-1:4]), .*);
  end else begin : no_controller
    assign {order, order_writes, order_address, order_data, moving} = 0;
    assign {read_place, read_strobes, write_place, write_strobes, slot_write_data} = 0;
    assign {dma_request, dma_write, dma_address, dma_strobes, dma_write_data} = 0;
  end

  if (ringvp_design::HAS_SAMPLER) begin : sampler
    sampler_block block (
        `RINGVP_BLOCK_PORTS(SAMPLER), .last(last[SAMPLER]), .claims(sampler_claims),
        .slot_requests(sampler_requests), .sponge_busy(busy[KECCAK]), .*);
  end else begin : no_sampler
    assign {sampler_claims, sponge_lent, sponge_permute} = 0;
    assign sampler_requests = 0;
  end

  if (ringvp_design::HAS_MULTIPLIER) begin : multiplier
    multiplier_block block (
        `RINGVP_BLOCK_PORTS(MULTIPLIER), .last(last[MULTIPLIER]), .claims(multiplier_claims),
        .slot_requests(multiplier_requests), .*);
  end else begin : no_multiplier
    assign multiplier_claims = 0;
    assign multiplier_requests = 0;
  end

  if (ringvp_design::HAS_KECCAK) begin : keccak
    keccak_block block (`RINGVP_BLOCK_PORTS(KECCAK), .last(last[KECCAK]), .*);
  end else begin : no_keccak
    assign sponge_lanes = 0;
  end

  if (ringvp_design::HAS_PACKER) begin : packer
    packer_block block (
        `RINGVP_BLOCK_PORTS(PACKER), .last(last[PACKER]), .claims(packer_claims),
        .slot_requests(packer_requests), .*);
  end else begin : no_packer
    assign {packer_claims, byte_requests} = 0;
    assign packer_requests = 0;
  end
`undef RINGVP_BLOCK_PORTS

  for (genvar i = 0; i < BLOCKS; i++) begin : place
    if (!ringvp_design::CONFIG_BLOCKS[i]) begin : empty
      assign {read_data[i*32+:32], waits[i], refusals[i*4+:4]} = 0;
      assign {busy[i], errors[i*4+:4], interrupts[i]} = 0;
      if (i != CONTROLLER) begin : idle
        assign last[i] = 0;
      end
    end
  end

  if (ringvp_design::SLOTS != 0) begin : polyram
    polyram block (
        .clk(trunk),
        .read_place(slot_read ? paddr[15:2] : read_place),
        .read_strobes(read_strobes | WORDS'(slot_read)),
        .read_data(slot_read_data),
        .write_place(slot_strobes != 0 ? paddr[15:2] : write_place),
        .write_strobes(write_strobes | (4 * WORDS)'(slot_strobes)),
        .write_data(slot_strobes != 0 ? BUS_BITS'(pwdata) : slot_write_data),
        .slot_requests(sampler_requests | multiplier_requests | packer_requests), .*);
  end else begin : no_polyram
    wire unused_port = &{slot_read, slot_strobes, read_place, read_strobes, write_place,
                         write_strobes, slot_write_data, sampler_requests, multiplier_requests,
                         packer_requests, byte_requests};
    assign {slot_read_data, slot_words, byte_words} = 0;
  end@USER_BLOCKS@
endmodule
