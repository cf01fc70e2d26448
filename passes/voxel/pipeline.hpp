// Renderers, registered by stage and render order, and the frames that they make together.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "passes/frame.hpp"
#include "passes/voxel/stage.hpp"

namespace ingot::voxel {

/// passes/voxel/render_context.hpp
class RenderContext;

struct Renderer {
  std::string name;
  Stage stage = Stage::Opaque;
  /// The lowest runs first; equal ones run in the order in which they were added.
  double order = 0.5;
  std::function<void(RenderContext&)> render;
};

struct ChunkCounts {
  int drawn = 0;
  int culled = 0;
};

/// Whose work a pass is, for grouping a profile.
struct PassLabel {
  /// A stage's name. The steps between stages are under "PostProcessing", "FinalComposition" and
  /// "Blit".
  std::string stage;
  std::string renderer;
  /// Both are given for a pass that draws terrain.
  std::string chunk_pass;
  std::optional<ChunkCounts> chunks;
};

struct LabelledFrame {
  /// The picture is in the target "main". Passes are named "stage/renderer" or
  /// "stage/renderer/part". Which passes there are depends on the settings and on the sun's
  /// elevation, and not on what is in view.
  Frame frame;
  /// One for each pass.
  std::vector<PassLabel> labels;
};

class Pipeline {
 public:
  /// Starts with no renderer: see `add_standard_renderers`. Throws InputError for a bad setting.
  explicit Pipeline(const Settings& settings);

  /// Throws InputError if the stage already has a renderer of that name.
  void add(Renderer renderer);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// In running order, with those of the stages that are not enabled.
  [[nodiscard]] const std::vector<Renderer>& renderers() const { return renderers_; }

  /// Calls the renderers of each stage that runs. Throws InputError for a bad view.
  [[nodiscard]] LabelledFrame frame(const View& view) const;

 private:
  Settings settings_;
  std::vector<Renderer> renderers_;
};

}  // namespace ingot::voxel
