#include "platform/workflows/compare/comparison.h"

#include <algorithm>
#include "platform/base/input_error.h"
#include "platform/base/progress.h"
#include "platform/design/technology/technology.h"
#include "platform/results/html/html_report.h"
#include "platform/results/html/row_command.h"

namespace ringvp::platform {
namespace {

// A design that was asked for by name must be possible. Of the whole list, one is enough.
void check_designs(const std::vector<DesignSource>& sources, const Settings& settings, bool named) {
  std::string first_reason;
  std::size_t invalid = 0;
  std::vector<std::string> technologies;
  for (const DesignSource& source : sources) {
    try {
      const Design design = resolve(source, settings);
      for (const auto& block : design.user_blocks) static_cast<void>(block->load());
      technologies.push_back(design.technology);
    } catch (const InputError& error) {
      if (invalid++ == 0) first_reason = source.name + ": " + error.what();
      if (named && settings.empty()) throw InputError("{}", first_reason);
    }
  }
  if (invalid == sources.size()) throw InputError("{}", first_reason);
  technologies.erase(std::unique(technologies.begin(), technologies.end()), technologies.end());
  for (const std::string& technology : technologies) read_technology(technology);
}

}  // namespace

Comparison::Comparison(const std::vector<std::string>& names, Settings settings, Workload workload,
                       std::optional<Duty> duty)
    : names_(names.empty() ? compared_designs() : names),
      settings_(std::move(settings)),
      workload_(std::move(workload)),
      duty_(duty) {
  for (const std::string& name : names_) sources_.push_back(read_design(name));
  check_designs(sources_, settings_, !names.empty());
}

json::array Comparison::rows(unsigned jobs, bool quiet) const {
  json::array rows(sources_.size());
  Progress progress("designs", sources_.size(), quiet);
  const bool complete = evaluate(
      sources_.size(), [&](std::size_t index) { return Point{&sources_[index], settings_}; },
      workload_, jobs,
      [&](std::size_t index, json::object row) {
        if (duty_) add_average_power(row, *duty_);
        rows[index] = std::move(row);
        progress.advance();
      });
  if (!complete) throw InputError("interrupted");
  return rows;
}

void Comparison::write_page(OutputFile& page, const json::array& rows) const {
  HtmlReport report(page, {{"title", "Designs compared"}});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    report.add(rows[i].as_object(), row_command(names_[i], settings_, workload_, duty_));
  }
  report.finish();
  page.commit();
}

}  // namespace ringvp::platform
