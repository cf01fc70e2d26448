#include <fmt/ranges.h>
#include <algorithm>
#include <charconv>
#include <cmath>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/source.hpp"
#include "cli/verdicts.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/staged_files.hpp"
#include "reference/golden/capture_names.hpp"
#include "reference/golden/diff.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/suite.hpp"

namespace ingot::cli {
namespace {

float parse_amount(std::string_view text, const SourceLocation& location) {
  float amount = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), amount);
  if (error != std::errc() || end != text.end() || !std::isfinite(amount) || amount < 0) {
    throw InputError(location, "'{}' is not a finite number of 0 or more", printable(text));
  }
  return amount;
}

std::array<float, 4> parse_channels(std::string_view text, const SourceLocation& location) {
  const auto commas = std::ranges::count(text, ',');
  if (commas != 0 && commas != 3) {
    throw InputError(location, "'{}' is neither one number nor four", printable(text))
        .with_hint("give one for all channels, or red, green, blue and alpha, such as 2,2,2,0");
  }
  std::array<float, 4> channels{};
  for (float& channel : channels) {
    channel = parse_amount(commas == 0 ? text : take_until(text, ','), location);
  }
  return channels;
}

void parse_allowance(std::string_view text, const SourceLocation& location, Tolerance& tolerance) {
  if (text.ends_with('%')) {
    tolerance.percent = parse_amount(text.substr(0, text.size() - 1), location);
    return;
  }
  tolerance.pixels = parse_integer(text).value_or(-1);
  if (tolerance.pixels >= 0) return;
  throw InputError(location, "'{}' is not a number of pixels", printable(text))
      .with_hint("give a whole number, or a share such as 0.5%");
}

std::vector<std::string> details_of(const CaptureResult& capture) {
  if (capture.cause.empty()) return {capture.message};
  return {capture.message, "likely cause: " + capture.cause};
}

std::string title_of(const CaptureResult& capture) {
  return printable(capture.file.string() +
                   (capture.pass.empty() ? "" : fmt::format(" (pass '{}')", capture.pass)));
}

std::string capture_text(const CaptureResult& capture) {
  return fmt::format("{}\n", fmt::join(details_of(capture), "\n"));
}

std::string captures_text(std::span<const CaptureResult> captures) {
  std::string text;
  for (const CaptureResult& capture : captures) {
    text += verdict_text(capture.passed ? Verdict::Passed : Verdict::Failed, title_of(capture),
                         details_of(capture));
  }
  const auto first = std::ranges::find(captures, false, &CaptureResult::passed);
  if (first != captures.end())
    text += fmt::format("the first to diverge is {}\n", title_of(*first));
  const auto passed = std::ranges::count(captures, true, &CaptureResult::passed);
  return text + fmt::format("{} passed, {} failed\n", passed, std::ssize(captures) - passed);
}

JsonValue capture_json(const CaptureResult& capture) {
  const VerdictCounts& counts = capture.counts;
  return json_object({{"file", capture.file.string()},
                      {"pass", capture.pass.empty() ? JsonValue() : JsonValue(capture.pass)},
                      {"passed", capture.passed},
                      {"equal", capture.passed && counts.exact == counts.total()},
                      {"differing_pixels", counts.wrong},
                      {"tolerated_pixels", counts.within_envelope},
                      {"unchecked_pixels", counts.unconstrained},
                      {"message", capture.message},
                      {"cause", capture.cause.empty() ? JsonValue() : JsonValue(capture.cause)}});
}

JsonValue captures_json(std::span<const CaptureResult> captures) {
  return json_object({{"passed", std::ranges::all_of(captures, &CaptureResult::passed)},
                      {"captures", json_array(captures, capture_json)}});
}

bool is_source(const std::filesystem::path& path) {
  if (!is_folder(path)) {
    return has_scenario_extension(path) || to_lower_ascii(path.extension().string()) == ".zip";
  }
  return std::filesystem::exists(path / "pack.mcmeta") ||
         std::filesystem::exists(path / "assets") || images_in(path).empty();
}

void write_diff_image(const std::filesystem::path& file, const TargetJudgement& pixels) {
  if (pixels.verdicts.empty()) {
    print_note("no diff image was written, since the sizes differ");
    return;
  }
  write_output(file, encode_image(pixels.verdict_picture(), file));
}

class DiffCommand final : public Command {
 public:
  void declare(Options& options) override {
    options
        .add_text("EXPECTED", "", "A PNG or EXR, a folder of them, or a scenario or pack",
                  source_.path)
        .required();
    options.add_text("ACTUAL", "", "A PNG or EXR, or a folder of them", actual_).required();
    options.add_text("--target", "NAME", "The target to take (default: main)", target_);
    options.add("--tolerance", "N|R,G,B,A", "How far each channel may be off",
                [this](const std::string& text, const SourceLocation& location) {
                  given_tolerance().channels = parse_channels(text, location);
                });
    options.add("--max-pixels", "N|N%", "How many pixels may be off by more",
                [this](const std::string& text, const SourceLocation& location) {
                  parse_allowance(text, location, given_tolerance());
                });
    options.add_text("--mask", "MASK.png", "Leave out what is neither black nor transparent in it",
                     mask_);
    options.add_text("-o,--output", "DIFF.png", "Write a picture of where they differ", output_);
    reports_.add_option(options);
    source_.add_game_options(options);
    source_.add_run_options(options);
    source_.add_running_options(options);
    source_.add_backend_options(options);
  }

  ExitStatus run() override {
    source_.require_cpu_backend("what is expected");
    if (!output_.empty()) require_safe_diff_image();
    Report::require_writable(reports_.paths);
    ScenarioResult result{.file = source_.path};
    Gallery gallery;
    const DiffOptions options{
        .judge = {.threads = source_.backend.threads},
        .warn = print_warning,
        .on_pictures = [&](const CaptureResult& capture, const TargetJudgement& pictures) {
          if (!output_.empty()) write_diff_image(output_, pictures);
          if (reports_.show_pictures())
            result.exhibits.push_back(exhibit_of(capture, pictures, gallery));
        }};
    const std::vector<CaptureResult> captures =
        is_source(source_.path) ? judge_against_source(options) : compare_with_images(options);
    if (is_folder(actual_)) {
      print_result(json ? captures_json(captures).text() : captures_text(captures));
    } else {
      print_result(json ? capture_json(captures.front()).text() : capture_text(captures.front()));
    }
    for (const CaptureResult& capture : captures) {
      if (capture.passed) continue;
      result.violations.push_back(printable(capture.file.string()) + ": " + capture.description());
    }
    reports_.write(Report(SuiteResult{.scenarios = {result}}));
    return result.violations.empty() ? ExitStatus::Fine : ExitStatus::Mismatch;
  }

 private:
  Tolerance& given_tolerance() { return tolerance_ ? *tolerance_ : tolerance_.emplace(); }

  std::vector<CaptureResult> judge_against_source(const DiffOptions& options) const {
    if (tolerance_ || mask_) {
      throw InputError({printable(source_.path.string())},
                       "a scenario is judged by its envelope, with no tolerance or mask")
          .with_hint("to use those, write its picture with ingot render and compare the two files");
    }
    const Player player = source_.open();
    if (is_folder(actual_)) return diff_captures(player, actual_, options);
    return {diff_capture(player, target_, actual_, options)};
  }

  std::vector<CaptureResult> compare_with_images(DiffOptions options) const {
    options.tolerance = tolerance_.value_or(Tolerance{});
    if (mask_) options.tolerance.mask = read_image(*mask_).texture;
    if (is_folder(source_.path) && is_folder(actual_)) {
      return diff_image_folders(source_.path, actual_, options);
    }
    return {diff_images(source_.path, actual_, options)};
  }

  void require_safe_diff_image() const {
    if (is_folder(actual_)) {
      throw InputError({"--output"}, "one picture cannot show a folder of captures")
          .with_hint("use --report NAME.html");
    }
    require_distinct(output_, source_.path, "what is expected");
    require_distinct(output_, actual_, "the capture");
    if (mask_) require_distinct(output_, *mask_, "the mask");
    StagedFiles(Durability::Cached).require_writable(output_);
  }

  Source source_;
  std::filesystem::path actual_;
  std::string target_ = "main";
  /// Without its mask, which is still a file.
  std::optional<Tolerance> tolerance_;
  std::optional<std::filesystem::path> mask_;
  std::filesystem::path output_;
  ReportFiles reports_;
};

const Registration<DiffCommand> diff_registration{{
    .name = "diff",
    .group = CommandGroup::Verify,
    .summary = "Judge a capture by an image or a scenario",
    .examples = "ingot diff expected.png actual.png --tolerance 2 -o diff.png\n"
                "ingot diff scenario.json capture.png",
    .mismatch = "A capture does not match",
}};

}  // namespace
}  // namespace ingot::cli
