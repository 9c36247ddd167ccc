// ML-KEM's commands, as plainly as they can be written: read all, compute at once, write all.
module plain_transforms (
    input clk,
    input reset,
    input start,
    input [2:0] command,
    input negate,
    input add_u,
    input add_v,
    output last,
    output read,
    output [7:0] d_address,
    output [7:0] b_address,
    input [11:0] d_data,
    input [11:0] b_data,
    output read_u,
    output read_v,
    output [7:0] addend_address,
    input [11:0] u_data,
    input [11:0] v_data,
    output write,
    output [7:0] w_address,
    output [11:0] w_data
);
  localparam int Q = 3329, TRANSFORM = 2, INVERSE = 3, BASE_MULTIPLY = 4;

  function automatic int root_to(input int exponent);
    root_to = 1;
    for (int i = 0; i < exponent % 256; i++) root_to = root_to * 17 % Q;
  endfunction
  function automatic int odd(input [6:0] k);
    odd = 2 * 32'({k[0], k[1], k[2], k[3], k[4], k[5], k[6]}) + 1;
  endfunction

  int d[256], b[256], addend[256], powers[256];
  initial for (int i = 0; i < 256; i++) powers[i] = root_to(i);

  logic busy, negating, adding_u, adding_v;
  logic [2:0] order;
  logic [9:0] step;
  int result;
  assign read = busy && step < 256;
  assign {read_u, read_v} = read ? {adding_u, adding_v} : 2'b00;
  assign {d_address, b_address, addend_address} = {3{step[7:0]}};
  assign {write, w_address, w_data} = {busy && step > 257, step[7:0] - 8'd2, 12'(result)};
  assign last = busy && step == 513;

  function automatic int value_at(input [7:0] i);
    int sum = 0, even = i & 254;
    if (order == TRANSFORM)
      for (int j = 0; j < 128; j++) sum += d[2*j+i[0]] * powers[odd(i[7:1])*j%256] % Q;
    if (order == INVERSE) begin
      for (int j = 0; j < 128; j++) sum += d[2*j+i[0]] * powers[(256-odd(j)*i[7:1]%256)%256] % Q;
      sum = sum % Q * 3303;
    end
    if (order == BASE_MULTIPLY)
      sum = i[0] ? d[even] * b[i] + d[i] * b[even] :
          d[i] * b[i] + d[i+1] * b[i+1] % Q * powers[odd(i[7:1])];
    value_at = ((negating ? Q - sum % Q : sum) + addend[i]) % Q;
  endfunction

  always_ff @(posedge clk) begin
    busy <= !reset && (start || busy && !last);
    step <= busy ? step + 1 : 0;
    if (start) {order, negating, adding_u, adding_v} <= {command, negate, add_u, add_v};
    if (step >= 1 && step <= 256) begin
      d[step-1] <= d_data;
      b[step-1] <= b_data;
      addend[step-1] <= (adding_u ? u_data : 0) + (adding_v ? v_data : 0);
    end
    if (step > 256) result <= value_at(step - 257);
  end
endmodule
