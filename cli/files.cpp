#include "cli/files.hpp"

#include <system_error>

#include "cli/console.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/error.hpp"
#include "raster/support/staged_files.hpp"

namespace ingot::cli {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

void require_distinct(const fs::path& output, const fs::path& other, std::string_view role) {
  std::error_code ignored;
  if (fs::is_character_file(output, ignored)) return;
  if (fs::equivalent(output, other, ignored) ||
      fs::absolute(output).lexically_normal() == fs::absolute(other).lexically_normal()) {
    throw InputError({printable(output.string())}, "the output would replace {}", role)
        .with_hint("give it a name of its own");
  }
}

void note_written(std::span<const fs::path> files) {
  if (files.size() == 1) {
    note_written(files.front());
    return;
  }
  print_note(fmt::format("wrote {} files, {} to {}", files.size(),
                         printable(files.front().string()), printable(files.back().string())));
}

void note_written(const fs::path& file) { print_note("wrote " + printable(file.string())); }

void write_output(const fs::path& file, std::string_view bytes) {
  write_file(file, bytes, Durability::Cached);
  note_written(file);
}

std::string files_text(std::span<const fs::path> files) {
  std::string text;
  for (const fs::path& file : files) text += printable(file.string()) + '\n';
  return text;
}

JsonValue files_json(std::span<const fs::path> files) {
  return json_array(files, [](const fs::path& file) { return file.string(); });
}

std::string shell_quoted(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return word + "'";
}

std::string shell_word(const std::filesystem::path& path) {
  std::string text = printable(path.string());
  if (text.starts_with('-')) text.insert(0, "./");
  if (to_lower_ascii(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_./-") ==
      std::string::npos) {
    return text;
  }
  return shell_quoted(text);
}

}  // namespace ingot::cli
