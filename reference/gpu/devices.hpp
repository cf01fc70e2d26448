// The devices that the GPU back ends can run on, and the choice among them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace ingot {

struct GpuDevice {
  std::string name;
  /// The versions of the API and of the driver.
  std::string driver;
  bool is_software = false;

  [[nodiscard]] std::string description() const { return name + ", " + driver; }
};

struct GpuOptions {
  /// The rasterizer threads of llvmpipe and lavapipe; 0 leaves their default, one on each core.
  /// Mesa reads the number once, so the first back end of a process decides.
  int threads = 0;
  /// Leaves real GPUs out of the list of devices.
  bool software = false;
  /// Fills `PassReport::ms` from the device's clock, in runs that have no observer. It costs
  /// llvmpipe up to a tenth of a cheap frame.
  bool time_passes = true;
  /// A place in the list of devices, from 0, or a part of a description in either case. Empty takes
  /// the first, and GPUs come before software.
  std::string device;
};

namespace gpu {

/// Call before a driver starts.
void limit_software_threads(const GpuOptions& options);

/// The index of the device that `GpuOptions::device` names, among at least one. Throws
/// BackendUnavailable, with the list.
std::size_t choose_device(std::span<const GpuDevice> devices, std::string_view wanted);

}  // namespace gpu
}  // namespace ingot
