#include "reference/gl/driver_log.hpp"

#include <array>
#include <cstdio>
#include <optional>
#include <sstream>

namespace ingot::gl {
namespace {

/// Where the line after a #line directive came from.
struct Origin {
  int line = 1;
  int file = 0;
};

std::optional<Origin> parse_line_directive(const std::string& line, Origin origin) {
  if (std::sscanf(line.c_str(), " # line %9d %9d", &origin.line, &origin.file) < 1) return {};
  return origin;
}

struct LogEntry {
  int line = 0;
  std::string message;
};

std::optional<LogEntry> parse_error(const std::string& entry) {
  static constexpr std::array forms{
      "%*d:%9d(%*d): error: %n",               // Mesa
      "%*d:%9d(%*d): preprocessor error: %n",  // Mesa
      "%*d(%9d) : error %*[^:]: %n",           // NVIDIA
      "%*d(%9d) : fatal error %*[^:]: %n",     // NVIDIA
      "ERROR: %*d:%9d: %n",                    // AMD, Intel
  };
  for (const char* form : forms) {
    int line = 0;
    int message_start = 0;
    std::sscanf(entry.c_str(), form, &line, &message_start);
    if (message_start > 0) return LogEntry{line, entry.substr(message_start)};
  }
  return {};
}

/// Line 0 stands for the whole file.
SourceLocation locate(const ShaderSource& source, int text_line) {
  Origin origin{.line = text_line > 0 ? 1 : 0};
  std::istringstream lines(source.text);
  std::string line;
  for (int at = 1; at < text_line && std::getline(lines, line); ++at) {
    origin = parse_line_directive(line, origin).value_or(Origin{origin.line + 1, origin.file});
  }
  const bool is_named = origin.file >= 0 && origin.file < std::ssize(source.files);
  return {is_named ? source.files[origin.file] : "", origin.line};
}

}  // namespace

std::string without_line_directives(std::string_view text) {
  std::istringstream lines{std::string(text)};
  std::string result;
  for (std::string line; std::getline(lines, line); result += '\n') {
    if (!parse_line_directive(line, {})) result += line;
  }
  return result;
}

InputError error_from_log(const ShaderSource& source, std::string_view log) {
  std::istringstream entries{std::string(log)};
  for (std::string entry; std::getline(entries, entry);) {
    if (const std::optional<LogEntry> error = parse_error(entry)) {
      return {locate(source, error->line), "the OpenGL driver says: {}", error->message};
    }
  }
  return {locate(source, 0), "the OpenGL driver says: {}",
          log.substr(0, log.find_last_not_of(" \n") + 1)};
}

}  // namespace ingot::gl
