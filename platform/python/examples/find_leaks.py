"""Captures decryptions, finds with SCALib where their power depends on the secret, and plots it.

pip install matplotlib scalib
python find_leaks.py leaks.png
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from scalib.metrics import Ttest

import ringvp

THRESHOLD = 4.5

# The campaign's group 0 has a fixed secret, and its group 1 a fresh one each time.
captured = ringvp.capture(design="ntt-256", region="decrypt", count=1000, noise_pj=2)
test = Ttest(d=1)
test.fit_u(captured.traces, captured.attachments["group"][:, 0].astype(np.uint16))
t = test.get_ttest()[0]
print(f"{np.sum(abs(t) > THRESHOLD)} of {len(t)} cycles leak; the largest |t| is {max(abs(t)):.1f}")

figure, (above, below) = plt.subplots(2, sharex=True)
above.plot(captured.energy_pj[0], linewidth=0.5)
above.set(ylabel="pJ a cycle")
below.plot(t, linewidth=0.5)
below.axhspan(-THRESHOLD, THRESHOLD, alpha=0.2)
below.set(xlabel="cycle", ylabel="t")
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "leaks.png")
