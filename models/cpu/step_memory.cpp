// The loads, stores and atomic instructions of a single step.
#include <cstring>
#include <utility>

#include "models/cpu/core.h"

namespace ringvp::models {

std::optional<Trap> Core::access_memory(Retired& retired, Fetching& fetching) {
  const auto [op, rd, rs1, rs2, immediate] = retired.instruction;
  MemoryAccess whole{x(rs1) + immediate, spec_of(op).bytes, is_store(op), 0};
  if (whole.write) whole.data = truncated(op, x(rs2));
  if (const std::optional<Trap> fault = move(whole, now_, retired, fetching)) return fault;
  if (!whole.write) write_result(retired, spec_of(op).meaning(whole.data, whole.size));
  return std::nullopt;
}

std::optional<Trap> Core::access_atomically(Retired& retired, Fetching& fetching) {
  const auto [op, rd, rs1, rs2, immediate] = retired.instruction;
  MemoryAccess load{x(rs1), 4, false, 0};
  if (load.address % 4 != 0) {
    return exception(op == Op::lr_w ? Exception::load_misaligned : Exception::store_misaligned,
                     retired.pc, load.address);
  }
  MemoryAccess store{load.address, 4, true, x(rs2)};
  if (op == Op::sc_w) {
    const bool succeeds = take_reservation(store.address);
    if (const auto fault = succeeds ? move(store, now_, retired, fetching) : std::nullopt)
      return fault;
    write_result(retired, succeeds ? 0 : 1);
    return std::nullopt;
  }
  if (const std::optional<Trap> fault = move(load, now_, retired, fetching))
    return op == Op::lr_w ? fault : exception(Exception::store_fault, retired.pc, load.address);
  if (op == Op::lr_w) {
    reservation_ = load;
  } else {
    store.data = spec_of(op).meaning(load.data, store.data);
    if (const std::optional<Trap> fault = move(store, now_ + timing::kAccess, retired, fetching))
      return fault;
  }
  write_result(retired, load.data);
  return std::nullopt;
}

// A reservation is lost once its word has another value, whoever wrote that.
bool Core::take_reservation(std::uint32_t address) {
  const std::optional<MemoryAccess> load = std::exchange(reservation_, std::nullopt);
  if (!load || load->address != address) return false;
  const DirectMemory& ram = fast_.memory.ram;
  return !ram.holds(address, 4) ||
         std::memcmp(ram.bytes + (address - ram.base), &load->data, 4) == 0;
}

// An access that crosses a word boundary is made in two parts, a cycle apart.
std::optional<Trap> Core::move(MemoryAccess& whole, Cycles start, Retired& retired,
                               Fetching& fetching) {
  for (unsigned done = 0; done < whole.size;) {
    const std::uint32_t address = whole.address + done;
    MemoryAccess part{address, std::min(whole.size - done, 4 - address % 4), whole.write, 0};
    if (whole.write) part.data = whole.data >> 8 * done & ~0U >> (32 - 8 * part.size);
    const unsigned later = done == 0 ? 0 : 1;
    const std::optional<Cycles> wait_states = access_word(part, start + later, fetching);
    retired.cycles += later + wait_states.value_or(0);
    if (!wait_states) {
      return exception(whole.write ? Exception::store_fault : Exception::load_fault, retired.pc,
                       address);
    }
    whole.data |= part.data << 8 * done;
    done += part.size;
  }
  retired.access = whole;
  if (fast_.watched.contains(whole.address) ||
      (whole.write && watched_stores_.contains(whole.address))) {
    environment_.accessed(whole);
  }
  return std::nullopt;
}

std::optional<Cycles> Core::access_word(MemoryAccess& part, Cycles at, Fetching& fetching) {
  const DirectMemory& memory = part.write ? fast_.memory.ram : fast_.memory.at(part.address);
  if (!memory.holds(part.address, part.size)) return devices_.access(part, at);
  const std::uint32_t offset = part.address - memory.base;
  std::uint32_t old = 0;
  std::memcpy(&old, memory.bytes + offset, part.size);
  if (part.write) {
    std::memcpy(memory.bytes + offset, &part.data, part.size);
    if (old != part.data) memory_changed(part.address, part.size);
    count<Wire::ram_writes>(at, 1);
    if (options_.counting) count<Wire::overwritten_word>(at, std::popcount(old ^ part.data));
  } else {
    part.data = old;
    count_reads(memory, at, 1);
  }
  drive<Wire::ram_address>(at, offset);
  drive<Wire::ram_data>(at, part.data);
  drive<Wire::memory_data>(at + (part.write ? 0 : 1), part.data);
  const bool takes_the_port =
      memory.one_port && &memory == &fast_.memory.at(pc()) && fetching.shared_accesses++ == 0;
  return memory.wait_states + (takes_the_port ? fetching.prefetcher.until_port_is_free() : 0);
}

}  // namespace ringvp::models
