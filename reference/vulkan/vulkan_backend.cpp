#include "reference/vulkan/vulkan_backend.hpp"

#include <algorithm>

#include "reference/vulkan/instance.hpp"
#include "reference/vulkan/renderer.hpp"

namespace ingot {
namespace {

std::vector<GpuDevice> describe_all(const std::vector<vulkan::Adapter>& adapters) {
  std::vector<GpuDevice> devices(adapters.size());
  std::ranges::transform(adapters, devices.begin(), &vulkan::Adapter::description);
  return devices;
}

class VulkanBackend final : public Backend {
 public:
  VulkanBackend(const GpuOptions& options, ValidationListener listener)
      : instance_(std::move(listener)),
        adapter_(choose(instance_.adapters(options.software), options.device)),
        device_(adapter_),
        renderer_(device_, options.time_passes) {}

  std::vector<PassReport> run(const Frame& frame, const PassObserver& after_pass) override {
    validate(frame);
    return renderer_.run(frame, after_pass);
  }

  Texture read(std::string_view target) override { return renderer_.read(target); }
  void reset_targets() override { renderer_.reset_targets(); }

  [[nodiscard]] std::string description() const override {
    return adapter_.description.description();
  }

 private:
  static vulkan::Adapter choose(const std::vector<vulkan::Adapter>& adapters,
                                std::string_view wanted) {
    return adapters[gpu::choose_device(describe_all(adapters), wanted)];
  }

  vulkan::Instance instance_;
  vulkan::Adapter adapter_;
  vulkan::Device device_;
  vulkan::Renderer renderer_;
};

}  // namespace

std::vector<GpuDevice> list_vulkan_devices() {
  return describe_all(vulkan::Instance(nullptr).adapters(false));
}

std::unique_ptr<Backend> make_vulkan_backend(const GpuOptions& options,
                                             ValidationListener listener) {
  gpu::limit_software_threads(options);
  return std::make_unique<VulkanBackend>(options, std::move(listener));
}

}  // namespace ingot
