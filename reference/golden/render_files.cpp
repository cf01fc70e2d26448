#include "reference/golden/render_files.hpp"

#include <cstddef>
#include <span>

#include "passes/pack/text.hpp"
#include "raster/support/staged_files.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/pass_outputs.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

fs::path with_infix(const fs::path& output, const std::string& infix) {
  return output.parent_path() /
         fmt::format("{}.{}{}", output.stem().string(), infix, output.extension().string());
}

void render_shots(const Player& player, Backend& backend, std::span<const Shot> shots,
                  const FileList& files, StagedFiles& staged) {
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
  StagedFiles staged(Durability::Cached);
  render_shots(player, backend, {&shot, 1}, {output}, staged);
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
    files.push_back(with_infix(output, sortable_number(index, frames, 4)));
  }
  StagedFiles staged(Durability::Cached, output.parent_path());
  render_shots(player, backend, shots, files, staged);
  return files;
}

FileList render_every_pass(const Player& player, Backend& backend, const fs::path& output) {
  require_pattern(output);
  StagedFiles staged(Durability::Cached, output.parent_path());
  staged.require_writable(with_infix(output, "00"));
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

}  // namespace ingot
