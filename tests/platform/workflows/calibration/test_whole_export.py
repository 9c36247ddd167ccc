"""ringvp's energy against the gates of a whole export, for designs that are off the grid."""

import pytest
from product import published, settings

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("design", ["approx-2", "binary-256", "ntt-256"])
def test_the_sum_is_within_10_percent_of_the_whole_netlist(ringvp, design):
    library = sorted(published("libraries/sg13g2/typical").glob("*.lib.gz"))
    options = ["--design", design, *settings({"ring.n": 32})]
    words = ["--liberty", *library, "--out", "out.toml", "--whole", "--against", "sg13g2"]
    checks = ringvp.report("calibrate", *words, *options, timeout=900)["whole"]
    print(checks)
    assert [check["region"] for check in checks] == ["keygen", "encrypt", "decrypt"]

    # The gates replay the second seed.
    on_library = settings({"energy.technology": "sg13g2"})
    regions = ringvp.report("run", *options, *on_library, "--seed", 2)["regions"]
    for check in checks:
        parts = regions[check["region"]]["components"]
        ours = sum(part["dynamic_nj"] for name, part in parts.items() if name not in ("cpu", "ram"))
        assert ours == pytest.approx(check["model_nj"])
        assert ours == pytest.approx(check["gates_nj"] + check["memories_nj"], rel=0.1)
