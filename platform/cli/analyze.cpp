#include <fmt/core.h>

#include <cmath>

#include "platform/base/table.h"
#include "platform/cli/shared_options.h"
#include "platform/results/records.h"

namespace ringvp::platform {
namespace {

constexpr const char* kScopeForSignatures =
    "The estimate is for recovering the secret key from the public one, with all of t known. It "
    "does\n"
    "not cover forgery without the key (SIS, SelfTargetMSIS), attacks on the hash, side channels "
    "or\n"
    "faults. The category is the standard's claim, and is not computed.\n";

// A rate comes as its logarithm, since it can be far below the smallest double.
std::string rate_text(double log2_rate) {
  const double log10_rate = log2_rate * std::log10(2.0);
  const double exponent = std::floor(log10_rate - std::log10(0.9995));
  return fmt::format("{:.2f}e{:.0f} = 2^{:.1f}", std::pow(10, log10_rate - exponent), exponent,
                     log2_rate > -0.05 ? 0 : log2_rate);
}

void add_failure_rates(Table& table, const Analysis& analysis) {
  if (!analysis.log2_failure_per_bit) {
    return table.add({"failures", "none: the noise cannot reach the decoder's threshold"});
  }
  table.add({"failures per bit", rate_text(*analysis.log2_failure_per_bit)});
  table.add({"failures per message", rate_text(*analysis.log2_failure_per_message)});
}

std::string analysis_table(const std::string& name, const Analysis& analysis) {
  Table table({"<design", "<" + name});
  const auto add_size = [&](const char* what, std::optional<unsigned> bytes) {
    if (bytes) table.add({what, figure(*bytes) + " bytes"});
  };
  table.add({"sigma, as sampled", figure(analysis.sigma)});
  if (analysis.message_bits) table.add({"message", fmt::format("{} bits", *analysis.message_bits)});
  add_size("public key", analysis.public_key_bytes);
  add_size("secret key", analysis.secret_key_bytes);
  add_size("ciphertext", analysis.ciphertext_bytes);
  add_size("signature", analysis.signature_bytes);
  if (analysis.failure_per_bit) add_failure_rates(table, analysis);
  table.add({"security notion", analysis.security_notion});
  if (analysis.security_category)
    table.add({"NIST's category", figure(*analysis.security_category)});
  if (!analysis.bkz_block_size) {
    table.add({"security", "no estimate"});
    return table.text();
  }
  table.add({"security", fmt::format("{:.1f} bits, the least of:", *analysis.security_bits)});
  for (const Analysis::Attack& attack : analysis.attacks) {
    table.add({fmt::format("  {} attack", attack.title()),
               attack.bits ? fmt::format("{:.1f}", *attack.bits) : "does not apply"});
  }
  table.add({"primal block size", figure(*analysis.bkz_block_size)});
  table.add({"primal, quantum",
             fmt::format("{:.1f} bits, or {:.1f} by the papers' cost",
                         *analysis.quantum_security_bits, *analysis.quantum_sieve_bits)});
  return table.text();
}

int analyze_design(const Arguments& arguments) {
  const Design design = named_design(arguments);
  Results results(arguments);
  const Analysis analysis = analyze(design);

  std::string text = analysis_table(design.name, analysis);
  if (!arguments.has("quiet")) {
    text += "\nSecurity is in classical bits (core-SVP), against lattice attacks alone.\n";
    if (design.scheme->signs()) text += kScopeForSignatures;
  }
  for (const std::string& warning : analysis.warnings) text += wrapped("warning: " + warning, 2);
  results.publish(text, json_report(analyze_record(design, analysis)));
  return 0;
}

}  // namespace

Command analyze_command() {
  return {"analyze",
          "[DESIGN]",
          "Give a design's sizes, failure rate and security estimate.",
          "Nothing is simulated. The failure rate follows from the distribution that the design's "
          "sampler really has.",
          {shared_option("design"), shared_option("set"), shared_option("json"),
           shared_option("quiet")},
          {"ringvp analyze --design binary-256", "ringvp analyze approx-3 --set ring.q=1024"},
          analyze_design};
}

}  // namespace ringvp::platform
