#include "reference/view/window.hpp"

// SDL.h would otherwise read all of the compiler's intrinsics.
#define SDL_DISABLE_IMMINTRIN_H
#define SDL_MAIN_HANDLED
#include <SDL2/SDL.h>
#include <dlfcn.h>

#include <cstdlib>
#include <string_view>
#include <thread>

// clang-format off
#define INGOT_SDL_FUNCTIONS(X) \
  X(SDL_Init) X(SDL_Quit) X(SDL_GetError) X(SDL_SetHint) X(SDL_GetCurrentVideoDriver) \
  X(SDL_CreateWindow) X(SDL_DestroyWindow) X(SDL_GetWindowSize) X(SDL_SetWindowTitle) \
  X(SDL_GetWindowSurface) X(SDL_ConvertPixels) X(SDL_UpdateWindowSurface) \
  X(SDL_PollEvent) X(SDL_GetScancodeName) X(SDL_SetRelativeMouseMode) X(SDL_StopTextInput)
// clang-format on

namespace ingot::view {
namespace {

BackendUnavailable no_window(std::string_view cause, std::string_view fix) {
  return BackendUnavailable{fmt::format(
      "view cannot open a window: {}\n  hint: {}; without one, ingot render --animate writes an "
      "animation",
      cause, fix)};
}

BackendUnavailable no_display() {
  return no_window("there is no display", "set DISPLAY or WAYLAND_DISPLAY to one that is running");
}

/// It is never unloaded, since it leaves signal and exit handlers behind.
void* load_sdl() {
  for (const char* name : {"libSDL2-2.0.so.0", "libSDL2-2.0.0.dylib"}) {
    if (void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL)) return library;
  }
  throw no_window("SDL2 is not installed", "install it (on Debian: apt install libsdl2-2.0-0)");
}

}  // namespace

struct Window::Sdl {
#define INGOT_DECLARE_SDL(name) decltype(&::name) name = nullptr;  // NOLINT(*-macro-parentheses)
  INGOT_SDL_FUNCTIONS(INGOT_DECLARE_SDL)  // NOLINT(readability-identifier-naming)

  SDL_Window* window = nullptr;
  bool has_mouse = false;
  std::string title;

  Sdl() {
    void* library = load_sdl();
    const auto load = [&]<class Function>(Function& function, const char* name) {
      function = reinterpret_cast<Function>(dlsym(library, name));
      if (function == nullptr) throw no_window(fmt::format("SDL2 lacks {}", name), "update it");
    };
#define INGOT_LOAD_SDL(name) load(name, #name);
    INGOT_SDL_FUNCTIONS(INGOT_LOAD_SDL)
  }
  Sdl(const Sdl&) = delete;
  Sdl& operator=(const Sdl&) = delete;
  ~Sdl() {
    if (window != nullptr) SDL_DestroyWindow(window);
    SDL_Quit();
  }

  [[nodiscard]] WindowEvent translate(const SDL_Event& event) const {
    using enum WindowEvent::Kind;
    switch (event.type) {
      case SDL_QUIT:
        return {Close};
      case SDL_KEYDOWN:
        return {event.key.repeat != 0 ? Repeat : Press,
                SDL_GetScancodeName(event.key.keysym.scancode)};
      case SDL_KEYUP:
        return {Release, SDL_GetScancodeName(event.key.keysym.scancode)};
      case SDL_MOUSEBUTTONDOWN:
      case SDL_MOUSEBUTTONUP:
        return {event.type == SDL_MOUSEBUTTONDOWN ? Press : Release,
                fmt::format("Mouse {}", event.button.button)};
      case SDL_MOUSEMOTION:
        if (has_mouse) return {Turn, "", event.motion.xrel, event.motion.yrel};
        return {Move, "", event.motion.x, event.motion.y};
      case SDL_MOUSEWHEEL:
        return {Wheel, "", 0, event.wheel.y};
      case SDL_WINDOWEVENT:
        return {event.window.event == SDL_WINDOWEVENT_LEAVE ? Leave : Other};
      default:
        return {Other};
    }
  }
};

Window::Window() {
  const bool has_chosen_driver = std::getenv("SDL_VIDEODRIVER") != nullptr;
#ifdef __linux__
  // Looking for one would make Wayland's library print an error of its own.
  if (!has_chosen_driver && !std::getenv("DISPLAY") && !std::getenv("WAYLAND_DISPLAY"))
    throw no_display();
#endif
  sdl_ = std::make_unique<Sdl>();
  sdl_->SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  const bool has_started = sdl_->SDL_Init(SDL_INIT_VIDEO) == 0;
  const std::string_view driver = has_started ? sdl_->SDL_GetCurrentVideoDriver() : "";
  // For want of a display SDL falls back on drivers that show nothing.
  const bool is_unseen =
      (driver == "offscreen" || driver == "dummy" || driver == "evdev") && !has_chosen_driver;
  if (!has_started || is_unseen) throw no_display();
  // X takes pixels as they are, and a GL context would only add to the wait.
  if (driver == "x11") sdl_->SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

Window::~Window() = default;

void Window::open(ScreenSize size) {
  sdl_->window =
      sdl_->SDL_CreateWindow("ingot view", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                             size.width, size.height, SDL_WINDOW_RESIZABLE);
  if (sdl_->window == nullptr) throw no_window(sdl_->SDL_GetError(), "check the display");
  // An input method would take held keys for typing.
  sdl_->SDL_StopTextInput();
}

ScreenSize Window::size() const {
  ScreenSize size;
  sdl_->SDL_GetWindowSize(sdl_->window, &size.width, &size.height);
  return size;
}

void Window::show(std::span<const std::uint32_t> pixels, ScreenSize size) {
  const SDL_Surface* surface = sdl_->SDL_GetWindowSurface(sdl_->window);
  // A resize is under way, whose event will ask for another picture.
  if (surface == nullptr || ScreenSize{surface->w, surface->h} != size) return;
  sdl_->SDL_ConvertPixels(size.width, size.height, SDL_PIXELFORMAT_RGBA32, pixels.data(),
                          4 * size.width, surface->format->format, surface->pixels, surface->pitch);
  sdl_->SDL_UpdateWindowSurface(sdl_->window);
}

void Window::set_title(const std::string& title) {
  if (title == sdl_->title) return;
  sdl_->title = title;
  sdl_->SDL_SetWindowTitle(sdl_->window, title.c_str());
}

bool Window::capture_mouse(bool captures) {
  sdl_->has_mouse =
      sdl_->SDL_SetRelativeMouseMode(captures ? SDL_TRUE : SDL_FALSE) == 0 && captures;
  return sdl_->has_mouse;
}

// SDL_WaitEventTimeout wakes itself through a second connection to X. If that message arrives after
// the window has closed, Xlib ends the process with status 1.
std::optional<WindowEvent> Window::next_event(std::chrono::milliseconds patience) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + patience;
  SDL_Event event;
  while (sdl_->SDL_PollEvent(&event) == 0) {
    if (Clock::now() >= deadline) return std::nullopt;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return sdl_->translate(event);
}

}  // namespace ingot::view
