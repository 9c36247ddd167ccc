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
  if (marker == models::Marker::begin) {
    if (region.depth++ == 0) begin(region);
  } else if (region.depth == 0) {
    simulation_.warn("not begun", fmt::format("region '{}' ends, but has not begun", *name));
  } else if (--region.depth == 0) {
    end(region);
  }
}

void Regions::enter_function(const std::string& name) {
  Region& region = *find(name);
  if (region.marked) return;
  drop(region);
  region.depth = 1;
  begin(region);
}

void Regions::leave_function(const std::string& name) {
  Region& region = *find(name);
  if (region.marked) return;
  region.depth = 0;
  end(region);
}

void Regions::begin(Region& region) {
  region.at_begin = simulation_.activity();
  for (RunObserver* observer : observers_) observer->region_began(region.totals.name);
}

void Regions::end(Region& region) {
  traces::Activity spent = simulation_.activity();
  spent -= region.at_begin;
  RegionTotals& totals = region.totals;
  totals.activity += spent;
  totals.count += 1;
  totals.min_cycles = std::min(totals.min_cycles, spent.cycles);
  totals.max_cycles = std::max(totals.max_cycles, spent.cycles);
  for (RunObserver* observer : observers_) observer->region_ended(totals.name, spent);
  const std::optional<Until>& until = simulation_.workload().until;
  if (until && until->region == totals.name && until->count == totals.count) {
    simulation_.stop({Exit::Reason::until});
  }
}

void Regions::drop(Region& region) {
  if (std::exchange(region.depth, 0) == 0) return;
  for (RunObserver* observer : observers_) observer->region_dropped(region.totals.name);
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
  if (found == regions_.end() || found->second.depth == 0) {
    return ignore(fmt::format("region '{}' is not open", *region));
  }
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
    if (region->depth != 0) {
      simulation_.warn(name,
                       fmt::format("an unfinished execution of region '{}' is dropped", name));
    }
    drop(*region);
    if (region->totals.count != 0) finished.push_back(region->totals);
  }
  return finished;
}

}  // namespace ringvp::platform
