#include "reference/check/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/source.hpp"
#include "passes/pack/text.hpp"

namespace ingot::cli {
namespace {

std::string check_summary(const CheckResult& result) {
  return fmt::format("game{} {}{}: {}, {} and {}; {}\n", result.games.size() == 1 ? "" : "s",
                     fmt::join(result.games, ", "),
                     result.game_reason.empty() ? "" : " (" + result.game_reason + ")",
                     counted(result.effects, "effect"), counted(result.programs, "program"),
                     counted(result.stages, "stage"), findings_tally(result.findings));
}

class CheckCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add_text("PACK", "", "A pack, as a folder or zip", wanted_.pack).required();
    options
        .add("--game", "VERSION|all",
             "A release or pack format, or all that the pack claims; repeat it for several",
             [this](const std::string& text, const SourceLocation& location) {
               if (text == "all") {
                 wanted_.claimed_games = true;
               } else {
                 wanted_.games.push_back(parse_game_version(text, location));
               }
             })
        .repeatable();
    options.add_text("--base", "JAR_OR_FOLDER",
                     "The game's own files, in place of Ingot's stand-ins", wanted_.base);
    add_threads_option(options, wanted_.threads);
    options.add_flag("--shaders-only", "Leave out items, models, atlases and fonts",
                     wanted_.shaders_only);
    options.add_flag("--strict", "Fail on a warning too", is_strict_);
    options.add_flag("--github", "Print annotations for GitHub Actions", annotates_)
        .excludes({"--json"});
  }

  ExitStatus run() override {
    const CheckResult result = check_pack(wanted_);
    if (json) {
      const std::vector<FindingDetail> summary{
          {"games", result.games},
          {"effects", static_cast<std::int64_t>(result.effects)},
          {"programs", static_cast<std::int64_t>(result.programs)},
          {"stages", static_cast<std::int64_t>(result.stages)}};
      print_result(findings_json(result.findings, summary));
    } else {
      print_result((annotates_ ? findings_github : findings_text)(result.findings) +
                   check_summary(result));
    }
    const bool passed = is_strict_ ? result.findings.empty() : result.passed();
    return passed ? ExitStatus::Fine : ExitStatus::Mismatch;
  }

 private:
  CheckOptions wanted_;
  bool is_strict_ = false;
  bool annotates_ = false;
};

const Registration<CheckCommand> check_registration{{
    .name = "check",
    .group = CommandGroup::Verify,
    .summary = "Load, compile and link all that a pack changes",
    .examples = "ingot check my-pack\ningot check my-pack.zip --game all --github",
    .mismatch = "An error in the pack or, with --strict, a warning",
}};

}  // namespace
}  // namespace ingot::cli
