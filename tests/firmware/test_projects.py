"""What users put into a project from `ringvp new`: C++, another instruction set, a mistake."""

import re
import subprocess

import pytest
from cross import FIRMWARE
from extensions import FULL_ISA
from product import Ringvp

HEADERS = "".join(
    f"#include <ringvp/{path.name}>\n" for path in FIRMWARE.glob("include/ringvp/*.h")
)
CXX = r"""
#include <stdio.h>
struct Shape {
  virtual ~Shape() { puts("gone"); }
  virtual int corners() const = 0;
};
struct Square : Shape {
  int corners() const override { return 4; }
};
struct Greeter {
  Greeter() { puts("before"); }
  ~Greeter() { puts("after"); }
} greeter;
const ringvp_step steps[] = {RINGVP_TRANSFORM(0), RINGVP_COPY(RINGVP_IN_SLOT(1, 0), 0, 4)};
ringvp_result start() {
  RINGVP_TRY(ringvp_lwe_init());
  return RINGVP_OK;
}
int main() {
  static const uint64_t started = ringvp_cycles();
  Shape* volatile shape = new Square;
  uint8_t* volatile bytes = new uint8_t[32];
  ringvp_region_begin("hash");
  ringvp_sha3_256(bytes, "abc", 3);
  ringvp_attach("hash", "digest", bytes, 32);
  ringvp_region_end("hash");
  printf("%d %02x %d %s\n", shape->corners(), bytes[0], started > 0, ringvp_result_text(start()));
  delete shape;
  struct alignas(64) Line { char bytes[64]; }* volatile line = new Line;
  if ((uintptr_t)line % 64 != 0) return 1;
  delete line;
  delete[] bytes;
}
"""
EXTENSIONS = r"""
#include <stdatomic.h>
atomic_int counter = 5;
volatile unsigned word = 2048;
int main(void) {
  unsigned bits = __builtin_popcount(word + 3);
  __asm__("bseti %0, %0, 4" : "+r"(bits));
  return bits + atomic_fetch_add(&counter, 1);
}
"""
ML_KEM = r"""
static _Alignas(4) uint8_t seed[64], ek[1184], dk[2400], ciphertext[1088], key[32];
int main(void) {
  RINGVP_TRY(ringvp_ml_kem_init());
  RINGVP_TRY(ringvp_ml_kem_keygen(seed, ek, dk));
  RINGVP_TRY(ringvp_ml_kem_encapsulate(ek, seed, ciphertext, key));
  return ringvp_ml_kem_decapsulate(dk, ciphertext, key);
}
"""
PAINTED = r"""
#include <stdio.h>
static _Alignas(4) uint8_t seed[64], ek[1184], dk[2400];
extern volatile uint8_t __stack[];
int main(void) {
  RINGVP_TRY(ringvp_ml_kem_init());
  int depth = 8000;
  for (int i = 500; i <= depth; ++i) __stack[-i] = 0x5a;
  ringvp_region_begin("keygen");
  RINGVP_TRY(ringvp_ml_kem_keygen(seed, ek, dk));
  ringvp_region_end("keygen");
  while (__stack[-depth] == 0x5a) --depth;
  printf("%d", depth);
}
"""


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.elf = folder / "build/firmware.elf"
        Ringvp(folder)("new", ".")
        self.lists = (folder / "CMakeLists.txt").read_text()

    def build(self, name, text, design="schoolbook"):
        (self.folder / name).write_text(HEADERS + text)
        (self.folder / "CMakeLists.txt").write_text(self.lists.replace("main.c", name))
        script = 'cmake -GNinja -Bbuild -DDESIGN="$0" && cmake --build build'
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(["sh", "-c", script, design], text=True, **options)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("project"))


def assert_built(result):
    assert result.returncode == 0 and "warning" not in result.stdout, result.stdout


def test_cxx_has_every_header_constructors_and_the_heap(ringvp, project):
    assert_built(project.build("main.cpp", CXX))
    output = ringvp("run", project.elf, "--strict").stdout
    assert output.splitlines() == ["before", "4 3a 1 ok", "gone", "after"]


@pytest.mark.parametrize("name", ["main.c", "main.cpp"])
def test_a_result_is_ignored_only_on_purpose(project, name):
    result = project.build(name, "int main(void) { ringvp_lwe_init(); }")
    assert result.returncode == 0 and re.search(
        "warning: ignoring return.*unused-result", result.stdout
    )
    assert_built(project.build(name, "int main(void) { (void)ringvp_lwe_init(); }"))


def test_the_default_build_is_as_fast_as_the_bundled_firmware(ringvp, project):
    assert_built(project.build("main.c", ML_KEM))
    options = ["--design", "ml-kem-768", "--region", "ringvp_ml_kem_decapsulate"]
    ours, bundled = (
        ringvp.report("run", *elf, *options)["regions"]["ringvp_ml_kem_decapsulate"]["min_cycles"]
        for elf in ([project.elf], [])
    )
    assert ours == pytest.approx(bundled, rel=0.02)


@pytest.mark.parametrize("design", ["ml-kem-768", "ml-kem-768-software"])
def test_the_reported_stack_covers_all_that_a_scheme_writes(ringvp, project, design):
    assert_built(project.build("main.c", PAINTED))
    result, report = ringvp.with_report("run", project.elf, "--design", design)
    assert 1000 < int(result.stdout) <= report["regions"]["keygen"]["stack_bytes"]


def test_the_firmware_is_compiled_for_its_design_s_instruction_set(ringvp, project):
    design = project.folder / "chip.toml"
    design.write_text(f'cpu.isa = "{FULL_ISA}"')
    assert_built(project.build("main.c", EXTENSIONS, str(design)))
    log = ringvp("run", project.elf, "--design", design, "--log", "instructions", status=24).stderr
    assert all(f" {mnemonic} " in log for mnemonic in ("cpop", "bseti", "amoadd.w"))
