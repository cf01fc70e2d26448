// What each pass of a frame leaves, and the names that targets and passes have in files.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "passes/backend.hpp"
#include "passes/scenario/player.hpp"

namespace ingot {

/// Begins, and runs the frames before `frame`.
void run_up_to(const Player& player, Backend& backend, int frame);
/// With the passes that nothing uses, too.
Frame frame_with_every_pass(const Player& player, int frame);

/// Takes an index into `Frame::passes`, a target of that pass, and what the pass left there.
using PassOutputHandler = std::function<void(std::size_t, TargetId, const Texture&)>;
void read_every_pass(const Frame& frame, Backend& backend, const PassOutputHandler& on_output);

/// Padded with zeros, so that all `count` of them sort in order.
std::string sortable_number(std::size_t index, std::size_t count, std::size_t least_digits);
/// Such as "03.swap".
std::string pass_output_name(const Frame& frame, std::size_t pass, TargetId target);
/// `target_file_name` without the chain that the target belongs to.
std::string short_file_name(const Target& target);
/// A target's name without "minecraft:", and with '-' for what a file's name should not hold. A
/// very long one is cut short.
std::string target_file_name(std::string_view target);

}  // namespace ingot
