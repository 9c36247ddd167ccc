"""The LWE schemes by their definitions, and the files of the bundled firmware."""

import numpy as np


def centred(values, q):
    return (np.asarray(values, dtype=np.int64) + q // 2) % q - q // 2


def ring_product(a, b, q):
    """a b modulo x^n + 1 and q."""
    full = np.append(np.convolve(np.asarray(a, np.int64), np.asarray(b, np.int64)), 0)
    return (full[: len(a)] - full[len(a) :]) % q


def bits_of(message):
    return np.unpackbits(np.frombuffer(message, np.uint8), bitorder="little").astype(np.int64)


def decode(noisy, q, mean=0):
    values = centred(noisy - mean, q)
    bits = (values < -(q // 4)) | (values >= q // 4)
    return np.packbits(bits, bitorder="little").tobytes()


def decrypt(secret, c1, c2, q, binary=False):
    n = len(c1)
    mean = np.arange(n) - (n - 3) // 2 if binary else 0
    return decode(ring_product(c1, secret, q) + c2, q, mean)


def read_rows(path):
    return [np.array(line.split(), dtype=np.int64) for line in path.read_text().splitlines()]


def write_rows(path, *rows):
    path.write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))


def read_hex(path):
    return bytes.fromhex(path.read_text())


def parity_bits(n, corrects):
    """Of a BCH code: the first 2t powers of a primitive element, and their conjugates."""
    order = (1 << (n - 1).bit_length()) - 1
    return len({(power << k) % order for power in range(1, 2 * corrects + 1) for k in range(10)})
