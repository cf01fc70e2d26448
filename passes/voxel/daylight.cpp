#include "passes/voxel/daylight.hpp"

#include <array>
#include <cstddef>

#include "raster/math/common.hpp"

namespace ingot::voxel {
namespace {

struct DaylightKey {
  float elevation_degrees = 0;
  Daylight colors;
};

// clang-format off
/// The light is out at 0, where the moon takes over from the sun.
constexpr std::array<DaylightKey, 5> daylight_keys{{
    {-14, {.light = {0.12F, 0.18F, 0.36F}, .ambient = {0.06F, 0.09F, 0.20F},
           .zenith = {0.05F, 0.07F, 0.15F}, .horizon = {0.12F, 0.16F, 0.27F},
           .sunward = {0.16F, 0.17F, 0.29F}, .halo = {0.22F, 0.26F, 0.37F}}},
    {0, {.light = {0, 0, 0}, .ambient = {0.22F, 0.18F, 0.27F},
         .zenith = {0.15F, 0.21F, 0.43F}, .horizon = {0.56F, 0.46F, 0.58F},
         .sunward = {1.0F, 0.48F, 0.22F}, .halo = {1.0F, 0.66F, 0.38F}}},
    {6, {.light = {2.3F, 1.0F, 0.30F}, .ambient = {0.37F, 0.39F, 0.52F},
         .zenith = {0.18F, 0.37F, 0.64F}, .horizon = {0.72F, 0.72F, 0.78F},
         .sunward = {1.15F, 0.70F, 0.33F}, .halo = {1.0F, 0.84F, 0.58F}}},
    {18, {.light = {1.9F, 1.40F, 0.66F}, .ambient = {0.39F, 0.48F, 0.60F},
          .zenith = {0.19F, 0.46F, 0.79F}, .horizon = {0.70F, 0.84F, 0.96F},
          .sunward = {1.15F, 0.90F, 0.58F}, .halo = {1.0F, 0.96F, 0.89F}}},
    {50, {.light = {0.95F, 0.85F, 0.60F}, .ambient = {0.37F, 0.45F, 0.57F},
          .zenith = {0.20F, 0.44F, 0.84F}, .horizon = {0.70F, 0.83F, 0.96F},
          .sunward = {0.86F, 0.90F, 0.94F}, .halo = {1.0F, 0.99F, 0.95F}}},
}};
// clang-format on

}  // namespace

Daylight daylight(const View& view) {
  std::size_t next = 1;
  while (next + 1 < daylight_keys.size() &&
         daylight_keys[next].elevation_degrees < view.sun_elevation_degrees) {
    ++next;
  }
  const DaylightKey& low = daylight_keys[next - 1];
  const DaylightKey& high = daylight_keys[next];
  const float share = saturate((view.sun_elevation_degrees - low.elevation_degrees) /
                               (high.elevation_degrees - low.elevation_degrees));
  const auto between = [&](Vec3<float> Daylight::* color) {
    return mix(low.colors.*color, high.colors.*color, share);
  };
  return {between(&Daylight::light),   between(&Daylight::ambient), between(&Daylight::zenith),
          between(&Daylight::horizon), between(&Daylight::sunward), between(&Daylight::halo)};
}

float shadow_intensity(const View& view) { return saturate(abs(view.sun_elevation_degrees) / 2); }

CameraView toward_sun(const View& view) {
  return {.yaw_degrees = view.sun_yaw_degrees, .pitch_degrees = -view.sun_elevation_degrees};
}

CameraView toward_light(const View& view) {
  if (view.sun_elevation_degrees >= 0) return toward_sun(view);
  return {.yaw_degrees = view.sun_yaw_degrees + 180, .pitch_degrees = view.sun_elevation_degrees};
}

}  // namespace ingot::voxel
