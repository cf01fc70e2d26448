// What `ingot devices` reports.
#pragma once

#include <string>
#include <vector>

#include "reference/gpu/devices.hpp"

namespace ingot::cli {

struct DeviceListing {
  /// As --backend takes it.
  std::string backend;
  std::vector<GpuDevice> devices;
};

}  // namespace ingot::cli
