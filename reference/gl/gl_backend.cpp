#include "reference/gl/gl_backend.hpp"

#include "reference/gl/context.hpp"
#include "reference/gl/renderer.hpp"

namespace ingot {
namespace {

/// A renderer whose context is current only during calls.
class GlBackend final : public Backend {
 public:
  explicit GlBackend(const GlOptions& options) : context_(options) {
    const gl::Context::Current current(context_);
    description_ =
        fmt::format("{}, OpenGL {}", driver_string(GL_RENDERER), driver_string(GL_VERSION));
    renderer_ = std::make_unique<gl::Renderer>(options.time_passes);
  }

  ~GlBackend() override {
    try {
      const gl::Context::Current current(context_);
      renderer_.reset();
    } catch (const BackendUnavailable&) {
      // Its objects went with the lost context, and their names may now be another context's.
      static_cast<void>(renderer_.release());  // NOLINT(bugprone-unused-return-value)
    }
  }

  std::vector<PassReport> run(const Frame& frame, const PassObserver& after_pass) override {
    validate(frame);
    const gl::Context::Current current(context_);
    return renderer_->run(frame, after_pass);
  }

  Texture read(std::string_view target) override {
    const gl::Context::Current current(context_);
    return renderer_->read(target);
  }

  void reset_targets() override {
    const gl::Context::Current current(context_);
    renderer_->reset_targets();
  }

  [[nodiscard]] std::string description() const override { return description_; }

 private:
  static const char* driver_string(GLenum name) {
    return reinterpret_cast<const char*>(gl::glGetString(name));
  }

  gl::Context context_;
  std::unique_ptr<gl::Renderer> renderer_;
  std::string description_;
};

}  // namespace

std::unique_ptr<Backend> make_gl_backend(const GlOptions& options) {
  return std::make_unique<GlBackend>(options);
}

}  // namespace ingot
