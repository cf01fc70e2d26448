// An OpenGL 4.5 core context with no window, and the only code that knows EGL.
#pragma once

#include "reference/gl/gl_backend.hpp"

namespace ingot::gl {

class Context {
 public:
  /// Throws BackendUnavailable.
  explicit Context(const GlOptions& options);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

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
  bool open(void* device);

  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace ingot::gl
