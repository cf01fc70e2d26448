#include <span>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "passes/pack/text.hpp"
#include "reference/gl/gl_backend.hpp"
#include "reference/gpu/devices.hpp"
#include "reference/report/json_value.hpp"
#include "reference/vulkan/vulkan_backend.hpp"

namespace ingot::cli {
namespace {

struct DeviceListing {
  /// As --backend takes it.
  std::string backend;
  std::vector<GpuDevice> devices;
};

std::string devices_text(std::span<const DeviceListing> listings) {
  std::string text;
  for (const auto& [backend, devices] : listings) {
    for (std::size_t number = 0; number < devices.size(); ++number) {
      text += fmt::format("--backend {:<6} --device {}  {:<8}  {}\n", backend, number,
                          devices[number].is_software ? "software" : "GPU",
                          printable(devices[number].description()));
    }
  }
  return text;
}

std::string devices_json(std::span<const DeviceListing> listings) {
  JsonValue all = json_array();
  for (const auto& [backend, devices] : listings) {
    for (std::size_t number = 0; number < devices.size(); ++number) {
      all.push(json_object({{"backend", backend},
                            {"number", number},
                            {"name", devices[number].name},
                            {"driver", devices[number].driver},
                            {"software", devices[number].is_software}}));
    }
  }
  return json_object({{"devices", all}}).text();
}

class DevicesCommand final : public Command {
 public:
  void declare(Options& /*options*/) override {}

  ExitStatus run() override {
    std::vector<DeviceListing> listings;
    for (const auto& [backend, list] :
         {std::pair{"gl", &list_gl_devices}, std::pair{"vulkan", &list_vulkan_devices}}) {
      try {
        listings.push_back({backend, list()});
      } catch (const BackendUnavailable& error) {
        print_note(error.what());
      }
    }
    print_result(json ? devices_json(listings) : devices_text(listings));
    return listings.empty() ? ExitStatus::Fault : ExitStatus::Fine;
  }
};

const Registration<DevicesCommand> devices_registration{{
    .name = "devices",
    .group = CommandGroup::List,
    .summary = "List the devices of the GPU back ends",
    .examples = "ingot devices\ningot test --backend vulkan --device 1",
}};

}  // namespace
}  // namespace ingot::cli
