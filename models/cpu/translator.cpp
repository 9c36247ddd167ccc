#include "models/cpu/translator.h"

#include <sys/mman.h>

#include <algorithm>

#include "models/cpu/x86/emitter.h"

namespace ringvp::models {

template <typename Emit>
const void* Translator::append(Emit emit) {
  constexpr std::size_t kPage = 4096;
  constexpr std::size_t kLargestTranslation = 32 * kPage;
  constexpr std::size_t kAlignment = 64;
  if (used_ + kLargestTranslation > kCodeBytes) return nullptr;
  // Pages past the last translation are always writable.
  std::uint8_t* place = code_.data() + used_;
  std::uint8_t* page = place - used_ % kPage;
  if (mprotect(page, kPage, PROT_READ | PROT_WRITE) != 0) return nullptr;
  const std::size_t size = emit(place);
  used_ += (size + kAlignment - 1) / kAlignment * kAlignment;
  return mprotect(page, place + size - page, PROT_READ | PROT_EXEC) == 0 ? place : nullptr;
}

std::unique_ptr<Translator> Translator::make([[maybe_unused]] const DirectMemories& memory,
                                             [[maybe_unused]] BlockCache& blocks,
                                             [[maybe_unused]] BlockDuties duties) {
  auto translator = std::make_unique<Translator>();
#ifdef RINGVP_X86_TRANSLATOR
  translator->emitter_ = x86::make_emitter(memory, blocks, translator->jumps(), duties);
#endif
  Emitter* emitter = translator->emitter_.get();
  if (emitter == nullptr ||
      !translator->append([&](std::uint8_t* place) { return emitter->emit_gate(place); })) {
    return nullptr;
  }
  translator->gate_bytes_ = translator->used_;
  // An empty entry holds a position that cannot have its index. For all others, 0 is one.
  translator->jumps()[0].position = {2};
  return translator;
}

bool Translator::translate(Block& block) {
  block.translation =
      append([&](std::uint8_t* place) { return emitter_->emit_block(place, block); });
  translated_.push_back(block.steps[0].position);
  return block.translation != nullptr;
}

BlockExit Translator::run(Hart& hart, const Block& block) {
  const BlockStep& first = block.steps[0];
  jumps()[jump_index(first.position)] = {first.position, first.fetch(), block.most_cycles,
                                         block.translation};
  const auto gate = reinterpret_cast<BlockExit (*)(Hart*, const void*)>(code_.data());
  return gate(&hart, block.translation);
}

void Translator::clear() {
  if (translated_.empty()) return;
  for (const Position position : translated_) {
    jumps()[jump_index(position)] = {{jump_index(position) == 0 ? 2U : 0U}};
  }
  translated_.clear();
  constexpr std::size_t kPage = 4096;
  if (used_ > kPage) mprotect(code_.data() + kPage, used_ - kPage, PROT_READ | PROT_WRITE);
  used_ = gate_bytes_;
}

}  // namespace ringvp::models
