// Reading a whole file, within a limit and without ever waiting on a pipe or a device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace ingot {

enum class Limit : std::uint8_t;

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// Throws InputError, saying which, unless `path` is a regular file or a link to one.
void require_regular_file(const std::filesystem::path& path);

/// Throws InputError for a file that is missing, unreadable, not regular or over the limit.
std::string read_file(const std::filesystem::path& path, Limit limit);
/// Within `file-bytes`.
std::string read_file(const std::filesystem::path& path);

/// Throws InputError as `require_regular_file` does.
std::size_t size_of_file(const std::filesystem::path& path);

/// Less than `size_bytes` if the file ends sooner.
std::string read_file_part(const std::filesystem::path& path, std::size_t offset,
                           std::size_t size_bytes);

/// What a file's first bytes show it to be, such as "a JPEG image". Empty if they show nothing.
std::string_view recognise_content(std::string_view bytes);

}  // namespace ingot
