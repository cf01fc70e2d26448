#include "reference/golden/diff.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <optional>
#include <span>
#include <utility>

#include "passes/pack/text.hpp"
#include "raster/support/parallel.hpp"
#include "reference/golden/capture_names.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/likely_cause.hpp"
#include "reference/golden/png_writer.hpp"
#include "reference/golden/render_files.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

/// Decoding takes most of an exact comparison's time, so the files are read side by side.
std::vector<Texture> read_pictures(std::span<const fs::path> files, const WarningSink& warn) {
  std::vector<std::optional<StoredImage>> images(files.size());
  parallel_for_each_index(files.size(), [&](std::size_t i) { images[i] = read_image(files[i]); });
  std::vector<Texture> pictures;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (images[i]->lost_low_bits) {
      warn({SourceLocation{printable(files[i].string())}, "png-16-bit",
            "only the high 8 of 16 bits count"});
    }
    pictures.push_back(images[i]->texture);
  }
  return pictures;
}

CaptureResult compared(const fs::path& file, const Texture& expected, const Texture& actual,
                       const Tolerance& tolerance) {
  Comparison comparison = compare_pictures(expected, actual, tolerance);
  return {.file = file,
          .passed = comparison.passed(),
          .wrong_pixels = comparison.differing_pixels,
          .message = comparison.summary,
          .pixels = std::move(comparison.pixels)
                        .value_or(TargetJudgement{.expected = expected, .actual = actual})};
}

CaptureResult with_cause(CaptureResult result) {
  if (result.wrong_pixels > 0 && !result.passed) {
    result.cause = likely_cause(result.pixels.expected, result.pixels.actual);
  }
  return result;
}

/// In the target's format, unless it has another size.
std::optional<Texture> fitted(const Texture& image, const Target& target) {
  if (image.height() != target.height) return std::nullopt;
  if (image.format() == Format::Rgba8 &&
      image.width() == target.width * words_per_texel(target.format)) {
    return from_picture(image, target.format);
  }
  return image.width() == target.width ? std::optional(converted(image, target.format))
                                       : std::nullopt;
}

/// `files` are all of the sequence's last frame.
std::vector<CaptureResult> judge_files(const FrameSequence& sequence,
                                       std::span<const CaptureFile> files,
                                       const JudgeOptions& options, const WarningSink& warn) {
  const Frame frame = sequence.frame(files.front().frame);
  std::vector<fs::path> paths;
  std::ranges::transform(files, std::back_inserter(paths), &CaptureFile::file);
  const std::vector<Texture> images = read_pictures(paths, warn);

  std::vector<CaptureResult> results;
  std::vector<Capture> captures;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Target& target = frame.target(frame.find_target(files[i].target).value());
    const Texture blank(target.format, target.width, target.height);
    const std::optional<Texture> image = fitted(images[i], target);
    // One of another size goes in as a blank, for the sake of the expected image.
    captures.push_back({target.name, image.value_or(blank), files[i].after_pass});
    results.push_back({.file = paths[i],
                       .judged = image.has_value(),
                       .pixels = {.expected = blank, .actual = blank}});
  }
  std::vector<TargetJudgement> judgements = judge_captures(sequence, captures, options);
  for (std::size_t i = 0; i < files.size(); ++i) {
    CaptureResult& result = results[i];
    if (result.judged) {
      result.pixels = std::move(judgements[i]);
      result.passed = result.pixels.passed();
      result.wrong_pixels = result.pixels.counts.wrong;
      result.message = printable(result.pixels.summary());
    } else {
      result = compared(paths[i], judgements[i].expected, images[i], {});
    }
    if (files[i].after_pass) result.pass = frame.passes[*files[i].after_pass].name;
    result = with_cause(std::move(result));
  }
  return results;
}

}  // namespace

CaptureResult diff_images(const fs::path& expected, const fs::path& actual,
                          const Tolerance& tolerance, const WarningSink& warn) {
  const std::vector<Texture> pictures = read_pictures(std::array{expected, actual}, warn);
  return with_cause(compared(actual, pictures[0], pictures[1], tolerance));
}

CaptureResult diff_capture(const Player& player, const std::string& target, const fs::path& file,
                           const JudgeOptions& options, const WarningSink& warn) {
  const Shot shot{.target = target};
  const CaptureFile capture{file, player.frame_of(shot), target_in_frame(player, shot)};
  return judge_files(sequence_of(player, {&shot, 1}), {&capture, 1}, options, warn).front();
}

std::vector<CaptureResult> diff_folder(const Player& player, const fs::path& folder,
                                       const JudgeOptions& options, const WarningSink& warn) {
  const std::vector<CaptureFile> files = find_captures(player, folder);
  std::vector<CaptureResult> results;
  for (auto first = files.begin(); first != files.end();) {
    const int frame = first->frame;
    const auto end = std::ranges::upper_bound(files, frame, {}, &CaptureFile::frame);
    const Shot shot{.frame = frame};
    FrameSequence sequence = sequence_of(player, {&shot, 1});
    sequence.frame = [&](int index) {
      return index == frame ? frame_with_every_pass(player, index) : player.frame(index);
    };
    std::ranges::move(judge_files(sequence, {first, end}, options, warn),
                      std::back_inserter(results));
    first = end;
  }
  return results;
}

ScenarioResult as_scenario_result(const fs::path& expected,
                                  const std::vector<CaptureResult>& captures) {
  ScenarioResult result{.file = expected};
  Gallery gallery;
  for (const CaptureResult& capture : captures) {
    const Exhibit label{
        .group = "Captures",
        .title = printable(capture.file.filename().string()),
        .message = capture.message + (capture.cause.empty() ? "" : "; likely cause: ") + capture.cause,
        .failed = !capture.passed,
        .judged = capture.judged};
    if (label.failed) result.violations.push_back(label.title + ": " + label.message);
    const Prominence prominence = label.failed ? Prominence::Evidence : Prominence::Context;
    const TargetJudgement& pixels = capture.pixels;
    result.exhibits.push_back(
        pixels.verdicts.empty() ? gallery.illustrate(label, &pixels.expected, pixels.actual, prominence)
                                : gallery.illustrate(label, pixels, prominence));
  }
  return result;
}

}  // namespace ingot
