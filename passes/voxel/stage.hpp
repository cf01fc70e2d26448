// The stages of a voxel frame, and when each of them runs.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "passes/voxel/settings.hpp"
#include "passes/voxel/view.hpp"

namespace ingot::voxel {

/// In running order.
enum class Stage : std::uint8_t {
  Before,
  ShadowFar,
  ShadowFarDone,
  ShadowNear,
  ShadowNearDone,
  Opaque,
  Oit,
  AfterOit,
  AfterPostProcessing,
  AfterFinalComposition,
  AfterBlit,
  Ortho,
  Done,
};

/// By `Stage`.
inline constexpr std::array<std::string_view, 13> stage_names{
    "Before",    "ShadowFar", "ShadowFarDone", "ShadowNear",          "ShadowNearDone",
    "Opaque",    "OIT",       "AfterOIT",      "AfterPostProcessing", "AfterFinalComposition",
    "AfterBlit", "Ortho",     "Done"};

std::string_view name_of(Stage stage);

/// Whether the settings leave the stage in the frame.
bool is_enabled(Stage stage, const Settings& settings);
/// As `is_enabled`, but the shadow stages also need a light that is high enough to cast shadows.
bool runs(Stage stage, const Settings& settings, const View& view);

}  // namespace ingot::voxel
