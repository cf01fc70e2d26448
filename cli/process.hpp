// What the command asks of the operating system about processes.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace ingot::cli {

/// The running command's file, with links followed.
std::filesystem::path own_executable();

using SendText = std::function<void(std::string_view)>;

/// Runs `job` in a child process, and gives the last text that it sent, even if it then crashed.
/// Only for a process that has started no thread. Throws InputError or BackendUnavailable if `job`
/// does.
std::string run_apart(const std::function<void(const SendText&)>& job);

}  // namespace ingot::cli
