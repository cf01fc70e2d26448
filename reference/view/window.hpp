// A window, through SDL2. The library is loaded only here, so Ingot starts without it.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "passes/scenario/screen_size.hpp"

namespace ingot::view {

struct WindowEvent {
  enum class Kind : std::uint8_t {
    Close,  ///< Also on SIGINT and SIGTERM.
    Press,
    Repeat,
    Release,
    Move,  ///< The cursor is at (x, y), from the top left.
    Leave,
    Turn,   ///< A captured mouse moved by (x, y).
    Wheel,  ///< By y notches, away from the user.
    Other,  ///< The window may need drawing.
  };

  Kind kind = Kind::Other;
  /// By its place on a US keyboard, as SDL names it: "W", "Left Shift", "F6". The mouse has
  /// "Mouse 1" (left) to "Mouse 3" (right).
  std::string key;
  int x = 0;
  int y = 0;
};

/// There can be one at a time.
class Window {
 public:
  /// Throws BackendUnavailable if there is no SDL2, or no display.
  Window();
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Comes before the rest. Throws BackendUnavailable.
  void open(ScreenSize size);

  [[nodiscard]] ScreenSize size() const;
  /// RGBA8 of `size()`, with the top row first.
  void show(std::span<const std::uint32_t> pixels, ScreenSize size);
  void set_title(const std::string& title);
  /// Returns whether the mouse is now captured.
  bool capture_mouse(bool captures);

  /// Nothing if none comes in that time.
  std::optional<WindowEvent> next_event(std::chrono::milliseconds patience);

 private:
  struct Sdl;

  std::unique_ptr<Sdl> sdl_;
};

}  // namespace ingot::view
