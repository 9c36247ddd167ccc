// How the controller's sequencers describe a move of data to its `mover`.
package ringvp_moves;
  // verilator lint_off UNUSEDPARAM
  // A move reads memory, writes memory, or streams within the accelerators at a beat a cycle.
  localparam [1:0] REST = 0, READ = 1, WRITE = 2, STREAM = 3;
  // WRITE and STREAM take their data from one of these. The last two are the buffer plus or minus
  // a slot, and their result also goes to a slot.
  localparam [2:0] FROM_SLOT = 0, FROM_BUFFER = 1, FROM_MESSAGE = 2, MASKED = 4, UNMASKED = 5;
  // READ and STREAM give their data to one of these.
  localparam [2:0] TO_SLOT = 1, TO_BUFFER = 2, TO_STEP = 3, TO_MESSAGE = 4, TO_DECODER = 5;
  // verilator lint_on UNUSEDPARAM
endpackage
