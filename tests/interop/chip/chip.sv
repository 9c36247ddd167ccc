// Ibex beside exported accelerators, with RAM, a bridge to APB, and as much of the PLIC and the CLINT
// as the SDK uses. RAM has no wait states, and DMA goes before the CPU. host.cpp holds the memory.
module chip;
  import "DPI-C" function void host_start(input string image, input string arguments, input string last_region);
  import "DPI-C" function int host_load(input int address);
  import "DPI-C" function void host_store(input int address, input int data, input int enables);
  import "DPI-C" function int host_call(input int operation, input int parameters);
  import "DPI-C" function int host_entropy();
  import "DPI-C" function void host_marker(input int instruction, input int operand, input longint cycle);

  localparam int WORDS = ringvp_design::BUS_BITS / 32, BLOCKS = ringvp::BLOCKS;
  localparam int STDERR = 32'h8000_0002;

  logic clk = 0, reset_n = 1;
  always #1 clk = !clk;
  longint cycle = 0;
  logic [31:0] entropy;
  initial begin
    string image, arguments, last_region;
    void'($value$plusargs("image=%s", image));
    void'($value$plusargs("arguments=%s", arguments));
    void'($value$plusargs("until=%s", last_region));
    host_start(image, arguments, last_region);
    entropy = host_entropy();
    #2 reset_n = 0;
    #4 reset_n = 1;
    #60_000_000 $fatal(1, "the program did not finish");
  end
  logic reset = 1;
  always @(posedge clk) reset <= cycle < 3;

  wire fetch, access, write, completes, pready, pslverr, dma_request, dma_write, entropy_taken;
  wire [31:0] fetch_address, address, write_data, completed, first_operand, prdata, dma_address;
  wire [3:0] enables;
  wire [4*WORDS-1:0] dma_strobes;
  wire [32*WORDS-1:0] dma_write_data;
  wire [BLOCKS-1:0] interrupts;
  logic fetched = 0, answered = 0, penable = 0, held_write;
  logic [31:0] instruction, answer, held_address, held_data, host_parameters;
  logic [3:0] held_enables;
  logic [32*WORDS-1:0] dma_read_data;

  // The cycle of a request is APB's setup phase.
  wire fetch_granted = fetch && !reset && !dma_request;
  wire access_granted = access && !reset && !penable && !(dma_request && address[31]);
  wire sets_up = access_granted && address[31:21] == ringvp::CONTROLLER_BASE[31:21];
  ringvp_accelerators accelerators (
      .psel(sets_up || penable), .pwrite(penable ? held_write : write),
      .paddr(21'(penable ? held_address : address)), .pwdata(penable ? held_data : write_data),
      .pstrb(penable ? held_enables : enables), .dma_ready(1'b1), .dma_error(!dma_address[31]), .*);

  // A line stays pending from its rise until it is claimed, and cannot rise again until completed.
  logic [BLOCKS-1:0] latched = 0, claimed = 0, enabled = 0;
  wire [BLOCKS-1:0] pending = latched | interrupts & ~claimed;
  logic [63:0] timer_compare = '1;
  wire [63:0] timer = cycle * 10_000 / 64'(ringvp_design::CONFIG_CLOCK_KHZ);

  ibex_ports core (
      .external_interrupt(|(pending & enabled)), .timer_interrupt(timer >= timer_compare),
      .accessed(answered || penable && pready), .fault(pslverr),
      .read_data(penable ? prdata : answer), .*);

  always @(posedge clk) begin
    cycle <= cycle + 1;
    if (completes) host_marker(completed, first_operand, cycle);
    if (entropy_taken) entropy <= host_entropy();

    fetched <= fetch_granted;
    // These are `lui t0, 0x80000` and `jr t0`.
    if (fetch_granted)
      instruction <= fetch_address[31] ? host_load(fetch_address) : fetch_address[2] ? 32'h00028067 : 32'h800002b7;

    for (int i = 0; i < WORDS && !reset && dma_request && dma_address[31]; i++) begin
      if (dma_write) host_store(dma_address + 4 * i, dma_write_data[32*i+:32], 32'(dma_strobes[4*i+:4]));
      else dma_read_data[32*i+:32] <= host_load(dma_address + 4 * i);
    end

    if (!reset && dma_request && dma_write) begin
      automatic logic [32*WORDS-1:0] kept = dma_write_data;
      for (int i = 0; i < 4 * WORDS; i++) if (!dma_strobes[i]) kept[8*i+:8] = 0;
      $fdisplay(STDERR, "written %h %h", dma_address, kept);
    end

    penable <= sets_up || penable && !pready;
    if (sets_up) {held_write, held_address, held_data, held_enables} <= {write, address, write_data, enables};
    answered <= access_granted && !sets_up;
    latched <= reset ? '0 : pending;
    if (access_granted && address[31]) begin
      if (write) host_store(address, write_data, 32'(enables));
      else answer <= host_load(address);
    end else if (access_granted && !sets_up)
      case ({write, address})
        {1'b1, 32'h0000_0004}: host_parameters <= write_data;
        {1'b1, 32'h0000_0000}: answer <= host_call(write_data, host_parameters);
        {1'b0, 32'h0000_0000}: ;
        {1'b1, 32'h0200_4000}: timer_compare[31:0] <= write_data;
        {1'b1, 32'h0200_4004}: timer_compare[63:32] <= write_data;
        {1'b0, 32'h0200_bff8}: answer <= timer[31:0];
        {1'b0, 32'h0200_bffc}: answer <= timer[63:32];
        {1'b1, 32'h0c00_2008}: enabled <= BLOCKS'(write_data);
        {1'b0, 32'h0c00_2008}: answer <= 32'(enabled);
        {1'b1, 32'h0c20_0004}: claimed <= claimed & ~(BLOCKS'(1) << write_data - 64);
        {1'b0, 32'h0c20_0004}: begin
          automatic logic [BLOCKS-1:0] lowest = pending & enabled & -(pending & enabled);
          answer <= lowest == 0 ? 0 : 64 + $clog2(lowest);
          latched <= pending & ~lowest;
          claimed <= claimed | lowest;
        end
        // All lines that are enabled have the same priority.
        default: if (!write || address[31:12] != 20'h0c000) $fatal(1, "no device is at %h", address);
      endcase
  end
endmodule
