#pragma once

#include <cstdint>
#include <vector>

#include "models/block/datapath.h"

namespace ringvp::models {

// Slots of polynomial RAM, one bit each.
struct SlotUse {
  std::uint32_t read = 0;
  std::uint32_t written = 0;

  // The slots whose contents depend on which of the two goes first.
  [[nodiscard]] std::uint32_t conflicts(const SlotUse& other) const {
    return (written & (other.read | other.written)) | (read & other.written);
  }
};

// The operations under way. Their datapaths lag behind the chip until someone needs to see them.
class Schedule {
 public:
  // Everything is caught up to `first`.
  void add(Datapath& datapath, SlotUse slots, Cycles first, Cycles cycles);
  // Keeps the slots in use until `end`, while the datapath does nothing.
  void hold(Datapath& datapath, SlotUse slots, Cycles end) {
    jobs_.push_back({&datapath, slots, end, end});
  }
  // Runs a short operation that uses no slot, and ends before anyone can look.
  void run_at_once(Datapath& datapath, Cycles first, Cycles cycles);
  void catch_up(Cycles now);
  // Ends the datapath's operation, if it has one, as far as it has come by then.
  void abandon(const Datapath& datapath, Cycles now);

  // Counts only the operations that have not ended by then.
  [[nodiscard]] SlotUse slots_in_use(Cycles now) const;
  [[nodiscard]] bool busy(Cycles now) const { return busy_until_ > now; }
  // The cycles before `now` in which any datapath computed. No operation starts after `now`.
  [[nodiscard]] Cycles core_cycles(Cycles now) const {
    return busy_cycles_ - (busy_until_ > now ? busy_until_ - now : 0);
  }

 private:
  struct Job {
    Datapath* datapath;
    SlotUse slots;
    Cycles reached;
    Cycles end;
  };

  void book(Datapath& datapath, Cycles first, Cycles cycles);
  void advance_to(Cycles now);
  [[nodiscard]] bool has_conflict() const;

  std::vector<Job> jobs_;
  Cycles busy_cycles_ = 0;
  Cycles busy_until_ = 0;
};

}  // namespace ringvp::models
