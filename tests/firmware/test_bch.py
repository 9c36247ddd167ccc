"""The error-correcting code of Ring-LWE, against its definition."""

import numpy as np
import pytest
from lwe_reference import bits_of, decode, parity_bits, read_hex, read_rows, write_rows

MODULI = {4: 0x13, 5: 0x25, 6: 0x43, 7: 0x89, 8: 0x11D, 9: 0x211, 10: 0x409}
CODES = [(16, 1), (24, 2), (32, 5), (64, 3), (128, 7), (192, 9), (256, 31), (512, 16), (1024, 31)]
WAYS = [
    {"scheme.partition": "assisted"},
    {"scheme.partition": "software"},
    {"scheme.accelerate": "decrypt"},
    {"controller.shares": 2},
    {"power.gating": "true"},
]


def syndromes(bits, n, corrects):
    degree = (n - 1).bit_length()
    powers = [1]
    while len(powers) < 2**degree - 1:
        powers.append(powers[-1] << 1 ^ (MODULI[degree] if powers[-1] >> degree - 1 else 0))
    assert len(set(powers)) == len(powers)
    degrees = np.flatnonzero(bits[::-1])
    return [
        np.bitwise_xor.reduce(np.array(powers)[j * degrees % len(powers)])
        for j in range(1, 2 * corrects + 1)
    ]


@pytest.mark.parametrize(
    ("n", "corrects", "way"),
    [*((n, t, {}) for n, t in CODES), *((64, 4, way) for way in WAYS)],
    ids=str,
)
def test_a_codeword_is_sent_and_any_errors_up_to_the_limit_are_corrected(
    chip, tmp_path, n, corrects, way
):
    chip = chip("schoolbook", {"ring.n": n, "sampler.sigma": 2, "scheme.corrects": corrects} | way)
    q, message_bits = 7681, chip.analysis()["message_bits"]
    length = message_bits + parity_bits(n, corrects)
    assert min(n, 2 ** (n - 1).bit_length() - 1) - length in range(8)
    assert "ok" in chip().stdout

    # Under keys of zeros, the second half of a ciphertext is the codeword and a little noise.
    random, zeros = np.random.default_rng(n), np.zeros(n, int)
    message = random.bytes(message_bits // 8)
    (tmp_path / "message").write_text(message.hex())
    write_rows(tmp_path / "public", zeros, zeros)
    write_rows(tmp_path / "secret", zeros)
    chip("encrypt", "public", "message", "cipher")
    codeword = bits_of(decode(read_rows(tmp_path / "cipher")[1], q))
    assert np.array_equal(codeword[:message_bits], bits_of(message))
    assert not codeword[length:].any() and not any(syndromes(codeword[:length], n, corrects))

    def decrypt(wrong):
        received = codeword.copy()
        received[wrong] ^= 1
        received[length:] = random.integers(0, 2, n - length)
        write_rows(tmp_path / "cipher", zeros, received * (q // 2))
        cycles = chip.report("decrypt", "secret", "cipher", "out")["regions"]["decrypt"]["cycles"]
        return read_hex(tmp_path / "out"), cycles

    counts = [0, 1, corrects - 1, corrects, corrects, *random.integers(0, corrects + 1, 2)]
    patterns = [random.choice(length, count, replace=False) for count in counts]
    patterns += [np.arange(corrects), length - 1 - np.arange(corrects)]
    ((decrypted, cycles),) = {decrypt(wrong) for wrong in patterns}
    assert decrypted == message
    beyond, same_cycles = decrypt(np.arange(corrects + 1))
    assert beyond != message and same_cycles == cycles
