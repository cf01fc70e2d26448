#include "reference/check/compile.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "glsl/front/review.hpp"
#include "raster/support/parallel.hpp"
#include "reference/check/interface.hpp"
#include "reference/check/replacements.hpp"

namespace ingot::check {
namespace {

struct CompiledStage {
  const ShaderSource* source = nullptr;
  glsl::Stage stage{};
  glsl::StageReview review;
  std::vector<StageInput> inputs;
};

struct LinkedPair {
  const ProgramSource* source = nullptr;
  glsl::Findings findings;
};

/// Null for a stage that the build lacks.
using StagePair = std::array<const CompiledStage*, 2>;

bool has_words(const StagePair& pair) {
  return std::ranges::all_of(
      pair, [](const CompiledStage* stage) { return stage && !stage->review.words.empty(); });
}

/// Such as "with EMISSIVE" or "without NO_OVERLAY": what all of `failing` share and none of
/// `passing` has.
std::string telling_defines(const std::vector<const Build*>& failing,
                            const std::vector<const Build*>& passing) {
  const auto count_with = [](const std::vector<const Build*>& builds, const std::string& name) {
    return std::ranges::count_if(builds,
                                 [&](const Build* build) { return build->defines.contains(name); });
  };
  std::vector<std::string> parts;
  for (const auto& [name, value] : failing.front()->defines) {
    if (count_with(failing, name) == std::ssize(failing) && count_with(passing, name) == 0) {
      parts.push_back("with " + name);
    }
  }
  for (const auto& [name, value] : passing.front()->defines) {
    if (count_with(passing, name) == std::ssize(passing) && count_with(failing, name) == 0) {
      parts.push_back("without " + name);
    }
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

class BuildCompiler {
 public:
  BuildCompiler(std::span<const Build> builds, FindingList& findings)
      : builds_(builds), findings_(findings) {}

  CompileCounts run() {
    for (const Build& build : builds_) {
      pairs_.push_back({stage_of(build.source->vertex, glsl::Stage::Vertex),
                        stage_of(build.source->fragment, glsl::Stage::Fragment)});
      if (build.is_whole()) links_.try_emplace(pairs_.back(), LinkedPair{build.source.get()});
    }
    compile_stages();
    link_pairs();
    report_reviews();
    for (std::size_t i = 0; i < builds_.size(); ++i) check_interface(builds_[i], pairs_[i]);
    return {stages_.size(), links_.size()};
  }

 private:
  const CompiledStage* stage_of(const ShaderSource& source, glsl::Stage stage) {
    if (source.files.empty()) return nullptr;
    return &stages_.try_emplace(std::tie(source.text, source.files), CompiledStage{&source, stage})
                .first->second;
  }

  void compile_stages() {
    std::vector<CompiledStage*> queue;
    queue.reserve(stages_.size());
    for (auto& [key, stage] : stages_) queue.push_back(&stage);
    // The longest first, so that no thread is left with one at the end.
    std::ranges::stable_sort(queue, std::greater(),
                             [](const CompiledStage* stage) { return stage->source->text.size(); });
    parallel_for_each_index(queue.size(), [&](std::size_t i) {
      CompiledStage& stage = *queue[i];
      stage.review = glsl::review_stage(*stage.source, stage.stage);
      if (!stage.review.words.empty()) stage.inputs = inputs_of(stage.review.words, *stage.source);
    });
  }

  void link_pairs() {
    std::vector<std::pair<const StagePair, LinkedPair>*> queue;
    for (auto& link : links_) {
      if (has_words(link.first)) queue.push_back(&link);
    }
    parallel_for_each_index(queue.size(), [&](std::size_t i) {
      auto& [pair, link] = *queue[i];
      link.findings = glsl::review_link(*link.source, pair[0]->review.words, pair[1]->review.words);
    });
  }

  /// Builds of the same two files for one game differ only in their defines.
  void report_reviews() {
    using Files = std::tuple<std::string_view, std::string, std::string>;
    const auto root = [](const ShaderSource& stage) {
      return stage.files.empty() ? std::string() : stage.files.front();
    };
    std::map<Files, std::size_t> places;
    std::vector<std::vector<std::size_t>> families;
    for (std::size_t i = 0; i < builds_.size(); ++i) {
      const ProgramSource& source = *builds_[i].source;
      const Files files{builds_[i].game.name, root(source.vertex), root(source.fragment)};
      const auto [place, is_new] = places.try_emplace(files, families.size());
      if (is_new) families.emplace_back();
      families[place->second].push_back(i);
    }
    for (const std::vector<std::size_t>& family : families) report_family(family);
  }

  void report_family(const std::vector<std::size_t>& family) {
    struct Fault {
      const glsl::Finding* finding = nullptr;
      const CompiledStage* stage = nullptr;
      /// In order.
      std::vector<const Build*> failing;
    };
    std::map<std::tuple<std::string, int, std::string, bool>, Fault> faults;
    for (const std::size_t i : family) {
      const auto note = [&](const glsl::Findings& found, const CompiledStage* stage) {
        for (const glsl::Finding& finding : found) {
          const SourceLocation& at = finding.location;
          Fault& fault = faults[{at.file, at.line, finding.message, finding.is_error}];
          if (fault.failing.empty()) fault = {&finding, stage};
          if (fault.failing.empty() || fault.failing.back() != &builds_[i]) {
            fault.failing.push_back(&builds_[i]);
          }
        }
      };
      for (const CompiledStage* stage : pairs_[i]) {
        if (stage) note(stage->review.findings, stage);
      }
      if (builds_[i].is_whole()) note(links_.at(pairs_[i]).findings, nullptr);
    }
    for (const auto& [key, fault] : faults) {
      std::vector<const Build*> passing;
      for (const std::size_t i : family) {
        if (!std::ranges::binary_search(fault.failing, &builds_[i])) passing.push_back(&builds_[i]);
      }
      report(*fault.finding, fault.stage, fault.failing, passing);
    }
  }

  void report(const glsl::Finding& found, const CompiledStage* stage,
              const std::vector<const Build*>& failing, const std::vector<const Build*>& passing) {
    Finding finding{found.is_error ? Severity::Error : Severity::Warning, found.code,
                    found.location, found.message, found.hint};
    if (const auto advice = advice_for_error(found.message, failing.front()->game)) {
      finding.hint = *advice;
    }
    if (found.is_error && !passing.empty()) {
      const std::string defines = telling_defines(failing, passing);
      finding.message += fmt::format(" (in '{}'{}{})", failing.front()->occasion.program,
                                     defines.empty() ? "" : ", built ", defines);
    }
    for (const Build* build : failing) {
      Occasion occasion = build->occasion;
      if (found.code == "glsl-unsupported") occasion.worst = Severity::Warning;
      if (stage) blame_stage(*stage->source, occasion);
      findings_.add(finding, occasion);
    }
  }

  /// An error in one of the game's files comes from one that the pack puts into the same stage.
  void blame_stage(const ShaderSource& stage, Occasion& occasion) const {
    const auto own = std::ranges::find_if(
        stage.files, [&](const std::string& file) { return findings_.is_authors(file); });
    if (own != stage.files.end()) occasion.culprit = {*own};
  }

  void check_interface(const Build& build, const StagePair& pair) {
    if (!build.is_whole() || !has_words(pair)) {
      if (build.occasion.worst == Severity::Error && has_errors(pair)) {
        check_declarations(build, findings_);
      }
      return;
    }
    std::vector<StageInput> inputs = pair[0]->inputs;
    inputs.insert(inputs.end(), pair[1]->inputs.begin(), pair[1]->inputs.end());
    check_inputs(build, inputs, findings_);
  }

  static bool has_errors(const StagePair& pair) {
    const auto is_authors_error = [](const glsl::Finding& finding) {
      return finding.is_error && finding.code != "glsl-unsupported";
    };
    return std::ranges::any_of(pair, [&](const CompiledStage* stage) {
      return stage && std::ranges::any_of(stage->review.findings, is_authors_error);
    });
  }

  std::span<const Build> builds_;
  FindingList& findings_;
  /// By text and files, whose extension tells the stage.
  std::map<std::tuple<const std::string&, const std::vector<std::string>&>, CompiledStage> stages_;
  /// For each build.
  std::vector<StagePair> pairs_;
  /// The order of these addresses decides nothing but which thread takes which.
  std::map<StagePair, LinkedPair> links_;
};

}  // namespace

CompileCounts compile_builds(std::span<const Build> builds, FindingList& findings) {
  return BuildCompiler(builds, findings).run();
}

}  // namespace ingot::check
