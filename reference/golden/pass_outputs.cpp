#include "reference/golden/pass_outputs.hpp"

#include <algorithm>
#include <utility>

namespace ingot {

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

std::string sortable_number(std::size_t index, std::size_t count, std::size_t least_digits) {
  return fmt::format("{:0{}}", index, std::max(least_digits, std::to_string(count - 1).size()));
}

std::string pass_output_name(const Frame& frame, std::size_t pass, TargetId target) {
  // The number tells apart the targets of one name in different chains.
  return sortable_number(pass, frame.passes.size(), 2) + '.' +
         short_file_name(frame.target(target));
}

std::string short_file_name(const Target& target) {
  return target_file_name(std::string_view(target.name).substr(0, target.name.find('@')));
}

std::string target_file_name(std::string_view target) {
  constexpr std::string_view vanilla_prefix = "minecraft:";
  if (target.starts_with(vanilla_prefix)) target.remove_prefix(vanilla_prefix.size());
  // Most file systems allow 255 bytes, of which the scenario's name needs its share.
  constexpr std::size_t most_bytes = 128;
  std::string name(target.substr(0, most_bytes));
  const auto is_unsafe = [](char c) {
    return !((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '@');
  };
  std::ranges::replace_if(name, is_unsafe, '-');
  return name;
}

}  // namespace ingot
