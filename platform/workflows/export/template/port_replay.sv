
// Does to one of the design's own blocks what the model did, and checks what it answers.
// Each line of the file has a cycle, the inputs, the outputs that count, and their values.
module port_replay #(
    parameter FILE = "",
    parameter int INPUT_BITS = 1,
    parameter int OUTPUT_BITS = 1
) (
    input clk,
    input longint cycle,
    output logic [INPUT_BITS-1:0] inputs,
    input [OUTPUT_BITS-1:0] outputs
);
  int file;
  longint due;
  logic [INPUT_BITS-1:0] given;
  logic [OUTPUT_BITS-1:0] counted, expected;

  initial begin
    inputs = 0;
    file = $fopen(FILE, "r");
    if (file == 0) $fatal(1, "FAILED: there is no %0s", FILE);
    while ($fscanf(file, "%d %b %b %b", due, given, counted, expected) == 4) begin
      do @(negedge clk); while (cycle < due);
      inputs = given;
      #1;
      if ((outputs & counted) !== expected)
        $fatal(1, "FAILED in cycle %0d: the outputs are %h, and in %0s %h", cycle, outputs & counted, FILE, expected);
    end
  end
endmodule
