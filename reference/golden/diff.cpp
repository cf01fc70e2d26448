#include "reference/golden/diff.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "passes/pack/text.hpp"
#include "raster/support/parallel.hpp"
#include "reference/golden/capture_names.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/likely_cause.hpp"
#include "reference/golden/pass_outputs.hpp"
#include "reference/golden/png_writer.hpp"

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

CaptureResult finish(CaptureResult result, const TargetJudgement& pictures,
                     const DiffOptions& options) {
  if (!result.passed && result.counts.wrong > 0) {
    result.cause = likely_cause(pictures.expected, pictures.actual);
  }
  options.on_pictures(result, pictures);
  return result;
}

CaptureResult of_another_size(CaptureResult result, const Texture& expected, const Texture& actual,
                              const DiffOptions& options) {
  const Comparison comparison = compare_sizes(expected, actual);
  result.counts.wrong = comparison.differing_pixels;
  result.message = comparison.summary;
  return finish(std::move(result), {.expected = expected, .actual = actual}, options);
}

/// In the target's format, unless it has another size.
std::optional<Texture> fitted(const Texture& image, const Target& target) {
  if (image.height() != target.height) return std::nullopt;
  if (image.format() == Format::Rgba8 &&
      image.width() == target.width * words_per_texel(target.format)) {
    return from_picture(image, target.format);
  }
  if (image.width() != target.width) return std::nullopt;
  return image.format() == target.format ? image : image.converted(target.format);
}

/// `files` are all of the sequence's last frame.
std::vector<CaptureResult> judge_files(const FrameSequence& sequence,
                                       std::span<const CaptureFile> files,
                                       const DiffOptions& options) {
  const Frame frame = sequence.frame(files.front().frame);
  const auto target_of = [&](const CaptureFile& file) -> const Target& {
    return frame.target(frame.find_target(file.target).value());
  };
  std::vector<fs::path> paths;
  std::ranges::transform(files, std::back_inserter(paths), &CaptureFile::file);
  const std::vector<Texture> images = read_pictures(paths, options.warn);

  std::vector<Capture> captures;
  std::vector<bool> fits;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::optional<Texture> image = fitted(images[i], target_of(files[i]));
    fits.push_back(image.has_value());
    if (image) captures.push_back({files[i].target, *image, files[i].after_pass});
  }
  std::vector<TargetJudgement> judgements;
  if (!captures.empty()) judgements = judge_captures(sequence, captures, options.judge);

  std::vector<CaptureResult> results;
  auto next = judgements.begin();
  for (std::size_t i = 0; i < files.size(); ++i) {
    CaptureResult result{.file = paths[i], .judged = true};
    if (files[i].after_pass) result.pass = frame.passes[*files[i].after_pass].name;
    if (!fits[i]) {
      const Target& target = target_of(files[i]);
      const Texture blank(target.format, target.width, target.height);
      results.push_back(of_another_size(result, blank, images[i], options));
      continue;
    }
    const TargetJudgement& judgement = *next++;
    result.passed = judgement.passed();
    result.counts = judgement.counts;
    result.message = printable(judgement.summary());
    results.push_back(finish(result, judgement, options));
  }
  return results;
}

std::map<fs::path, fs::path> images_by_stem(const fs::path& folder) {
  std::map<fs::path, fs::path> images;
  for (const fs::path& file : images_in(folder)) {
    const auto [other, is_new] = images.emplace(file.stem(), file);
    if (is_new) continue;
    throw InputError({printable(file.string())}, "'{}' has the same name",
                     printable(other->second.string()))
        .with_hint("remove one of them");
  }
  return images;
}

}  // namespace

std::string CaptureResult::description() const {
  return cause.empty() ? message : message + "; likely cause: " + cause;
}

CaptureResult diff_images(const fs::path& expected, const fs::path& actual,
                          const DiffOptions& options) {
  const std::vector<Texture> pictures = read_pictures(std::array{expected, actual}, options.warn);
  const Comparison comparison = compare_pictures(pictures[0], pictures[1], options.tolerance);
  if (!comparison.pixels) return of_another_size({actual}, pictures[0], pictures[1], options);
  return finish({.file = actual,
                 .passed = comparison.passed(),
                 .counts = comparison.pixels->counts,
                 .message = comparison.summary},
                *comparison.pixels, options);
}

std::vector<CaptureResult> diff_image_folders(const fs::path& expected, const fs::path& actual,
                                              const DiffOptions& options) {
  const std::map<fs::path, fs::path> wanted = images_by_stem(expected);
  const std::map<fs::path, fs::path> found = images_by_stem(actual);
  for (const auto& [stem, file] : found) {
    if (wanted.contains(stem)) continue;
    throw InputError({printable(file.string())}, "'{}' has no image of this name",
                     printable(expected.string()))
        .with_hint("rename the capture, or remove it");
  }
  std::vector<CaptureResult> results;
  for (const auto& [stem, file] : wanted) {
    if (found.contains(stem)) {
      results.push_back(diff_images(file, found.at(stem), options));
    } else {
      results.push_back({.file = actual / file.filename(), .message = "the capture is missing"});
    }
  }
  return results;
}

CaptureResult diff_capture(const Player& player, const std::string& target, const fs::path& file,
                           const DiffOptions& options) {
  const Shot shot{.target = target};
  const CaptureFile capture{file, player.frame_of(shot), target_in_frame(player, shot)};
  return judge_files(sequence_of(player, {&shot, 1}), {&capture, 1}, options).front();
}

std::vector<CaptureResult> diff_captures(const Player& player, const fs::path& folder,
                                         const DiffOptions& options) {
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
    std::ranges::move(judge_files(sequence, {first, end}, options), std::back_inserter(results));
    first = end;
  }
  return results;
}

Exhibit exhibit_of(const CaptureResult& capture, const TargetJudgement& pictures,
                   Gallery& gallery) {
  const Exhibit label{.group = "Captures",
                      .title = printable(capture.file.filename().string()),
                      .message = capture.description(),
                      .failed = !capture.passed,
                      .judged = capture.judged};
  const Prominence prominence = capture.passed ? Prominence::Context : Prominence::Evidence;
  if (!pictures.verdicts.empty()) return gallery.illustrate(label, pictures, prominence);
  // A scenario is not rendered for a capture of another size.
  return gallery.illustrate(label, capture.judged ? nullptr : &pictures.expected, pictures.actual,
                            prominence);
}

}  // namespace ingot
