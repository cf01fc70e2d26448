// The command's two streams: results on stdout, and everything else on stderr.
#pragma once

#include <string_view>

namespace ingot::cli {

/// Turns a closed stream or a file size limit into an error from the write, not a signal.
void prepare_console();

/// Throws InputError if stdout does not take it all.
void print_result(std::string_view text);

/// Adds the line break. Never fails: there would be nowhere to say so.
void print_note(std::string_view line) noexcept;

}  // namespace ingot::cli
