#include "reference/golden/capture_names.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>

#include "passes/pack/text.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/pass_outputs.hpp"
#include "reference/golden/suite_files.hpp"
#include "reference/judge/judge.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

class CaptureNamer {
 public:
  explicit CaptureNamer(const Player& player)
      : player_(player), last_(player.frame_of({})), frame_(frame_with_every_pass(player, last_)) {}

  [[nodiscard]] CaptureFile identify(const fs::path& file) const {
    const std::string stem = file.stem().string();
    for (const Shot& golden : player_.scenario().goldens) {
      if (golden_path(player_.scenario(), golden).stem() != stem) continue;
      return {file, player_.frame_of(golden), target_in_frame(player_, golden)};
    }
    std::vector<std::string> parts;
    for (std::string_view rest = stem; !rest.empty();) parts.emplace_back(take_until(rest, '.'));
    if (parts.size() == 1) return {file, last_, target_named(file, stem)};

    const std::string& first = parts[parts.size() - 2];
    if (const std::optional<std::int64_t> pass = parse_integer(first)) {
      return after_pass(file, *pass, parts.back());
    }
    const std::optional<std::int64_t> frame = parse_integer(parts.back());
    if (!frame || *frame < 0 || *frame > max_frames) throw misnamed(file, "its name says nothing");
    const Shot shot{.frame = static_cast<int>(*frame), .location = {printable(file.string())}};
    return {file, player_.frame_of(shot), target_named(file, first)};
  }

 private:
  static InputError misnamed(const fs::path& file, const std::string& reason) {
    return InputError({printable(file.string())}, "cannot tell what this capture shows: {}", reason)
        .with_hint("name it like main.png, 03.main.png (after pass 3) or main.59.png (frame 59)");
  }

  [[nodiscard]] std::string target_named(const fs::path& file, const std::string& name) const {
    std::vector<std::string> fitting;
    std::vector<std::string> choices;
    for (const Target& target : frame_.targets) {
      if (target_file_name(target.name) == name) return target.name;
      choices.push_back(short_file_name(target));
      if (choices.back() == name) fitting.push_back(target.name);
    }
    if (fitting.size() == 1) return fitting.front();
    if (fitting.empty()) {
      throw misnamed(file, fmt::format("no target is named '{}'; {}", printable(name),
                                       suggest(name, choices)));
    }
    std::ranges::transform(fitting, fitting.begin(), target_file_name);
    throw misnamed(file, "its name fits " + quoted_list(fitting));
  }

  [[nodiscard]] CaptureFile after_pass(const fs::path& file, std::int64_t number,
                                       const std::string& name) const {
    if (number < 0 || number >= std::ssize(frame_.passes)) {
      throw misnamed(file, fmt::format("the last frame has {} passes", frame_.passes.size()));
    }
    const auto pass = static_cast<std::size_t>(number);
    std::vector<std::string> outputs;
    for (const TargetId id : outputs_of(frame_.passes[pass])) {
      outputs.push_back(short_file_name(frame_.target(id)));
      if (outputs.back() == name) return {file, last_, frame_.target(id).name, pass};
    }
    throw misnamed(file, fmt::format("pass {} writes {}", pass, quoted_list(outputs)));
  }

  const Player& player_;
  int last_;
  Frame frame_;
};

}  // namespace

std::set<fs::path> images_in(const fs::path& folder) {
  std::set<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.filename().string().starts_with('.')) continue;
    if (has_exr_extension(file) || to_lower_ascii(file.extension().string()) == ".png") {
      files.insert(file);
    }
  }
  return files;
}

std::vector<CaptureFile> find_captures(const Player& player, const fs::path& folder) {
  const std::set<fs::path> files = images_in(folder);
  if (files.empty()) {
    throw InputError({printable(folder.string())}, "there is no capture in this folder")
        .with_hint("captures are .png or .exr files, such as main.png");
  }
  const CaptureNamer namer(player);
  std::vector<CaptureFile> captures;
  captures.reserve(files.size());
  for (const fs::path& file : files) captures.push_back(namer.identify(file));
  std::ranges::sort(captures, {}, [](const CaptureFile& capture) {
    return std::tuple(capture.frame, !capture.after_pass, capture.after_pass, capture.file);
  });
  return captures;
}

}  // namespace ingot
