// An OpenGL 4.5 core context with no window, and the only code that knows EGL.
#pragma once

#include <memory>
#include <vector>

#include "reference/gpu/devices.hpp"

namespace ingot::gl {

class Context {
 public:
  /// One on each device that can have one: at least one, with GPUs before software. A device has no
  /// name until then. Throws BackendUnavailable.
  static std::vector<std::unique_ptr<Context>> open_all(bool software_only);

  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  [[nodiscard]] const GpuDevice& device() const { return device_; }

  /// Makes a context current on this thread while it lives, then puts back what was there.
  class Current {
   public:
    explicit Current(const Context& context);
    ~Current();
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;

   private:
    unsigned api_;
    void* display_;
    void* context_;
    void* draw_surface_;
    void* read_surface_;
  };

 private:
  Context() = default;
  bool open(void* device);

  GpuDevice device_;
  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace ingot::gl
