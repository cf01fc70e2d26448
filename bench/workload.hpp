// The frames that the benchmark times.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "passes/frame.hpp"
#include "passes/scenario/scenario.hpp"
#include "reference/backends.hpp"

namespace ingot::bench {

/// By index, from 0.
using FrameSource = std::function<Frame(int)>;

struct Workload {
  /// Starts with its group, as in "chain/blur".
  std::string name;
  /// Called only if the workload is run. Throws InputError.
  std::function<FrameSource(ScreenSize)> load;
  ShaderForm shaders = ShaderForm::Glsl;
  /// The RGBA8 target whose pixels are compared.
  std::string target = "main";
};

/// The six effects of bench/workloads, and KeyDisplay's.
inline constexpr int headline_chain_count = 7;

/// "chain/...": those that the headline figure is taken over. KeyDisplay's is among them if
/// `corpus` holds a clone of it.
std::vector<Workload> headline_chains(const std::filesystem::path& corpus);

/// "base/.../native" and "base/.../glsl".
std::vector<Workload> base_effects();

/// "example/...": the built-in scenarios, by both forms.
std::vector<Workload> examples();

/// "pack/...": a scenario file, or a pack's effect. Without `effect`, the one that the game would
/// run.
Workload pack_effect(const std::filesystem::path& pack, const std::optional<std::string>& effect);

/// "geometry/...": generated scenes that each stress one part of a rasterizer.
std::vector<Workload> geometry_scenes();

}  // namespace ingot::bench
