// Replays a run of the model on the accelerators, and checks all that they answer: each read, each
// beat of DMA, and the interrupts in every cycle. Run it in the folder above this one.
//
//   test/apb.txt         cycle, write, error, address, strobes, data
//   test/dma.txt         wait states, write, error, address, strobes, data
//   test/interrupts.txt  the cycles of the run; then cycle, levels
module bench;
  localparam int BUS_BITS = ringvp_design::BUS_BITS, BLOCKS = ringvp::BLOCKS;

  logic clk = 0, reset = 1;
  initial forever #5 clk = !clk;

  logic psel = 0, penable = 0, pwrite = 0;
  logic [20:0] paddr = 0;
  logic [31:0] pwdata = 0, entropy = 0;
  logic [3:0] pstrb = 0;
  logic [BUS_BITS-1:0] dma_read_data = 0;
  wire [31:0] prdata, dma_address;
  wire pready, pslverr, dma_request, dma_write, dma_ready, dma_error, entropy_taken;
  wire [BUS_BITS/8-1:0] dma_strobes;
  wire [BUS_BITS-1:0] dma_write_data;
  wire [BLOCKS-1:0] interrupts;
  longint cycle = -3, cycles;@USER_REPLAYS@
  ringvp_accelerators accelerators (.*);

  int apb_file, dma_file, level_file, accesses = 0, beats = 0;

  // These hold the next line of each file.
  logic has_access, writes, access_fails, has_beat, beat_writes, beat_fails, has_levels;
  longint access_cycle, level_cycle;
  int wait_states;
  logic [31:0] address, data, beat_address;
  logic [3:0] strobes;
  logic [BUS_BITS/8-1:0] beat_strobes;
  logic [BUS_BITS-1:0] beat_data;
  logic [BLOCKS-1:0] next_levels, levels = 0;

  task automatic read_access;
    has_access = $fscanf(apb_file, "%d %h %h %h %h %h",
                         access_cycle, writes, access_fails, address, strobes, data) == 6;
  endtask
  task automatic read_beat;
    has_beat = $fscanf(dma_file, "%d %h %h %h %h %h",
                       wait_states, beat_writes, beat_fails, beat_address, beat_strobes, beat_data) == 6;
  endtask
  task automatic read_levels;
    has_levels = $fscanf(level_file, "%d %h", level_cycle, next_levels) == 2;
  endtask

  function automatic [BUS_BITS-1:0] bytes_of(input [BUS_BITS-1:0] word, input [BUS_BITS/8-1:0] kept);
    for (int i = 0; i < BUS_BITS / 8; i++) bytes_of[8*i+:8] = kept[i] ? word[8*i+:8] : 8'd0;
  endfunction

  initial begin
    apb_file = $fopen("test/apb.txt", "r");
    dma_file = $fopen("test/dma.txt", "r");
    level_file = $fopen("test/interrupts.txt", "r");
    if (apb_file == 0 || dma_file == 0 || level_file == 0)
      $fatal(1, "FAILED: there are no vectors in ./test");
    if ($fscanf(level_file, "%d", cycles) != 1) $fatal(1, "FAILED: test/interrupts.txt is empty");
    read_access();
    read_beat();
    read_levels();
  end

  // The memory's answer must not change at the edge that samples it.
  logic answers = 0, fails = 0;
  int waited = 0;
  assign dma_ready = dma_request && answers;
  assign dma_error = dma_ready && fails;

  always @(posedge clk) begin
    if (has_levels && level_cycle == cycle) begin
      levels = next_levels;
      read_levels();
    end
    if (!reset && interrupts !== levels)
      $fatal(1, "FAILED in cycle %0d: the interrupts are %b, and the model's %b", cycle, interrupts, levels);

    if (!reset && dma_ready) begin
      if ({dma_write, dma_address, dma_strobes} !== {beat_writes, beat_address, beat_strobes})
        $fatal(1, "FAILED in cycle %0d: DMA has write %b, address %h and strobes %h, and the model %b, %h and %h",
               cycle, dma_write, dma_address, dma_strobes, beat_writes, beat_address, beat_strobes);
      if (dma_write && bytes_of(dma_write_data, dma_strobes) !== beat_data)
        $fatal(1, "FAILED in cycle %0d: DMA writes %h to %h, and the model %h",
               cycle, dma_write_data, dma_address, beat_data);
      if (!dma_write) dma_read_data <= beat_data;
      read_beat();
      beats++;
      waited = 0;
    end else if (!reset && dma_request) waited++;
    {answers, fails} <= {has_beat && waited >= wait_states, beat_fails};

    if (psel && !penable) penable <= 1;
    else if (!psel || pready) begin
      if (psel) begin
        if (pslverr !== access_fails)
          $fatal(1, "FAILED in cycle %0d: the access to %h has error %b, and the model's %b",
                 cycle, paddr, pslverr, access_fails);
        if (!writes && !access_fails && bytes_of(BUS_BITS'(prdata), (BUS_BITS / 8)'(strobes)) !== BUS_BITS'(data))
          $fatal(1, "FAILED in cycle %0d: %h reads as %h, and in the model as %h", cycle, paddr, prdata, data);
        read_access();
        accesses++;
      end
      {psel, penable} <= 0;
      if (has_access && access_cycle <= cycle + 1) begin
        {psel, pwrite, paddr, pstrb} <= {1'b1, writes, address[20:0], writes ? strobes : 4'd0};
        if (writes) pwdata <= data;
        else if (address == ringvp::CONFIG_BASE - ringvp::CONTROLLER_BASE + 32'(ringvp::CONFIG_ENTROPY))
          entropy <= data;
      end
    end

    if (cycle == cycles) begin
      if (has_access || has_beat) $fatal(1, "FAILED: the accelerators have fallen behind the model");
      $display("PASSED: %0d cycles, %0d accesses, %0d beats of DMA", cycles, accesses, beats);
      $finish;
    end
    cycle++;
    reset <= cycle < 0;
  end
endmodule
