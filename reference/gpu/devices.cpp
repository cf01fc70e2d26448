#include "reference/gpu/devices.hpp"

#include <algorithm>
#include <cstdlib>

#include "passes/pack/text.hpp"
#include "raster/support/error.hpp"

namespace ingot::gpu {

void limit_software_threads(const GpuOptions& options) {
  // Mesa has no other way in.
  if (options.threads > 0) setenv("LP_NUM_THREADS", std::to_string(options.threads).c_str(), 1);
}

std::size_t choose_device(std::span<const GpuDevice> devices, std::string_view wanted) {
  if (wanted.empty()) return 0;
  // A short number is never taken for a part of a name, since nearly every version holds it.
  const bool is_place = wanted.size() <= 2 &&
                        std::ranges::all_of(wanted, [](char c) { return c >= '0' && c <= '9'; });
  std::string choices;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const std::string description = devices[i].description();
    if (is_place ? wanted == std::to_string(i)
                 : to_lower_ascii(description).find(to_lower_ascii(wanted)) != std::string::npos) {
      return i;
    }
    choices += fmt::format("\n    {}  {}", i, description);
  }
  throw BackendUnavailable(
      fmt::format("no device matches '{}'\n  hint: give the number or a part of one of these:{}",
                  printable(wanted), choices));
}

}  // namespace ingot::gpu
