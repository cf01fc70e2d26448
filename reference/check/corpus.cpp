#include "reference/check/corpus.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "passes/pack/effects.hpp"
#include "passes/pack/store/file_tree.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/player.hpp"
#include "raster/support/staged_files.hpp"
#include "reference/golden/image_file.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

bool has_entry(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// One that does not open counts, so that the table says why.
bool is_zipped_pack(const fs::path& file) {
  if (to_lower_ascii(file.extension().string()) != ".zip") return false;
  try {
    const std::unique_ptr<FileTree> zip = open_zip(file, ignore_warning);
    std::vector<std::string> tops{""};
    tops.insert(tops.end(), zip->children("").begin(), zip->children("").end());
    return std::ranges::any_of(tops, [&](const std::string& top) {
      return (top.empty() || top.ends_with('/')) && zip->contains(top + "pack.mcmeta") &&
             (zip->contains(top + "assets/") || !zip->contains(top + "data/"));
    });
  } catch (const InputError&) {
    return true;
  }
}

void find_roots_in(const fs::path& folder, bool is_link, std::vector<fs::path>& roots) {
  const bool is_pack = has_entry(folder / "pack.mcmeta");
  if (is_pack && (has_entry(folder / "assets") || !has_entry(folder / "data"))) {
    roots.push_back(folder);
  }
  if (is_link) return;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.') || is_litter(name + '/') || name == "assets") continue;
    std::error_code ignored;
    if (entry->is_directory(ignored)) {
      find_roots_in(entry->path(), entry->is_symlink(ignored), roots);
    } else if (!is_pack && entry->is_regular_file(ignored) && is_zipped_pack(entry->path())) {
      roots.push_back(entry->path());
    }
  }
}

std::string file_stem_of(std::string_view name) {
  constexpr std::size_t max_stem_bytes = 160;
  std::string stem;
  for (const char c : to_lower_ascii(name)) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_') {
      stem += c;
    } else if (!stem.empty() && !stem.ends_with('-')) {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "pack" : stem.substr(0, max_stem_bytes);
}

std::string first_line_of(std::string_view text) { return printable(take_until(text, '\n')); }

bool has_wrong_pixel(const Judgement& judgement) {
  for (const FrameJudgement& frame : judgement.frames) {
    for (const auto* passes : {&frame.isolated, &frame.end_to_end}) {
      for (const PassJudgement& pass : *passes) {
        const auto is_wrong = [](const TargetJudgement& target) { return target.counts.wrong > 0; };
        if (std::ranges::any_of(pass.targets, is_wrong)) return true;
      }
    }
  }
  return false;
}

class PackTrier {
 public:
  PackTrier(const PackRoot& root, const CorpusOptions& options,
            const std::function<void(const PackTrial&)>& in_case_of_crash)
      : options_(options), in_case_of_crash_(in_case_of_crash), trial_{.root = root} {}

  PackTrial run() && {
    step("check", trial_.check, &PackTrier::check);
    // A pack may well draw in spite of an error in a pipeline that the scene does not use.
    if (!trial_.findings.games.empty()) step("render", trial_.render, &PackTrier::render);
    if (trial_.render == StepOutcome::Passed && options_.make_gpu) {
      step("diff", trial_.diff, &PackTrier::diff);
    }
    return std::move(trial_);
  }

 private:
  /// `action` gives the cause of a failure, or nothing.
  void step(std::string_view name, StepOutcome& outcome, std::string (PackTrier::*action)()) {
    outcome = StepOutcome::Failed;
    trial_.causes.push_back(fmt::format("{}: the process crashed", name));
    if (in_case_of_crash_) in_case_of_crash_(trial_);
    trial_.causes.pop_back();

    std::string cause;
    try {
      cause = (this->*action)();
    } catch (const std::exception& error) {
      cause = error.what();
    }
    if (cause.empty()) {
      outcome = StepOutcome::Passed;
    } else {
      trial_.causes.push_back(fmt::format("{}: {}", name, first_line_of(cause)));
      outputs_[".txt"] += fmt::format("{} failed: {}\n", name, cause);
    }
    write_outputs();
  }

  std::string check() {
    const ScenarioOverrides& overrides = options_.overrides;
    CheckOptions wanted{
        .pack = trial_.root.path, .base = overrides.base, .threads = options_.judge.threads};
    if (overrides.game) wanted.games = {*overrides.game};
    trial_.findings = check_pack(wanted);
    const std::vector<Finding>& findings = trial_.findings.findings;
    if (!findings.empty()) outputs_[".txt"] = findings_text(findings);
    return trial_.findings.passed() ? ""
                                    : first_line_of(findings_text(std::span(findings).first(1)));
  }

  std::string render() {
    Scenario scenario = load_scenario(trial_.root.path, options_.overrides);
    scenario.stochastic = true;
    if (!scenario.effects) {
      const PackStack packs(scenario.stack, ignore_warning);
      try {
        default_effect(packs);
      } catch (const InputError&) {
        // The game starts none of its several effects.
        const std::vector<ResourceId> own = pack_effects(packs);
        if (!own.empty()) scenario.effects = {{own.front()}};
      }
    }
    player_.emplace(std::move(scenario));
    for (const PostChain& chain : player_->chains())
      trial_.effects.push_back(chain.id.short_name());
    trial_.passes = player_->frame(player_->frame_of({})).passes.size();
    add_picture(".png", player_->render(*options_.make_cpu()));
    return {};
  }

  std::string diff() {
    FrameSequence sequence = sequence_of(*player_);
    const Judgement judgement = judge_backend(sequence, *options_.make_gpu(), options_.judge);
    const TargetJudgement* picture = nullptr;
    for (const PassJudgement& pass : judgement.frames.back().end_to_end) {
      for (const TargetJudgement& target : pass.targets) {
        const double share = target.unconstrained_share();
        trial_.unconstrained_share = std::max(trial_.unconstrained_share, share);
        if (share > max_unconstrained_share) {
          trial_.loose_passes.push_back({pass.pass, share, target.is_stochastic});
        }
        if (target.target == "main") picture = &target;
      }
    }
    if (picture) add_picture(".gpu.png", picture->actual);
    const std::optional<Blame> blame = judgement.blame();
    if (!blame) return {};
    // Passes often leave garbage that nothing reads, such as the normals of the sky. Garbage that
    // does reach the picture must not pass for noise.
    sequence.stochastic = false;
    if (picture != nullptr && !has_wrong_pixel(judgement) &&
        judge_capture(sequence, {"main", picture->actual}, options_.judge).passed()) {
      return {};
    }
    add_picture(".wrong.png", blame->target->verdict_picture());
    return blame->message();
  }

  void add_picture(const std::string& suffix, const Texture& picture) {
    outputs_[suffix] = encode_image(picture, suffix);
  }

  /// What an earlier run wrote and this one does not is removed, so that none can mislead.
  void write_outputs() const {
    StagedFiles staged(Durability::Cached, options_.output);
    for (const char* suffix : {".png", ".txt", ".gpu.png", ".wrong.png"}) {
      const fs::path file = options_.output / (trial_.root.file_stem + suffix);
      if (const auto bytes = outputs_.find(suffix); bytes != outputs_.end()) {
        staged.add(file, bytes->second);
      } else {
        fs::remove(file);
      }
    }
    staged.commit();
  }

  const CorpusOptions& options_;
  const std::function<void(const PackTrial&)>& in_case_of_crash_;
  PackTrial trial_;
  std::optional<Player> player_;
  /// By suffix.
  std::map<std::string, std::string> outputs_;
};

}  // namespace

std::vector<PackRoot> find_pack_roots(const fs::path& folder) {
  const SourceLocation location{printable(folder.string())};
  if (std::error_code ignored; !fs::is_directory(folder, ignored)) {
    throw InputError(location, "is not a folder").with_hint("give a folder that holds packs");
  }
  std::vector<fs::path> paths;
  find_roots_in(folder, false, paths);
  if (paths.empty()) {
    throw InputError(location, "holds no resource pack")
        .with_hint("a pack is a folder or a zip with a pack.mcmeta");
  }
  std::ranges::sort(paths);
  std::vector<PackRoot> roots;
  std::set<std::string> stems;
  for (const fs::path& path : paths) {
    const std::string name = printable(path.lexically_relative(folder).generic_string());
    std::string stem = file_stem_of(name);
    for (int copy = 2; !stems.insert(stem).second; ++copy) {
      stem = fmt::format("{}-{}", file_stem_of(name), copy);
    }
    roots.push_back({path, name, stem});
  }
  return roots;
}

PackTrial try_pack(const PackRoot& root, const CorpusOptions& options,
                   const std::function<void(const PackTrial&)>& in_case_of_crash) {
  return PackTrier(root, options, in_case_of_crash).run();
}

}  // namespace ingot
