"""The files that the bundled firmware reads and writes, and its command line."""

import numpy as np
import pytest
from lwe_reference import decrypt, read_hex, write_rows
from studies import rows_in, run_study

Q = 7681
RANDOM = np.random.default_rng(5)
SECRET = RANDOM.integers(-3, 4, 16) % Q
C1, C2 = np.append([100, 0, 7680], RANDOM.integers(Q, size=29)).reshape(2, 16)
MESSAGE = decrypt(SECRET, C1, C2, Q)


def table(form="{}", between=" ", end="\n"):
    return "".join(between.join(map(form.format, row)) + end for row in (C1, C2))


@pytest.fixture
def small(chip, tmp_path):
    write_rows(tmp_path / "secret", SECRET)
    write_rows(tmp_path / "cipher", C1, C2)
    write_rows(tmp_path / "public", C1, C2)
    (tmp_path / "message").write_text("c0de")
    return chip("approx-3", {"ring.n": 16})


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(table(end="\r\n"), encoding) for encoding in ENCODINGS],
        ("\ufeff" + table(), "utf-16-be"),
        (table(end="\r"), "utf-8"),
        (table().rstrip(), "utf-8"),
        ("\n \n" + table(between="\t ", end=" \n\n"), "utf-8"),
        ("# c1, c2 é\n" + table(end=" # done\n"), "utf-8"),
        *[(table(between=between), "utf-8") for between in (", ", ";", "\u00a0")],
        (table('"{}"', between=","), "utf-8"),
        (f"{C1.tolist()}\n{C2.tolist()}\n", "utf-8"),
        *[(table(form), "utf-8") for form in ("{:.1f}", "{:.18e}", "{:.3E}", "+{:05}", "{}0e-1")],
    ],
    ids=lambda value: ascii(value[:14]),
)
def test_polynomials_read_the_same_however_they_were_saved(small, tmp_path, text, encoding):
    (tmp_path / "cipher").write_bytes(text.encode(encoding))
    small("decrypt", "secret", "cipher", "out")
    assert read_hex(tmp_path / "out") == MESSAGE


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[("C0DE\r\n", encoding) for encoding in ENCODINGS[1:3]],
        *[(text, "utf-8") for text in ("\n c0\tde \n\n", "0xC0DE", "0xc0, 0Xde", "c0\r\nde")],
    ],
    ids=ascii,
)
def test_hexadecimal_reads_the_same_however_it_was_saved(small, tmp_path, text, encoding):
    small("encrypt", "public", "message", "plain")
    (tmp_path / "message").write_bytes(text.encode(encoding))
    small("encrypt", "public", "message", "varied")
    assert (tmp_path / "varied").read_text() == (tmp_path / "plain").read_text()


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        *[(text, True) for text in ("[65, 84]", "65\n84\n", "00 10")],
        *[(text, False) for text in ("6584", "0x65 0x84", "65 8a", "00 09")],
    ],
)
def test_decimals_that_pass_for_hexadecimal_are_pointed_out(small, tmp_path, text, warns):
    (tmp_path / "message").write_text(text)
    said = small("encrypt", "public", "message", "out").stderr
    assert ("message looks like decimal numbers, but is read as hexadecimal" in said) == warns


def test_a_study_s_rows_have_the_warning_of_decimals(small, ringvp, tmp_path):
    (tmp_path / "message").write_text("[65, 84]")
    run_study(ringvp, 'args = ["encrypt", "public", "message", "out.txt"]', "--set", "ring.n=16")
    warning = "message looks like decimal numbers, but is read as hexadecimal"
    assert warning in rows_in(ringvp)[0]["warnings"]


BAD_VALUES = ["7681", "-1", "1.5", "100.00000000000000001", "1e-1", "1e99", "4294967396", "0x10"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        *[
            ("\r\n" + table().replace("100", value, 1), f"cipher:2: coefficient 0 is '{value}'")
            for value in [*BAD_VALUES, "ten", "1e", ".", "-"]
        ],
        (table().replace("100", "0" * 70, 1), "cipher:1: coefficient 0"),
        (table().replace("100 ", "", 1), "cipher:1: the line has 15 values"),
        (table().rstrip() + " 1", "cipher:2: the line has 17 values"),
        ("1 " * 200_000, "cipher:1: the line has 100000 values or more"),
        (table('"{:,}"', between=","), "cipher:1: the line has"),
        (table() + "\n1", "cipher:4: one line too many"),
        (table().splitlines()[0], "ends after 1"),
        ("", "ends after 0"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_a_bad_polynomial_is_refused_with_its_place(small, tmp_path, text, complaint):
    (tmp_path / "cipher").write_bytes(text.encode())
    (tmp_path / "out").write_text("earlier")
    assert complaint in small("decrypt", "secret", "cipher", "out", status=2).stderr
    assert (tmp_path / "out").read_text() == "earlier"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("c0d", "message:1: an odd number"),
        ("c 0de", "message:1: an odd number"),
        ("c0\ndg", "message:2: 'g' is not a hexadecimal digit"),
        ("c0", "has 2 bytes, but the file has 1"),
        ("c0de00", "has 2 bytes, but the file has 3"),
        ("c0" * 200_000, "the file has 100000 or more"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_bad_hexadecimal_is_refused_with_its_place(small, tmp_path, text, complaint):
    (tmp_path / "message").write_text(text)
    assert complaint in small("encrypt", "public", "message", "out", status=2).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "verb", [("decrypt", "secret", "cipher", "out"), ("campaign", "--secret", "secret")]
)
def test_a_secret_too_wide_for_the_multiplier_is_refused(small, tmp_path, verb):
    write_rows(tmp_path / "secret", np.append(SECRET[:-1], Q - 4))
    complaint = small(*verb, status=2).stderr
    assert "too wide" in complaint
    assert "from -3 to 3: coefficient 15 is -4" in complaint


@pytest.mark.parametrize(
    ("second", "complaint"),
    [
        ("missing/file", "No such file"),
        ("folder", "Is a directory"),
        ("./public", "different files"),
        ("../outside", "working directory"),
        pytest.param("x" * 300, "name too long", id="long"),
    ],
)
def test_no_output_appears_unless_all_can(small, tmp_path, second, complaint):
    (tmp_path / "folder").mkdir()
    before = {path: path.is_file() and path.read_text() for path in tmp_path.iterdir()}
    assert complaint in small("keygen", "public", second, status=2).stderr
    assert {path: path.is_file() and path.read_text() for path in tmp_path.iterdir()} == before


def test_a_run_that_is_cut_short_leaves_the_earlier_file(small, ringvp, tmp_path):
    ringvp("run", "--max-cycles", 2_000_000, "--", "noise", "1e9", "message", status=124)
    assert (tmp_path / "message").read_text() == "c0de"


def test_a_dash_is_standard_input_or_output(small, ringvp):
    arguments = ["run", *small.options, "--", "decrypt", "secret", "-", "-"]
    assert ringvp(*arguments, stdin=table()).stdout == MESSAGE.hex() + "\n"
    assert [len(line.split()) for line in small("keygen", "-", "-").stdout.splitlines()] == [16] * 3


def test_paths_may_hold_spaces_quotes_and_accents(small, tmp_path):
    names = ["clé publique.txt", '"my" \\ secret']
    small("keygen", *names)
    assert [len((tmp_path / name).read_text().splitlines()) for name in names] == [2, 1]


@pytest.mark.parametrize(
    ("verb", "complaint"),
    [
        (["encapsulate"], "unknown verb 'encapsulate'"),
        (["keygen", "public"], "usage: keygen PUBLIC SECRET"),
        (["decrypt", "absent", "cipher", "out"], "absent: No such file"),
        *[(["errors", count], f"not '{count}'") for count in ("0", "-3", "2.5", "1e10", "many")],
        (["campaign", "sign"], "unexpected 'sign'"),
        (["campaign", "--vary"], "--vary needs a value"),
        (["campaign", "--vary=all"], "secret, input or none"),
        (["campaign", "keygen", "--vary", "input"], "no input"),
        (["campaign", "keygen", "--secret", "secret"], "its own secret"),
        (["campaign", "--inputs", "secret"], "ends after 1"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_a_bad_command_line_is_explained(small, verb, complaint):
    result = small(*verb, status=2)
    assert complaint in result.stderr
    assert result.stdout == ""
