#include "reference/golden/render_files.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "passes/pack/text.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/staged_files.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

/// Padded so that all `count` of them sort in order.
std::string numbered(std::size_t index, std::size_t count, std::size_t least_digits) {
  return fmt::format("{:0{}}", index, std::max(least_digits, std::to_string(count - 1).size()));
}

fs::path with_infix(const fs::path& output, const std::string& infix) {
  return output.parent_path() /
         fmt::format("{}.{}{}", output.stem().string(), infix, output.extension().string());
}

void render_shots(const Player& player, Backend& backend, std::span<const Shot> shots,
                  const FileList& files) {
  StagedFiles staged(Durability::Cached);
  staged.require_writable(files.front());
  player.play(backend, shots, [&](std::size_t index, const Texture& image) {
    staged.add(files[index], encode_image(image, files[index]));
  });
  staged.commit();
}

void require_pattern(const fs::path& output) {
  if (output.extension() != ".png" && !has_exr_extension(output)) {
    throw InputError({printable(output.string())},
                     "numbered files need a name that ends in .png or .exr")
        .with_hint("frames/f.png gives files such as frames/f.0000.png");
  }
}

}  // namespace

FileList render_last_frame(const Player& player, Backend& backend, const std::string& target,
                           const fs::path& output) {
  const Shot shot{.target = target};
  render_shots(player, backend, {&shot, 1}, {output});
  return {output};
}

FileList render_every_frame(const Player& player, Backend& backend, const std::string& target,
                            const fs::path& output) {
  require_pattern(output);
  const int frames = player.scenario().frames;
  std::vector<Shot> shots;
  FileList files;
  for (int index = player.first_frame(); index < frames; ++index) {
    shots.push_back({.frame = index, .target = target});
    files.push_back(with_infix(output, numbered(index, frames, 4)));
  }
  render_shots(player, backend, shots, files);
  return files;
}

FileList render_every_pass(const Player& player, Backend& backend, const fs::path& output) {
  require_pattern(output);
  StagedFiles staged(Durability::Cached);
  staged.require_writable(output);
  const int last = player.frame_of({});
  run_up_to(player, backend, last);
  const Frame frame = frame_with_every_pass(player, last);
  FileList files;
  read_every_pass(frame, backend, [&](std::size_t pass, TargetId id, const Texture& image) {
    files.push_back(with_infix(output, pass_output_name(frame, pass, id)));
    staged.add(files.back(), encode_image(image, output));
  });
  staged.commit();
  return files;
}

void run_up_to(const Player& player, Backend& backend, int frame) {
  player.begin(backend);
  for (int index = player.first_frame(); index < frame; ++index) backend.run(player.frame(index));
}

Frame frame_with_every_pass(const Player& player, int frame) {
  GameFrame game = player.compose(frame);
  game.keep_every_pass();
  return std::move(game).finish();
}

void read_every_pass(const Frame& frame, Backend& backend, const PassOutputHandler& on_output) {
  std::size_t index = 0;
  backend.run(frame, [&](const Pass& pass) {
    for (const TargetId id : outputs_of(pass)) {
      on_output(index, id, backend.read(frame.target(id).name));
    }
    ++index;
  });
}

std::string pass_output_name(const Frame& frame, std::size_t pass, TargetId target) {
  // The number tells apart the targets of one name in different chains.
  return numbered(pass, frame.passes.size(), 2) + '.' + short_file_name(frame.target(target));
}

std::string short_file_name(const Target& target) {
  return target_file_name(std::string_view(target.name).substr(0, target.name.find('@')));
}

std::string target_file_name(std::string_view target) {
  constexpr std::string_view vanilla_prefix = "minecraft:";
  if (target.starts_with(vanilla_prefix)) target.remove_prefix(vanilla_prefix.size());
  std::string name(target);
  const auto is_unsafe = [](char c) {
    return !((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '@');
  };
  std::ranges::replace_if(name, is_unsafe, '-');
  return name;
}

}  // namespace ingot
