#include "platform/simulation/run/regions.h"

#include <algorithm>

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/chip/chip.h"

namespace ringvp::platform {

std::optional<std::string> Regions::name_at(std::uint32_t address) {
  const std::span<const std::uint8_t> rest = simulation_.chip().memory_from(address);
  const std::string_view text(reinterpret_cast<const char*>(rest.data()),
                              std::min(rest.size(), kLongestName + 1));
  const std::size_t length = text.find('\0');
  if (length != 0 && length != std::string_view::npos) return printable(text.substr(0, length));
  simulation_.warn("bad name",
                   fmt::format("a marker is ignored: {:#010x} holds no name of 1 to {} bytes",
                               address, kLongestName));
  return std::nullopt;
}

Regions::Region* Regions::find(const std::string& name) {
  if (const auto found = regions_.find(name); found != regions_.end()) return &found->second;
  if (regions_.size() == kMostRegions) {
    throw InputError("the firmware has more than {} distinct regions", kMostRegions);
  }
  return order_.emplace_back(&(regions_[name] = {.totals = {.name = name}}));
}

void Regions::marker(models::Marker marker, std::uint32_t address) {
  if (marker == models::Marker::attach) return attach(address);
  const std::optional<std::string> name = name_at(address);
  if (!name) return;
  Region& region = *find(*name);
  if (!region.marked) {
    drop(region);
    region = {.totals = {.name = *name}, .marked = true};
  }
  auto execution = on_this_stack(region);
  if (marker == models::Marker::begin) {
    if (execution == region.open.end()) return begin(region);
    ++execution->depth;
    return;
  }
  if (region.open.empty())
    return simulation_.warn("not begun", fmt::format("region '{}' ends, but has not begun", *name));
  // A task may begin what an interrupt or another task ends.
  if (execution == region.open.end()) execution = region.open.begin();
  if (--execution->depth == 0) end(region, execution);
}

void Regions::enter_function(const std::string& name) {
  Region& region = *find(name);
  if (region.marked) return;
  if (const auto left = on_this_stack(region); left != region.open.end()) drop(region, left);
  begin(region);
}

void Regions::leave_function(const std::string& name) {
  Region& region = *find(name);
  const auto execution = on_this_stack(region);
  if (!region.marked && execution != region.open.end()) end(region, execution);
}

Regions::Executions::iterator Regions::on_this_stack(Region& region) {
  return std::ranges::find(region.open, stacks_.current(), &Execution::stack);
}

void Regions::begin(Region& region) {
  Execution execution{.stack = stacks_.current(),
                      .is_observed = std::ranges::none_of(region.open, &Execution::is_observed),
                      .at_begin = simulation_.activity()};
  if (Stack* stack = execution.stack.get()) {
    // Only a depth beyond the region's record is news, unless this stack has never been so deep.
    const std::uint32_t record = std::min(region.totals.stack_bytes, stack->top - stack->deepest);
    execution.mark = stack->marks.insert(
        stack->marks.end(),
        std::min(simulation_.core().x(models::kStackPointer), stack->top - record));
    stacks_.confine();
  }
  if (!region.open.emplace_back(std::move(execution)).is_observed) return;
  for (RunObserver* observer : observers_) observer->region_began(region.totals.name);
}

std::uint32_t Regions::close(Region& region, Executions::iterator execution) {
  std::uint32_t stack_bytes = 0;
  if (Stack* stack = execution->stack.get()) {
    stack_bytes = stack->top - *execution->mark;
    stack->marks.erase(execution->mark);
    stacks_.confine();
  }
  region.open.erase(execution);
  return stack_bytes;
}

void Regions::end(Region& region, Executions::iterator execution) {
  traces::Activity spent = simulation_.activity();
  spent -= execution->at_begin;
  const bool is_observed = execution->is_observed;
  // One that has been overtaken may never end, if its task was deleted.
  for (Execution& older : std::span(region.open.begin(), execution)) stop_observing(region, older);
  RegionTotals& totals = region.totals;
  totals.stack_bytes = std::max(totals.stack_bytes, close(region, execution));
  totals.activity += spent;
  totals.count += 1;
  totals.min_cycles = std::min(totals.min_cycles, spent.cycles);
  totals.max_cycles = std::max(totals.max_cycles, spent.cycles);
  if (is_observed) {
    for (RunObserver* observer : observers_) observer->region_ended(totals.name, spent);
  }
  const std::optional<Until>& until = simulation_.workload().until;
  if (until && until->region == totals.name && until->count == totals.count) {
    simulation_.stop({Exit::Reason::until});
  }
}

void Regions::drop(Region& region, Executions::iterator execution) {
  stop_observing(region, *execution);
  close(region, execution);
}

void Regions::stop_observing(const Region& region, Execution& execution) {
  if (!std::exchange(execution.is_observed, false)) return;
  for (RunObserver* observer : observers_) observer->region_dropped(region.totals.name);
}

void Regions::drop(Region& region) {
  while (!region.open.empty()) drop(region, region.open.begin());
}

void Regions::attach(std::uint32_t address) {
  std::array<std::uint32_t, 4> fields{};
  if (simulation_.chip().memory_from(address).size() >= sizeof fields) {
    simulation_.peek(address, bytes_of(fields));
  }
  const auto [region_name, own_name, data, size] = fields;
  const std::optional<std::string> region = name_at(region_name);
  const std::optional<std::string> name = region ? name_at(own_name) : std::nullopt;
  if (!name) return;
  const auto ignore = [&](const std::string& reason) {
    simulation_.warn("bad attachment",
                     fmt::format("attachment '{}' is ignored: {}", *name, reason));
  };
  const auto found = regions_.find(*region);
  if (found == regions_.end() || found->second.open.empty()) {
    return ignore(fmt::format("region '{}' is not open", *region));
  }
  const auto own = on_this_stack(found->second);
  if (own != found->second.open.end() && !own->is_observed) return;
  if (size > kLargestAttachment) return ignore("it is larger than the limit of 1 MiB");
  const std::span<const std::uint8_t> rest = simulation_.chip().memory_from(data);
  if (size > rest.size()) return ignore("its data is not in RAM or flash");
  for (RunObserver* observer : observers_) observer->attached(*region, *name, rest.first(size));
}

void Regions::drop_all() {
  for (Region* region : order_) drop(*region);
}

std::vector<RegionTotals> Regions::finish() {
  std::vector<RegionTotals> finished;
  for (Region* region : order_) {
    const std::string& name = region->totals.name;
    if (!region->open.empty()) {
      simulation_.warn(name,
                       fmt::format("an unfinished execution of region '{}' is dropped", name));
    }
    drop(*region);
    if (region->totals.count != 0) finished.push_back(region->totals);
  }
  return finished;
}

}  // namespace ringvp::platform
