// The two ways Ingot fails. Library code throws these and never exits the process.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace ingot {

/// A place in a user's file. Line and column count from 1; 0 means unknown.
struct SourceLocation {
  std::string file;
  int line = 0;
  int column = 0;
};

/// `check` fails a pack only for the first kind.
enum class ErrorKind : std::uint8_t {
  Wrong,
  /// The game or a driver may take it, but Ingot lacks the feature or has a lower limit.
  Unsupported,
  /// It needs a file that may be one of the game's, which the stand-in base pack lacks.
  NeedsBase,
};

/// Bad input, or input past a limit. `what()` is "file:line:column: error: message", then the hint.
class InputError : public std::exception {
 public:
  template <class... Args>
  InputError(SourceLocation location, fmt::format_string<Args...> format, Args&&... args)
      : location_(std::move(location)), message_(fmt::format(format, std::forward<Args>(args)...)) {
    compose();
  }

  /// The same error, saying what to do about it.
  template <class... Args>
  [[nodiscard]] InputError with_hint(fmt::format_string<Args...> format, Args&&... args) const {
    InputError hinted = *this;
    hinted.hint_ = fmt::format(format, std::forward<Args>(args)...);
    hinted.compose();
    return hinted;
  }

  [[nodiscard]] InputError with_kind(ErrorKind kind) const;
  /// With later errors that the same step found. `what()` lists them before the hint.
  [[nodiscard]] InputError with_others(std::vector<InputError> others) const;

  [[nodiscard]] const char* what() const noexcept override { return text_.c_str(); }
  [[nodiscard]] const SourceLocation& location() const { return location_; }
  [[nodiscard]] const std::string& message() const { return message_; }
  [[nodiscard]] const std::string& hint() const { return hint_; }
  [[nodiscard]] ErrorKind kind() const { return kind_; }
  [[nodiscard]] const std::vector<InputError>& others() const { return others_; }

 private:
  void compose();

  SourceLocation location_;
  std::string message_;
  std::string hint_;
  std::string text_;
  ErrorKind kind_ = ErrorKind::Wrong;
  std::vector<InputError> others_;
};

/// A back end that cannot run on this machine. The message says what to install.
class BackendUnavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace ingot
