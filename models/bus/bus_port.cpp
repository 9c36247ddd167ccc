#include "models/bus/bus_port.h"

#include <algorithm>
#include <cstring>

namespace ringvp::models {
namespace {

constexpr std::size_t kAddress = 0;
constexpr std::size_t kFirstData = 1;

std::vector<traces::Signal> wires_of(const std::string& port, unsigned width_bits) {
  const std::string prefix = port + "_";
  std::vector<traces::Signal> wires = {{prefix + "address", 32, traces::SignalKind::logic}};
  for (unsigned word = 0; word < width_bits / 32; ++word) {
    wires.push_back({prefix + "data", 32, traces::SignalKind::logic});
    if (word != 0) wires.back().name += std::to_string(word);
  }
  return wires;
}

}  // namespace

BusPort::BusPort(const char* name, const Context& context, std::string_view initiator,
                 unsigned width_bits)
    : socket(name),
      context_(context),
      initiator_(initiator),
      width_bytes_(width_bits / 8),
      probe_(wires_of(name, width_bits)) {
  socket.bind(static_cast<tlm::tlm_bw_transport_if<>&>(*this));
}

void BusPort::prepare(std::uint32_t address, std::span<std::uint8_t> bytes, bool write) {
  payload_.set_command(write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
  payload_.set_address(address);
  payload_.set_data_ptr(bytes.data());
  payload_.set_data_length(bytes.size());
  payload_.set_streaming_width(bytes.size());
  payload_.set_dmi_allowed(false);
  payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

std::optional<Cycles> BusPort::transport(const Transfer& transfer) {
  const Clock& clock = context_.clock;
  prepare(transfer.address, transfer.bytes, transfer.write);
  sc_core::sc_time delay = clock.until(transfer.at);
  socket->b_transport(payload_, delay);
  if (!payload_.is_response_ok()) return std::nullopt;
  return clock.cycles(sc_core::sc_time_stamp() + delay) - transfer.at;
}

std::optional<Cycles> BusPort::transfer(const Transfer& transfer) {
  const std::optional<Cycles> wait_states = transport(transfer);
  const Cycles cycles = beats(transfer.bytes.size()) * transfer.cycles_per_beat;
  probe_.clock(transfer.first_cycle, cycles);
  if (context_.counting) drive(transfer);
  context_.listener.transferred(initiator_, transfer, cycles, wait_states.has_value());
  return wait_states;
}

void BusPort::drive(const Transfer& transfer) {
  Cycles at = transfer.first_cycle;
  const auto set = [&](std::size_t signal, std::uint32_t value) {
    probe_.set(signal, at, value);
    if (source != nullptr) source->set(signal, at, value);
  };
  for (std::size_t beat = 0; beat < transfer.bytes.size(); beat += width_bytes_) {
    set(kAddress, transfer.address + beat);
    const std::size_t end = std::min<std::size_t>(beat + width_bytes_, transfer.bytes.size());
    for (std::size_t byte = beat; byte < end; byte += 4) {
      std::uint32_t word = 0;
      std::memcpy(&word, &transfer.bytes[byte], std::min<std::size_t>(4, end - byte));
      set(kFirstData + (byte - beat) / 4, word);
    }
    at += transfer.cycles_per_beat;
  }
}

void BusPort::clear_data(Cycles at) {
  probe_.clock(at, 1);
  for (std::size_t signal = kFirstData; signal < probe_.signals().size(); ++signal) {
    probe_.set(signal, at, 0);
    if (source != nullptr) source->set(signal, at, 0);
  }
}

bool BusPort::debug(std::uint32_t address, std::span<std::uint8_t> bytes, bool write) {
  // A payload of its own, since this may be called while a transfer is under way.
  tlm::tlm_generic_payload payload;
  payload.set_command(write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
  while (!bytes.empty()) {
    unsigned moved = 0;
    // Memory takes all at once; registers take a word, some only a byte.
    for (const std::size_t most : {bytes.size(), std::size_t{4 - address % 4}, std::size_t{1}}) {
      payload.set_address(address);
      payload.set_data_ptr(bytes.data());
      payload.set_data_length(std::min(most, bytes.size()));
      moved = socket->transport_dbg(payload);
      if (moved != 0) break;
    }
    if (moved == 0) return false;
    address += moved;
    bytes = bytes.subspan(moved);
  }
  return true;
}

bool BusPort::request_dmi(std::uint32_t address, tlm::tlm_dmi& dmi) {
  prepare(address, {}, false);
  return socket->get_direct_mem_ptr(payload_, dmi);
}

tlm::tlm_sync_enum BusPort::nb_transport_bw(tlm::tlm_generic_payload& /*payload*/,
                                            tlm::tlm_phase& /*phase*/,
                                            sc_core::sc_time& /*delay*/) {
  return tlm::TLM_COMPLETED;
}

void BusPort::invalidate_direct_mem_ptr(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) {
  if (on_invalidate) on_invalidate();
}

}  // namespace ringvp::models
