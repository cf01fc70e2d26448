#include "reference/check/corpus.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/process.hpp"
#include "cli/source.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/staged_files.hpp"

namespace ingot::cli {
namespace {

constexpr std::string_view corpus_row = "{:<5}  {:<6}  {:<4}  {:<7}  {:>6}  {:>8}  {:>13}  {}\n";

std::string trial_text(const PackTrial& trial) {
  const auto word = [](StepOutcome outcome) {
    return std::array{"-", "ok", "FAIL"}.at(static_cast<std::size_t>(outcome));
  };
  const auto percent = [](double share) { return fmt::format("{:.2f}%", 100 * share); };
  const CheckResult& checked = trial.findings;
  std::string text =
      fmt::format(corpus_row, word(trial.check), word(trial.render), word(trial.diff),
                  checked.games.empty() ? "-" : checked.games.front(), trial.passes,
                  count_of(checked.findings, Severity::Warning),
                  trial.diff == StepOutcome::Skipped ? "-" : percent(trial.unconstrained_share),
                  trial.root.name);
  for (const std::string& cause : trial.causes) text += fmt::format("    {}\n", cause);
  for (const auto& [name, share, is_stochastic] : trial.loose_passes) {
    text += fmt::format("    {}: {}, {} unconstrained\n",
                        is_stochastic ? "stochastic" : "undefined", name, percent(share));
  }
  return text;
}

JsonValue trial_json(const PackTrial& trial) {
  const auto word = [](StepOutcome outcome) {
    return std::array{"skipped", "passed", "failed"}.at(static_cast<std::size_t>(outcome));
  };
  const auto loose_json = [](const PackTrial::LoosePass& pass) {
    return json_object({{"name", pass.name},
                        {"unconstrained_share", pass.unconstrained_share},
                        {"stochastic", pass.is_stochastic}});
  };
  const CheckResult& checked = trial.findings;
  return json_object(
      {{"pack", trial.root.name},
       {"passed", trial.passed()},
       {"game", checked.games.empty() ? JsonValue() : JsonValue(checked.games.front())},
       {"check", word(trial.check)},
       {"render", word(trial.render)},
       {"diff", word(trial.diff)},
       {"causes", json_array(trial.causes, std::identity{})},
       {"errors", count_of(checked.findings, Severity::Error)},
       {"warnings", count_of(checked.findings, Severity::Warning)},
       {"effects", json_array(trial.effects, std::identity{})},
       {"passes", trial.passes},
       {"unconstrained_share", trial.unconstrained_share},
       {"loose_passes", json_array(trial.loose_passes, loose_json)},
       {"file_stem", trial.root.file_stem}});
}

class CorpusCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add_text("FOLDER", "", "A folder with packs at any depth", source_.path).required();
    options.add_text("-o,--output", "FOLDER",
                     "Where pictures and findings go (default: corpus-results)", output_);
    options.add_list("--filter", "TEXT", "Try only packs whose path contains this", filters_);
    options.add_text("--device", "N_OR_NAME", "The OpenGL device to diff (default: llvmpipe)",
                     device_);
    options.add_flag("--no-diff", "Only check and render", skips_diff_).excludes({"--device"});
    source_.add_game_options(options);
    options.add_number("--frames", "How many frames to run", source_.overrides.frames, 1,
                       max_frames);
    source_.add_running_options(options);
  }

  ExitStatus run() override {
    const std::vector<PackRoot> roots = chosen_roots();
    const BackendOptions& cpu = source_.backend;
    CorpusOptions wanted{.output = output_,
                         .overrides = source_.overrides,
                         .judge = {.threads = cpu.threads},
                         .make_cpu = [&] { return make_backend(cpu); }};
    if (!skips_diff_) {
      wanted.make_gpu = [&] {
        return make_backend({.kind = BackendKind::Gl, .threads = cpu.threads, .device = device_});
      };
      print_note("diffing against " +
                 run_apart([&](const SendText& send) { send(wanted.make_gpu()->description()); }));
    }
    create_folder(output_);

    if (!json) {
      print_result(fmt::format(corpus_row, "check", "render", "diff", "game", "passes", "warnings",
                               "unconstrained", "pack"));
    }
    std::vector<std::string> rows;
    std::size_t failed = 0;
    for (const PackRoot& root : roots) {
      // Some shaders crash a driver.
      const std::string reply = run_apart([&](const SendText& send) {
        const auto tell = [&](const PackTrial& trial) {
          send((trial.passed() ? "+" : "-") +
               (json ? trial_json(trial).line() : trial_text(trial)));
        };
        tell(try_pack(root, wanted, tell));
      });
      failed += reply.starts_with('+') ? 0 : 1;
      rows.push_back(reply.substr(1));
      if (!json) print_result(rows.back());
    }
    const std::size_t passed = roots.size() - failed;
    print_result(json ? fmt::format("{{\"passed\": {}, \"failed\": {}, \"packs\": [\n  {}\n]}}\n",
                                    passed, failed, fmt::join(rows, ",\n  "))
                      : fmt::format("{} passed, {} failed\n", passed, failed));
    print_note("pictures and findings are in " + printable(output_.string()));
    return failed == 0 ? ExitStatus::Fine : ExitStatus::Mismatch;
  }

 private:
  [[nodiscard]] std::vector<PackRoot> chosen_roots() const {
    std::vector<PackRoot> roots = find_pack_roots(source_.path);
    if (filters_.empty()) return roots;
    std::erase_if(roots, [&](const PackRoot& root) {
      return std::ranges::none_of(filters_, [&](const std::string& filter) {
        return root.name.find(filter) != std::string::npos;
      });
    });
    if (roots.empty()) {
      throw InputError({"--filter"}, "no pack's path contains {}", quoted_list(filters_));
    }
    return roots;
  }

  Source source_;
  std::filesystem::path output_ = "corpus-results";
  std::vector<std::string> filters_;
  std::string device_ = "llvmpipe";
  bool skips_diff_ = false;
};

const Registration<CorpusCommand> corpus_registration{{
    .name = "corpus",
    .group = CommandGroup::Verify,
    .summary = "Check, render and diff every pack in a folder",
    .examples = "ingot corpus packs -o pictures --size 256x144",
    .mismatch = "A pack fails",
}};

}  // namespace
}  // namespace ingot::cli
