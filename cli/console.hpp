// The command's two streams: results on stdout, and everything else on stderr.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace ingot::cli {

/// Turns a closed stream or a file size limit into an error from the write, not a signal.
void prepare_console();

/// Throws InputError if stdout does not take it all.
void print_result(std::string_view text);

/// Adds the line break. Never fails: there would be nowhere to say so.
void print_note(std::string_view line) noexcept;

using SendText = std::function<void(std::string_view)>;

/// Runs `job` in a child process, and gives the last text that it sent, even if it then crashed.
/// Only for a process that has started no thread. Throws InputError or BackendUnavailable if `job`
/// does.
std::string run_apart(const std::function<void(const SendText&)>& job);

}  // namespace ingot::cli
