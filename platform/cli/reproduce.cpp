#include <fmt/core.h>

#include "platform/base/assets.h"
#include "platform/base/json.h"
#include "platform/base/table.h"
#include "platform/base/tool_folder.h"
#include "platform/cli/shared_options.h"
#include "platform/workflows/reproduce/measures.h"

namespace ringvp::platform {
namespace {

// Each distinct note is printed once, under the tables.
class Footnotes {
 public:
  std::string mark(const std::string& note) {
    if (note.empty()) return "";
    const auto [entry, fresh] = numbers_.try_emplace(note, numbers_.size() + 1);
    if (fresh) text_ += wrapped(fmt::format("[{}] {}", entry->second, note), 4);
    return fmt::format(" [{}]", entry->second);
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::map<std::string, std::size_t> numbers_;
  std::string text_;
};

int reproduce(const Arguments& arguments) {
  const bool of_fpgas = arguments.has("fpga");
  if (of_fpgas) require_yosys("--fpga");
  const std::vector<PublishedFigure> figures =
      read_figures(asset_path(of_fpgas ? "reproduce/fpga_figures.toml" : "reproduce/figures.toml"));
  Results results(arguments);
  const std::vector<double> ours =
      recompute(figures, workload_from(arguments), jobs_from(arguments), arguments.has("quiet"));
  json::array rows;
  Table table({"<source", "<figure", "published", "ours", "<verdict"});
  Footnotes notes;
  std::map<std::string, std::size_t> counts;
  std::vector<std::string> surprises;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const PublishedFigure& published = figures[i];
    const std::string verdict = published.verdict_on(ours[i]);
    const std::string note = published.note_on(ours[i]);
    ++counts[verdict];
    if (!published.is_expected(ours[i])) {
      surprises.push_back(fmt::format("{}, {}: expected '{}' but got '{}'", published.source,
                                      published.name(), published.expected, verdict));
    }
    rows.push_back(figure_record(published, ours[i]));
    const bool same_source = i != 0 && figures[i - 1].source == published.source;
    if (!same_source || figures[i - 1].title != published.title) {
      table.add_note({same_source ? "" : published.source, published.title});
    }
    table.add({"", "  " + published.which, figure(published.value), figure(ours[i]),
               verdict + notes.mark(note)});
  }
  results.publish(fmt::format("{}\n{}\n{} figures: {} match, {} are errata, {} differ.\n",
                              table.text(), notes.text(), figures.size(), counts["matches"],
                              counts["erratum"], counts["differs"]),
                  json_report({{"rows", rows}}));
  for (const std::string& surprise : surprises) print_message(surprise);
  return surprises.empty() ? 0 : 1;
}

}  // namespace

Command reproduce_command() {
  return {"reproduce",
          "",
          "Recompute the papers' figures, and show them beside ours.",
          "A figure matches, is an erratum (we match its corrected value), or differs for a stated "
          "reason. The exit status is 1 if any verdict is not the expected one.",
          {{"fpga", "", "Give the FPGA figures instead, by mapping the exported cores with Yosys."},
           shared_option("seed"),
           shared_option("jobs"),
           shared_option("json"),
           shared_option("quiet")},
          {"ringvp reproduce", "ringvp reproduce --json figures.json"},
          reproduce};
}

}  // namespace ringvp::platform
