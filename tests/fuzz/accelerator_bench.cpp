#include "tests/fuzz/accelerator_bench.h"

#include "tests/fuzz/fuzzing.h"

namespace ringvp::platform {

AcceleratorBench::AcceleratorBench(const sc_core::sc_module_name& name, const Design& design)
    : sc_module(name),
      subsystem("blocks", context, design, design.blocks, 1, router_),
      ring_(design.ring) {
  port.socket.bind(router_.in);
  router_.map(kRam, kRamBytes).bind(ram.socket);
  sc_core::sc_spawn_options thread;
  thread.set_stack_size(2 << 20);
  sc_core::sc_spawn([this] { serve(); }, "serve", &thread);
}

std::vector<AcceleratorBench*> AcceleratorBench::make(
    const std::vector<std::vector<std::string>>& designs) {
  std::vector<AcceleratorBench*> benches;
  for (const std::vector<std::string>& words : designs) {
    Settings settings;
    for (const std::string& word : std::span(words).subspan(1))
      settings.push_back(parse_setting(word));
    benches.push_back(new AcceleratorBench(sc_core::sc_gen_unique_name("bench"),
                                           resolve(read_design(words[0]), settings)));
  }
  sc_core::sc_start();
  return benches;
}

void AcceleratorBench::exercise(std::function<void()> script) {
  script_ = std::move(script);
  started_.notify(sc_core::SC_ZERO_TIME);
  sc_core::sc_start();
  for (const auto& block : subsystem.blocks()) require(!block->busy(), "operations end");
  for (unsigned slot = 0; slot < models::PolyRam::kFirstByteSlot; ++slot) {
    for (const models::Coefficient value : subsystem.polyram().polynomial(slot))
      require(value < ring_.q, "polynomial RAM holds only values below q");
  }
}

void AcceleratorBench::serve() {
  while (true) {
    sc_core::wait(started_);
    script_();
  }
}

}  // namespace ringvp::platform
