"""The table [block.NAME], for which no tool is needed."""

import pytest
from user_blocks import write_design, write_instruction


@pytest.fixture(autouse=True)
def _no_tools(ringvp, monkeypatch):
    monkeypatch.setenv("PATH", str(ringvp.folder))


def test_a_block_s_keys_are_reported_and_written_back(ringvp):
    more = "Top = 'Cfu'\nparameters = { Step = 3, MASK = \"8'hff\", FAST = true }"
    write_instruction(ringvp.folder, more=more, name="Mine")
    change = ["--set", "block.MINE.parameters.step=0x10"]
    block = ringvp.report("designs", "design.toml", *change)["design"]["block"]
    parameters = {"STEP": 16, "MASK": "8'hff", "FAST": True}
    sources = [str(ringvp.folder / "mine.v")]
    assert block == {
        "mine": {"kind": "instruction", "sources": sources, "top": "Cfu", "parameters": parameters}
    }
    (ringvp.folder / "whole.toml").write_text(ringvp("designs", "design.toml", *change).stdout)
    assert ringvp.report("designs", "whole.toml")["design"]["block"] == block


@pytest.mark.parametrize("words", [["run", "--design"], ["compare"], ["export", "--out", "rtl"]])
def test_a_missing_verilator_says_what_to_install(ringvp, words):
    write_instruction(ringvp.folder)
    assert "apt install verilator g++" in ringvp(*words, "design.toml", status=2).stderr


SECOND = '[block.other]\nkind = "{}"\nsources = "mine.v"'


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("coprocessor", {}, "design.toml:3: block.mine.kind cannot be"),
        ("instruction", {"sources": ["absent.v"]}, "design.toml:4: there is no file absent.v"),
        ("instruction", {"sources": []}, "takes a list of files"),
        ("instruction", {"name": "cpu"}, "a part of the chip has that name"),
        ("instruction", {"name": '"a b"'}, "a block's name has letters"),
        ("instruction", {"more": "source = 1"}, "design.toml:5: unknown key 'block.mine.source'"),
        ("instruction", {"more": "slot = 2"}, "only a peripheral has a slot"),
        ("instruction", {"more": "parameters.A = 'x\"); $system(\"'"}, "or plain text"),
        ("instruction", {"more": "[block.other]\ntop = 'x'"}, "needs the key block.other.kind"),
        ("instruction", {"more": SECOND.format("instruction")}, "both want the opcode custom-0"),
        ("peripheral", {"more": SECOND.format("peripheral")}, "both have slot = 0"),
        ("peripheral", {"more": "slot = 8"}, "a whole number from 0 to 7"),
        ("multiplier", {}, "this design has no multiplier"),
        ("multiplier", {"base": "signed", "more": "parameters.q = 3"}, "from the design's keys"),
    ],
)
def test_an_impossible_block_is_refused_with_the_cause(ringvp, kind, options, message):
    (ringvp.folder / "mine.v").touch()
    write_design(ringvp.folder, kind, **{"sources": ["mine.v"], **options})
    assert message in ringvp("designs", "design.toml", status=2).stderr
