// The frames that the benchmark times.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "passes/frame.hpp"
#include "passes/scenario/screen_size.hpp"

namespace ingot::bench {

/// By index, from 0.
using FrameSource = std::function<Frame(int)>;

struct Screen {
  ScreenSize size;
  /// A PNG of `photograph` at that size, which is quicker to read than to make again.
  std::optional<std::filesystem::path> photograph;
};

struct Workload {
  /// Starts with its group, as in "chain/blur".
  std::string name;
  /// Called only if the workload is run. Throws InputError.
  std::function<FrameSource(const Screen&)> load;
  /// What `ingot render` is given for the same frames, apart from the screen. Empty if it cannot
  /// draw them.
  std::vector<std::string> arguments;
  bool is_over_photograph = false;
  /// Whether it is timed by its native stages as well as by their GLSL twins.
  bool has_native_form = false;
  /// The RGBA8 target whose pixels are compared.
  std::string target = "main";
};

/// "chain/...": the effects of bench/workloads.
std::vector<Workload> six_chains();

/// "style/...": the effects of bench/styles.
std::vector<Workload> styles();

/// "corpus/...": chains of public packs, each cloned into a folder of `corpus`.
std::vector<Workload> corpus_chains(const std::filesystem::path& corpus);

/// "base/...": the effects of the base pack.
std::vector<Workload> base_effects();

/// "example/...": the built-in scenarios.
std::vector<Workload> examples();

/// "pack/...": a scenario file, or a pack's effect. Without `effect`, the one that the game would
/// run.
Workload pack_effect(const std::filesystem::path& pack, const std::optional<std::string>& effect);

/// "geometry/...": generated scenes that each stress one part of a rasterizer.
std::vector<Workload> geometry_scenes();

}  // namespace ingot::bench
