#include "reference/gl/context.hpp"

#define EGL_NO_X11
#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "raster/support/error.hpp"
#include "reference/gl/api.hpp"

// clang-format off
#define INGOT_EGL_FUNCTIONS(X) \
  X(eglBindAPI) X(eglChooseConfig) X(eglCreateContext) X(eglDestroyContext) \
  X(eglGetCurrentContext) X(eglGetCurrentDisplay) X(eglGetCurrentSurface) \
  X(eglGetPlatformDisplayEXT) X(eglInitialize) X(eglMakeCurrent) X(eglQueryAPI) \
  X(eglQueryDevicesEXT) X(eglQueryDeviceStringEXT)
// clang-format on

namespace ingot::gl {
namespace {

#define INGOT_DECLARE(name) decltype(&::name) name = nullptr;  // NOLINT(*-macro-parentheses)
INGOT_EGL_FUNCTIONS(INGOT_DECLARE)  // NOLINT(readability-identifier-naming)

BackendUnavailable unavailable(std::string_view cause) {
  return BackendUnavailable{fmt::format(
      "the gl back end cannot start: {}\n  hint: install your GPU's EGL driver, or Mesa's software "
      "one (on Debian: apt install libegl1 libegl-mesa0 libgl1-mesa-dri)",
      cause)};
}

/// The library is never unloaded, since drivers leave threads and exit handlers behind. Its symbols
/// stay local, so that Mesa's LLVM does not meet ours.
void load_functions() {
  void* library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw unavailable(dlerror());
  const auto address_of =
      reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
  const auto load = [&]<class Function>(Function& function, const char* name) {
    function = address_of == nullptr ? nullptr : reinterpret_cast<Function>(address_of(name));
    if (function == nullptr) throw unavailable(fmt::format("no driver provides {}", name));
  };
#define INGOT_LOAD(name) load(name, #name);
  INGOT_EGL_FUNCTIONS(INGOT_LOAD)
  INGOT_GL_FUNCTIONS(INGOT_LOAD)
}

std::vector<EGLDeviceEXT> list_devices() {
  EGLint count = 0;
  eglQueryDevicesEXT(0, nullptr, &count);
  std::vector<EGLDeviceEXT> devices(count);
  if (count > 0) eglQueryDevicesEXT(count, devices.data(), &count);
  devices.resize(count);
  return devices;
}

bool is_software(EGLDeviceEXT device) {
  const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
  return extensions != nullptr &&
         std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
}

std::string driver_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

}  // namespace

std::vector<std::unique_ptr<Context>> Context::open_all(bool software_only) {
  static std::once_flag loaded;
  std::call_once(loaded, load_functions);

  std::vector<std::unique_ptr<Context>> contexts;
  for (EGLDeviceEXT device : list_devices()) {
    if (software_only && !is_software(device)) continue;
    std::unique_ptr<Context> context(new Context);
    if (!context->open(device)) continue;
    const Current current(*context);
    context->device_ = {driver_string(GL_RENDERER), "OpenGL " + driver_string(GL_VERSION),
                        is_software(device)};
    contexts.push_back(std::move(context));
  }
  if (contexts.empty()) {
    throw unavailable(software_only ? "EGL has no software device with OpenGL 4.5"
                                    : "EGL has no device with OpenGL 4.5");
  }
  std::ranges::stable_partition(contexts,
                                [](const auto& context) { return !context->device_.is_software; });
  return contexts;
}

// The display stays initialised: it is shared by the whole process, which may have other users.
Context::~Context() {
  if (context_ != EGL_NO_CONTEXT) eglDestroyContext(display_, context_);
}

bool Context::open(void* device) {
  // clang-format off
  static constexpr std::array<EGLint, 5> config_attributes{
      EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
      EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
      EGL_NONE};
  static constexpr std::array<EGLint, 7> context_attributes{
      EGL_CONTEXT_MAJOR_VERSION, 4,
      EGL_CONTEXT_MINOR_VERSION, 5,
      EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
      EGL_NONE};
  // clang-format on
  display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE) return false;
  EGLConfig config = nullptr;
  EGLint configs = 0;
  eglChooseConfig(display_, config_attributes.data(), &config, 1, &configs);
  if (configs == 0) return false;

  const EGLenum callers_api = eglQueryAPI();
  eglBindAPI(EGL_OPENGL_API);
  context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, context_attributes.data());
  eglBindAPI(callers_api);
  return context_ != EGL_NO_CONTEXT;
}

Context::Current::Current(const Context& context)
    : api_(eglQueryAPI()),
      display_(eglGetCurrentDisplay()),
      context_(eglGetCurrentContext()),
      draw_surface_(eglGetCurrentSurface(EGL_DRAW)),
      read_surface_(eglGetCurrentSurface(EGL_READ)) {
  // Releasing a context needs a display too.
  if (display_ == EGL_NO_DISPLAY) display_ = context.display_;
  eglBindAPI(EGL_OPENGL_API);
  if (eglMakeCurrent(context.display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_) ==
      EGL_FALSE) {
    eglBindAPI(api_);
    throw BackendUnavailable("the gl back end's context is lost, or in use on another thread");
  }
}

Context::Current::~Current() {
  eglBindAPI(api_);
  eglMakeCurrent(display_, draw_surface_, read_surface_, context_);
}

}  // namespace ingot::gl
