// Ring-LWE's three operations, as the instructions that `lwe_sequencer` carries out.
module lwe_program (
    input [1:0] operation,  // 1 keygen, 2 encrypt, 3 decrypt
    input [3:0] counter,

    output is_final,
    output loads,
    output stores,
    output reads_message,
    output encodes,
    output decodes,
    output writes_message,
    output masks,
    output unmasks,
    output samples_uniform,
    output samples_noise,
    output multiplies,
    output awaits_sampler,
    output awaits_multiplier,
    output [2:0] operand,  // a, p, secret, share, c1, c2 or message
    output [4:0] slot,  // for a product, W
    output [19:0] factors,  // the slots D, B, U and V
    output [2:0] options
);
  localparam bit MASKED = ringvp_design::CONFIG_SHARES == 2;
  localparam [3:0] LOAD = 0, STORE = 1, READ_MESSAGE = 2, ENCODE = 3, DECODE = 4, WRITE_MESSAGE = 5;
  localparam [3:0] MASK = 6, UNMASK = 7, UNIFORM = 8, NOISE = 9, MULTIPLY = 10;
  localparam [3:0] AWAIT_SAMPLER = 11, AWAIT_MULTIPLIER = 12;
  localparam [2:0] A = 0, P = 1, SECRET = 2, SHARE = 3, C1 = 4, C2 = 5, MESSAGE = 6;
  localparam [2:0] NEGATE = 3'(ringvp::MULTIPLIER_OPTIONS_NEGATE);
  localparam [2:0] ADD_U = 3'(ringvp::MULTIPLIER_OPTIONS_ADD_U);
  localparam [2:0] ADD_V = 3'(ringvp::MULTIPLIER_OPTIONS_ADD_V);
  localparam [35:0] FINAL = 36'd1 << 35;

  function automatic [35:0] move(input [3:0] kind, input [2:0] place, input [4:0] to);
    move = {1'b0, kind, place, to, 23'd0};
  endfunction
  function automatic [35:0] act(input [3:0] kind, input [4:0] on);
    act = move(kind, A, on);
  endfunction
  function automatic [35:0] product(input [4:0] w, input [4:0] d, input [4:0] b, input [4:0] u,
                                    input [4:0] v, input [2:0] terms);
    product = {1'b0, MULTIPLY, A, w, d, b, u, v, terms};
  endfunction

  // p = r1 - a r2
  function automatic [35:0] keygen(input [3:0] at);
    case (at)
      0: keygen = act(UNIFORM, 0);
      2: keygen = act(NOISE, 16);
      4: keygen = act(NOISE, 17);
      1, 3, 5, 11: keygen = act(AWAIT_SAMPLER, 0);
      6: keygen = product(1, 0, 16, 0, 17, NEGATE | ADD_V);
      7: keygen = act(AWAIT_MULTIPLIER, 0);
      8: keygen = move(STORE, A, 0);
      9: keygen = move(STORE, P, 1);
      10: keygen = MASKED ? act(UNIFORM, 3) : move(STORE, SECRET, 16) | FINAL;
      12: keygen = move(STORE, SHARE, 3);
      default: keygen = move(UNMASK, SECRET, 16) | FINAL;
    endcase
  endfunction

  // c1 = a e1 + e2, and c2 = p e1 + e3 + message. The first product hides the sampling of e3.
  function automatic [35:0] encrypt(input [3:0] at);
    case (at)
      0: encrypt = move(LOAD, A, 0);
      1: encrypt = move(LOAD, P, 1);
      2: encrypt = move(READ_MESSAGE, MESSAGE, 0);
      3: encrypt = act(ENCODE, 2);
      4: encrypt = act(NOISE, 16);
      6: encrypt = act(NOISE, 17);
      8: encrypt = product(3, 0, 16, 0, 17, ADD_V);
      9: encrypt = act(NOISE, 18);
      5, 7, 10: encrypt = act(AWAIT_SAMPLER, 0);
      12: encrypt = product(2, 1, 16, 2, 18, ADD_U | ADD_V);
      11, 13: encrypt = act(AWAIT_MULTIPLIER, 0);
      14: encrypt = move(STORE, C1, 3);
      default: encrypt = move(STORE, C2, 2) | FINAL;
    endcase
  endfunction

  // message = decode(c1 r2 + c2)
  function automatic [35:0] decrypt(input [3:0] at);
    case (at)
      0: decrypt = move(LOAD, SECRET, 16);
      1: decrypt = move(LOAD, C1, 0);
      2: decrypt = move(LOAD, C2, 1);
      3: decrypt = product(1, 0, 16, 1, 0, ADD_U);
      4: decrypt = act(AWAIT_MULTIPLIER, 0);
      5: decrypt = act(DECODE, 1);
      default: decrypt = move(WRITE_MESSAGE, MESSAGE, 0) | FINAL;
    endcase
  endfunction

  // The shares get a fresh mask from slot 3, and their products meet only in the decoder.
  function automatic [35:0] decrypt_masked(input [3:0] at);
    case (at)
      0: decrypt_masked = act(UNIFORM, 3);
      1: decrypt_masked = move(LOAD, SECRET, 16);
      2: decrypt_masked = move(LOAD, C1, 0);
      3: decrypt_masked = move(LOAD, SHARE, 17);
      4: decrypt_masked = act(AWAIT_SAMPLER, 0);
      5: decrypt_masked = move(UNMASK, SECRET, 16);
      6: decrypt_masked = move(LOAD, C2, 1);
      7: decrypt_masked = move(MASK, SHARE, 17);
      8: decrypt_masked = product(1, 0, 16, 1, 0, ADD_U);
      10: decrypt_masked = product(2, 0, 17, 0, 0, 0);
      9, 11: decrypt_masked = act(AWAIT_MULTIPLIER, 0);
      12: decrypt_masked = act(DECODE, 1);
      default: decrypt_masked = move(WRITE_MESSAGE, MESSAGE, 0) | FINAL;
    endcase
  endfunction

  wire [3:0] instruction;
  assign {is_final, instruction, operand, slot, factors, options} =
      operation == 3 || !ringvp_design::HAS_SAMPLER ? (MASKED ? decrypt_masked(counter) : decrypt(counter)) :
      operation == 2 ? encrypt(counter) : keygen(counter);
  assign {awaits_multiplier, awaits_sampler, multiplies, samples_noise, samples_uniform, unmasks, masks,
          writes_message, decodes, encodes, reads_message, stores, loads} = 13'd1 << instruction;
endmodule
