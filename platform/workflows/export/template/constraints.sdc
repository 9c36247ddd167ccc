# One clock, at the design's frequency. Its gated branches are derived by the tool.
set period @PERIOD_NS@
create_clock -name clk -period $period [get_ports clk]

# These leave a fifth of the period to the logic around the accelerators, on either side.
set_input_delay -clock clk [expr {0.2 * $period}] [get_ports {reset psel penable pwrite paddr* pwdata* pstrb* dma_ready dma_error dma_read_data* entropy[*]}]
set_output_delay -clock clk [expr {0.2 * $period}] [all_outputs]
