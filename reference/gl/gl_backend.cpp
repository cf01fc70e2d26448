#include "reference/gl/gl_backend.hpp"

#include "reference/gl/context.hpp"
#include "reference/gl/renderer.hpp"

namespace ingot {
namespace {

using Contexts = std::vector<std::unique_ptr<gl::Context>>;

std::vector<GpuDevice> devices_of(const Contexts& contexts) {
  std::vector<GpuDevice> devices;
  for (const auto& context : contexts) devices.push_back(context->device());
  return devices;
}

/// A renderer whose context is current only during calls.
class GlBackend final : public Backend {
 public:
  GlBackend(std::unique_ptr<gl::Context> context, bool time_passes) : context_(std::move(context)) {
    const gl::Context::Current current(*context_);
    renderer_ = std::make_unique<gl::Renderer>(time_passes);
  }

  ~GlBackend() override {
    try {
      const gl::Context::Current current(*context_);
      renderer_.reset();
    } catch (const BackendUnavailable&) {
      // Its objects went with the lost context, and their names may now be another context's.
      static_cast<void>(renderer_.release());  // NOLINT(bugprone-unused-return-value)
    }
  }

  std::vector<PassReport> run(const Frame& frame, const PassObserver& after_pass) override {
    validate(frame);
    const gl::Context::Current current(*context_);
    return renderer_->run(frame, after_pass);
  }

  Texture read(std::string_view target) override {
    const gl::Context::Current current(*context_);
    return renderer_->read(target);
  }

  void reset_targets() override {
    const gl::Context::Current current(*context_);
    renderer_->reset_targets();
  }

  [[nodiscard]] std::string description() const override {
    return context_->device().description();
  }

 private:
  std::unique_ptr<gl::Context> context_;
  std::unique_ptr<gl::Renderer> renderer_;
};

}  // namespace

std::vector<GpuDevice> list_gl_devices() { return devices_of(gl::Context::open_all(false)); }

std::unique_ptr<Backend> make_gl_backend(const GpuOptions& options) {
  gpu::limit_software_threads(options);
  Contexts contexts = gl::Context::open_all(options.software);
  const std::size_t chosen = gpu::choose_device(devices_of(contexts), options.device);
  return std::make_unique<GlBackend>(std::move(contexts[chosen]), options.time_passes);
}

}  // namespace ingot
