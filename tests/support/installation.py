"""What every kind of installation must be able to do, with no checkout and no other tool."""

EVERY_COMMAND = """
cd "$(mktemp -d)"
ringvp --version
ringvp designs
ringvp compare --html compare.html
ringvp run --design ml-kem-768 --trace power.svg --trace signals.fst --profile profile.out
ringvp run --design ml-dsa-44 --set flash.kib=256 --coverage coverage.info
ringvp analyze --set scheme.corrects=2
ringvp reproduce
ringvp study lanes --out study
ringvp study sensor-node --dry-run
ringvp capture --region decrypt --count 3 --out traces.npy -- campaign
ringvp leakage --region decrypt --count 50 --check timing,flow,secrets -- campaign
ringvp export --design ntt-256 --out rtl
ringvp new project
ringvp new block --hardware instruction
python3 -c 'import ringvp; assert ringvp.Chip("shell", design="ml-kem-768").expect("ready> ")'
test -s study/report.html -a -s traces.npy -a -s rtl/files.f -a -s coverage.info
"""
