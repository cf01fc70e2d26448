#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/source.hpp"
#include "passes/pack/text.hpp"
#include "reference/sanitize/sanitizer.hpp"

namespace ingot::cli {
namespace {

class SanitizeCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add_flag("--github", "Print annotations for GitHub Actions", annotates_)
        .excludes({"--json"});
    source_.add_cpu_options(options);
  }

  ExitStatus run() override {
    const Player player = source_.open();
    const SanitizerReport report = sanitize(player, {source_.backend.threads});
    const std::int64_t frames = player.scenario().frames - player.first_frame();
    if (json) {
      const std::vector<FindingDetail> summary{{"frames", frames}};
      print_result(findings_json(report.findings, summary, report.base_findings));
    } else {
      print_result(text_of(report, frames));
    }
    return report.findings.empty() ? ExitStatus::Fine : ExitStatus::Mismatch;
  }

 private:
  [[nodiscard]] std::string text_of(const SanitizerReport& report, std::int64_t frames) const {
    std::string text = (annotates_ ? findings_github : findings_text)(report.findings);
    std::string tally = findings_tally(report.findings);
    if (!report.base_findings.empty()) {
      text += "\nIn the base pack, and not counted:\n" + findings_text(report.base_findings);
      tally += fmt::format(" ({} in the base pack)", report.base_findings.size());
    }
    return fmt::format("{}{}: {}\n", text, counted(frames, "frame"), tally);
  }

  Source source_;
  bool annotates_ = false;
};

const Registration<SanitizeCommand> sanitize_registration{{
    .name = "sanitize",
    .group = CommandGroup::Verify,
    .summary = "Run, and report what may differ between GPUs",
    .examples = "ingot sanitize my-pack\ningot sanitize scenario.json --json",
    .mismatch = "Any finding",
}};

}  // namespace
}  // namespace ingot::cli
