#include "reference/vulkan/instance.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>

#include "raster/support/error.hpp"

namespace ingot::vulkan {
namespace {

BackendUnavailable cannot_start(std::string_view cause) {
  return BackendUnavailable{fmt::format(
      "the vulkan back end cannot start: {}\n  hint: install your GPU's Vulkan 1.3 driver, or "
      "Mesa's software one (on Debian: apt install libvulkan1 mesa-vulkan-drivers)",
      cause)};
}

/// The loader is never closed, since drivers leave threads and exit handlers behind.
void load_functions() {
  void* library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw cannot_start(dlerror());
  const auto load = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    if (function == nullptr) throw cannot_start(fmt::format("libvulkan is too old for {}", name));
  };
#define INGOT_LOAD(name) load(name, #name);
  INGOT_VULKAN_FUNCTIONS(INGOT_LOAD)
}

VkBool32 pass_on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                         VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                         const VkDebugUtilsMessengerCallbackDataEXT* data, void* listener) {
  (*static_cast<ValidationListener*>(listener))(data->pMessage);
  return VK_FALSE;
}

std::string describe_driver(VkPhysicalDevice handle) {
  VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
  VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
  vkGetPhysicalDeviceProperties2(handle, &all);
  const std::uint32_t version = all.properties.apiVersion;
  const std::string_view release = driver.driverInfo;
  return fmt::format("Vulkan {}.{} {}", VK_API_VERSION_MAJOR(version),
                     VK_API_VERSION_MINOR(version), release.empty() ? driver.driverName : release);
}

std::optional<Adapter> to_adapter(VkPhysicalDevice handle,
                                  const VkPhysicalDeviceProperties& properties) {
  if (properties.apiVersion < VK_API_VERSION_1_3) return std::nullopt;
  const auto families =
      enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, handle);
  for (std::uint32_t family = 0; family < families.size(); ++family) {
    if ((families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) continue;
    const bool is_software = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    return Adapter{handle,
                   {properties.deviceName, describe_driver(handle), is_software},
                   family,
                   families[family].timestampValidBits};
  }
  return std::nullopt;
}

}  // namespace

void check(VkResult result) {
  if (result >= VK_SUCCESS) return;
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
    throw BackendUnavailable("the Vulkan device is out of memory");
  }
  if (result == VK_ERROR_DEVICE_LOST) {
    throw BackendUnavailable(
        "the Vulkan device was lost\n  hint: the cpu back end finds loops that never end");
  }
  throw std::runtime_error(fmt::format("Vulkan error {}", static_cast<int>(result)));
}

Instance::Instance(ValidationListener listener) : listener_(std::move(listener)) {
  static std::once_flag loaded;
  std::call_once(loaded, load_functions);

  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "Ingot",
                                      .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                            .pApplicationInfo = &application};

  const char* const layer = "VK_LAYER_KHRONOS_validation";
  const std::vector extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                               VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
  const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT checks{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                       .enabledValidationFeatureCount = 1,
                                       .pEnabledValidationFeatures = &synchronization};
  if (listener_) {
    info.pNext = &checks;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &layer;
    info.enabledExtensionCount = count_of(extensions);
    info.ppEnabledExtensionNames = extensions.data();
  }

  VkInstance instance = nullptr;
  const VkResult result = vkCreateInstance(&info, nullptr, &instance);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    throw BackendUnavailable(
        "a Vulkan layer is missing\n  hint: on Debian, apt install vulkan-validationlayers");
  }
  if (result != VK_SUCCESS) throw cannot_start("no driver is installed, or none starts");
  instance_.reset(instance, [](VkInstance old) { vkDestroyInstance(old, nullptr); });
  if (listener_) start_listening();
}

void Instance::start_listening() {
  VkInstance instance = instance_.get();
  const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
  const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));
  const VkDebugUtilsMessengerCreateInfoEXT info{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = pass_on_message,
      .pUserData = &listener_};
  VkDebugUtilsMessengerEXT messenger = nullptr;
  check(create(instance, &info, nullptr, &messenger));
  messenger_.reset(messenger,
                   [=](VkDebugUtilsMessengerEXT old) { destroy(instance, old, nullptr); });
}

std::vector<Adapter> Instance::adapters(bool software_only) const {
  std::multimap<std::pair<bool, bool>, Adapter> ranked;
  for (VkPhysicalDevice handle :
       enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_.get())) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(handle, &properties);
    const std::optional<Adapter> adapter = to_adapter(handle, properties);
    if (!adapter || (software_only && !adapter->description.is_software)) continue;
    const bool is_discrete = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    ranked.emplace(std::pair{adapter->description.is_software, !is_discrete}, *adapter);
  }
  if (ranked.empty()) {
    throw cannot_start(software_only ? "no software device has Vulkan 1.3"
                                     : "no device has Vulkan 1.3");
  }
  std::vector<Adapter> adapters;
  adapters.reserve(ranked.size());
  for (const auto& [rank, adapter] : ranked) adapters.push_back(adapter);
  return adapters;
}

}  // namespace ingot::vulkan
