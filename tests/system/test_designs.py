"""Design files and `--set`."""

import tomllib

import pytest
from product import SHARE, settings

MINE = '# Mine: 13×2\nbase = "approx-3"\n\n[ring]\nq = 1024\n\n[multiplier]\nlanes = 4\n'


@pytest.fixture
def resolved(ringvp):
    return lambda *words: tomllib.loads(ringvp("designs", *words).stdout)


@pytest.fixture
def refusal(ringvp):
    def message(*words):
        result = ringvp("run", "--design", *words, status=2)
        assert result.stdout == "" and result.stderr.count("\n") == 1
        return result.stderr

    return message


def test_every_bundled_design_prints_as_a_file_that_means_the_same(ringvp, tmp_path):
    rows = ringvp.report("designs")["rows"]
    assert sorted(row["name"] for row in rows) == sorted(
        p.stem for p in SHARE.glob("designs/*.toml")
    )
    assert len(rows) == 25 and all(row["description"] for row in rows)
    for row in rows:
        (tmp_path / "copy.toml").write_text(ringvp("designs", row["name"]).stdout)
        assert ringvp.report("designs", "copy.toml")["design"] == row["design"]


def test_no_result_depends_on_a_design_s_name(ringvp, tmp_path):
    (tmp_path / "schoolbook.toml").write_text(ringvp("designs", "binary-256").stdout)
    copy, original = ringvp.report("compare", "schoolbook.toml", "binary-256")["rows"]
    assert copy | {"name": "binary-256"} == original


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (MINE, "utf-8"),
        (MINE, "utf-8-sig"),
        (MINE, "cp1252"),
        (MINE, "utf-16-be"),
        (MINE.replace("\n", "\r\n"), "utf-16"),
        (MINE.replace("\n", "\r"), "utf-8"),
        (MINE.replace(" ", "\t").replace("\n", " \n\n").rstrip(), "utf-8"),
        (MINE.upper(), "utf-8"),
        (f"# it's {'1. ' * 300}\n{MINE}", "utf-8"),
        (MINE.replace("1024", "1.024e3").replace("= 4", "= 4.0"), "utf-8"),
        (MINE.replace("1024", "0x400").replace("= 4", '= "4"'), "utf-8"),
        ("base = 'approx-3'\nring.q = 1_024\nmultiplier = { lanes = 4 }", "utf-8"),
    ],
)
def test_a_file_means_the_same_however_it_was_saved(resolved, tmp_path, text, encoding):
    (tmp_path / "mon modèle.toml").write_bytes(text.encode(encoding))
    expected = resolved("approx-3", "--set", "ring.q=1024", "--set", "multiplier.lanes=4")
    assert resolved("mon modèle.toml") == expected
    assert (expected["ring"]["q"], expected["multiplier"]["lanes"]) == (1024, 4)


def test_bases_and_technologies_are_found_beside_their_file(ringvp, tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    (tmp_path / "a/b/low.toml").write_text(MINE + '[energy]\ntechnology = "../cells.toml"')
    (tmp_path / "a/cells.toml").write_text('base = "45nm-scaled"\n[scale]\nenergy = 2\nleakage = 2')
    (tmp_path / "a/top.toml").write_text("base = 'b\\low.toml'\n[ring]\nq = 2048")
    doubled = ringvp.report("run", "--design", "a/top.toml", "--set", "ring.n=64")
    changes = {"ring.n": 64, "ring.q": 2048, "multiplier.lanes": 4}
    plain = ringvp.report("run", "--design", "approx-3", *settings(changes))
    assert doubled["name"] == "top"
    assert doubled["energy_nj"] == pytest.approx(2 * plain["energy_nj"])


@pytest.mark.parametrize("text", ["cdt", '"cdt"', "'cdt'", " CDT "])
def test_set_takes_a_string_with_or_without_quotes_and_the_last_wins(resolved, text):
    changes = ["--set", "sampler.kind=table", "--set", f"Sampler.Kind={text}"]
    assert resolved("approx-3", *changes)["sampler"]["kind"] == "cdt"


def test_an_inherited_key_that_has_no_use_is_dropped_and_widths_follow(resolved):
    assert (
        "magnitude_bits" not in resolved("approx-3", "--set", "multiplier.kind=ntt")["multiplier"]
    )
    assert "multiplier" not in resolved("signed-dual", "--set", "scheme.partition=software")
    assert resolved("signed", "--set", "sampler.magnitude_bits=3")["multiplier"] == {
        "kind": "signed",
        "magnitude_bits": 3,
        "lanes": 1,
    }


def test_software_keeps_keccak_only_where_it_is_asked_for_with_the_partition_or_later(
    resolved, tmp_path
):
    def rounds(design, **changes):
        keys = {"partition": "scheme.partition", "rounds": "keccak.rounds_per_cycle"}
        changes = {keys[name]: value for name, value in changes.items()}
        return resolved(design, *settings(changes))["keccak"]["rounds_per_cycle"]

    software = 'base = "ml-kem-768"\nscheme.partition = "software"\n'
    (tmp_path / "none.toml").write_text(software)
    (tmp_path / "alone.toml").write_text(software + "keccak.rounds_per_cycle = 2")
    (tmp_path / "all.toml").write_text('base = "alone.toml"\nscheme.partition = "assisted"')
    assert rounds("ml-kem-768", partition="software") == rounds("none.toml") == 0
    assert rounds("none.toml", partition="assisted") == rounds("none.toml", rounds=1) == 1
    assert rounds("alone.toml") == rounds("alone.toml", partition="software") == 2
    assert rounds("all.toml") == 2 and rounds("all.toml", partition="software") == 0


def test_a_chip_with_keccak_alone_has_no_polynomial_ram(ringvp):
    changes = settings({"scheme.partition": "software", "keccak.rounds_per_cycle": 1})
    (row,) = ringvp.report("compare", "ml-kem-512", *changes)["rows"]
    (whole,) = ringvp.report("compare", "ml-kem-512")["rows"]
    decrypt = row["regions"]["decrypt"]
    assert list(decrypt["components"]) == ["cpu", "ram", "bus", "keccak"]
    assert row["area_ge"] == whole["regions"]["decrypt"]["components"]["keccak"]["area_ge"]
    assert decrypt["core_cycles"] == decrypt["components"]["keccak"]["busy_cycles"] > 0


def test_inherited_sampler_lanes_follow_a_smaller_ring(resolved, refusal):
    assert resolved("fft-256", "--set", "ring.n=64")["sampler"]["lanes"] == 64
    assert "more than ring.n" in refusal("fft-256", *settings({"ring.n": 64, "sampler.lanes": 128}))


@pytest.mark.parametrize(
    ("design", "setting", "reason"),
    [
        ("signed", "multiplier.lane=2", "nearest is multiplier.lanes"),
        ("signed", "sigma=2", "nearest is sampler.sigma"),
        ("signed", "clock.Mhertz=2", "nearest is clock.mhz"),
        ("singed", "ring.n=64", "nearest is signed"),
        ("signed", "ring.n", "KEY=VALUE"),
        ("signed", "ring.n=100", "multiple of 8 from 16 to 1024"),
        ("signed", "ring.q=7,681", "whole number from 64 to 65535"),
        ("signed", "ring.q=7681.5", "whole number"),
        ("signed", "sampler.sigma=nan", "number from 0.5 to 16"),
        ("signed", "multiplier.lanes=3", "power of two"),
        ("signed", "multiplier.lanes=512", "more than ring.n"),
        ("signed", "multiplier.kind=fast", "schoolbook, signed"),
        ("signed", "clock.gating=2", "true or false"),
        ("signed", "energy.technology=7nm", "osu018, sg13g2, sg13g2-slow nor a file"),
        ("signed", "multiplier.magnitude_bits=3", "narrower than its noise"),
        ("signed", "multiplier.kind=binary", "narrower than its noise"),
        ("signed", "controller.shares=2", "full-width multiplier"),
        ("signed", "sampler.kind=devroye", "only firmware has"),
        ("signed", "scheme.kind=matrix-lwe", "no accelerator"),
        ("signed", "scheme.rank=2", "only ML-KEM has a rank"),
        ("schoolbook", "multiplier.magnitude_bits=5", "no sign-magnitude operand"),
        ("software", "multiplier.lanes=2", "no accelerators"),
        ("binary-256", "sampler.sigma=2", "plain bits"),
        ("ml-kem-768", "ring.q=7681", "FIPS 203"),
        ("ntt-256", "ring.q=4096", "prime"),
        ("fft-256", "ring.n=200", "power of two"),
    ],
)
def test_a_bad_setting_or_an_impossible_design_gets_its_reason(refusal, design, setting, reason):
    assert reason in refusal(design, "--set", setting)


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("[ring]\n\nqq = 4096", 3, "nearest is ring.q"),
        ("[rings]\nq = 4096", 2, "nearest is ring.q"),
        ("[ring]\nq = [4096]", 2, "takes one value"),
        ("[ring]\nq = {}", 2, "has no value"),
        ("[ring]\nq = 4096\nQ = 2048", 3, "set twice"),
        ("[ring]\nq = 4096\nq = 2048", 3, "redefine"),
        ("[ring]\nq = 99999999999999999999", 2, "not valid TOML"),
        ("[sampler]\nsigma = 4,51", 2, "a number looks like"),
        ('\n\nbase = "C:\\Users\\mine.toml"', 3, "a path takes /"),
        ("[sampler]\nkind = cdt", 2, "quotes"),
        ("base = “signed”", 1, "quotes"),
        ("[réng]\nq = 4096", 1, "saw 'é'"),
        ("[=\nq = 4096", 1, "not valid TOML"),
        ('[ring]\nbase = "signed"', 2, "above the first table"),
        ("base = 3", 1, "name of a design"),
        ('base = "absent.toml"', 1, "no design file absent.toml"),
        ('base = "bad.toml"', 1, "circle"),
        ('base = "software"\n[multiplier]\nlanes = 2', 3, "no accelerators"),
        pytest.param("a = " + "[" * 100_000, 1, "nested", id="deep arrays"),
        pytest.param("a." * 100_000 + "a = 1", 1, "more than 32 parts", id="deep keys"),
        pytest.param(
            "a = " + ("{" + "b." * 30 + "b=") * 250 + "1" + "}" * 250, 1, "256", id="both"
        ),
        pytest.param('a = """x"y"""\n' + "a." * 99 + "a = 1", 2, "32 parts", id="after text"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(refusal, tmp_path, text, line, reason):
    (tmp_path / "bad.toml").write_text(text)
    message = refusal("bad.toml")
    assert f"bad.toml:{line}: " in message and reason in message


def test_pasted_spaces_and_capitals_are_read_but_text_stays_as_it_is(resolved, tmp_path):
    name = "a\u00a0=True.toml"
    (tmp_path / name).write_text("ring.n = 64")
    text = f'base = "{name}"\nring.q\u00a0=\u00a00XFF\n\u00a0clock.gating = False'
    (tmp_path / "pasted.toml").write_text(text)
    design = resolved("pasted.toml")
    assert design["ring"] == {"n": 64, "q": 255} and design["clock"]["gating"] is False


def test_what_is_no_design_file_is_refused(refusal, tmp_path):
    (tmp_path / "large.toml").write_text("#\n" * 3_000_000)
    (tmp_path / "binary.toml").write_bytes(bytes(range(256)))
    (tmp_path / "empty.toml").write_text("# nothing\n")
    assert "empty.toml is empty" in refusal("empty.toml")
    assert "limit of 4 MiB" in refusal("large.toml")
    assert "limit of 4 MiB" in refusal("/dev/zero")
    assert "binary.toml is not" in refusal("binary.toml")
    assert "directory" in refusal(tmp_path)


def test_a_long_chain_of_technologies_is_refused(refusal, tmp_path):
    for i in range(40):
        (tmp_path / f"{i}.toml").write_text(f'base = "{i + 1}.toml"')
    assert "longer than 32" in refusal("signed", "--set", "energy.technology=0.toml")


def test_a_file_s_control_characters_do_not_reach_the_terminal(refusal, tmp_path):
    for text in ('"\\u001b[2J" = 1', 'base = "\\u001b[2J"'):
        (tmp_path / "bad.toml").write_text(text)
        assert "\\x1b[2" in refusal("bad.toml")


def test_ml_dsa_s_level_and_modulus_belong_to_it_alone(refusal):
    assert "it takes 2, 3 or 5" in refusal("ml-dsa-65", "--set=scheme.level=4")
    assert "only ML-DSA has a level" in refusal("ml-kem-768", "--set=scheme.level=3")
    assert "FIPS 204 settles it" in refusal("ml-dsa-65", "--set=ring.q=7681")
    assert "from 64 to 65535" in refusal("software", "--set=ring.q=8380417")
