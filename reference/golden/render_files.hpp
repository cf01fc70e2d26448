// Renders a scenario to image files. Each function writes all of its files or, if it throws, none,
// and finds an unwritable `output` before it renders. It returns the files in the order drawn.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/backend.hpp"
#include "passes/scenario/player.hpp"

namespace ingot {

using FileList = std::vector<std::filesystem::path>;

FileList render_last_frame(const Player& player, Backend& backend, const std::string& target,
                           const std::filesystem::path& output);

/// For "out.png": "out.0000.png", "out.0001.png" and so on.
FileList render_every_frame(const Player& player, Backend& backend, const std::string& target,
                            const std::filesystem::path& output);

/// What each pass of the last frame wrote, unused passes included: "out.00.main.png" and so on.
FileList render_every_pass(const Player& player, Backend& backend,
                           const std::filesystem::path& output);

/// Begins, and runs the frames before `frame`.
void run_up_to(const Player& player, Backend& backend, int frame);
/// With the passes that nothing uses, too.
Frame frame_with_every_pass(const Player& player, int frame);

/// Takes an index into `Frame::passes`, a target of that pass, and what the pass left there.
using PassOutputHandler = std::function<void(std::size_t, TargetId, const Texture&)>;
void read_every_pass(const Frame& frame, Backend& backend, const PassOutputHandler& on_output);

/// Such as "03.swap".
std::string pass_output_name(const Frame& frame, std::size_t pass, TargetId target);
/// `target_file_name` without the chain that the target belongs to.
std::string short_file_name(const Target& target);
/// A target's name without "minecraft:", and with '-' for what a file's name should not hold.
std::string target_file_name(std::string_view target);

}  // namespace ingot
