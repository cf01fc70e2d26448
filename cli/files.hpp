// What the commands share in writing files, and in keeping their outputs off their inputs.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "reference/report/json_value.hpp"

namespace ingot::cli {

bool is_folder(const std::filesystem::path& path);

/// Throws InputError if `output` is `other`, which `role` names: "the source".
void require_distinct(const std::filesystem::path& output, const std::filesystem::path& other,
                      std::string_view role);

/// Says on stderr that they were written.
void note_written(std::span<const std::filesystem::path> files);
void note_written(const std::filesystem::path& file);

/// Writes all of it or nothing, and says so. Throws InputError.
void write_output(const std::filesystem::path& file, std::string_view bytes);

/// One a line.
std::string files_text(std::span<const std::filesystem::path> files);
JsonValue files_json(std::span<const std::filesystem::path> files);

/// As one word of bash, zsh or fish.
std::string shell_quoted(std::string_view text);
/// As it would be typed into a shell: quoted only if it must be.
std::string shell_word(const std::filesystem::path& path);

}  // namespace ingot::cli
