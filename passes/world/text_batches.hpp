// The quads of text displays and of GUI text, in the game's order.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "passes/core/batch.hpp"
#include "passes/core/scene.hpp"
#include "passes/transform.hpp"
#include "passes/world/font.hpp"

namespace ingot {

/// Loads each font on first use.
class TextBatches {
 public:
  /// The assets must outlive it.
  explicit TextBatches(Assets& assets) : assets_(&assets) {}

  /// Puts the glyphs of all the scene's text on their pages, so that its batches share textures.
  /// Throws InputError past the limit.
  void prepare(const Scene& scene);

  /// `placement` takes the display's own axes to the world's, with the eye at the origin.
  void add(const Entity& entity, const TextDisplay& display, const Transform& placement,
           std::vector<Batch>& batches);
  void add(const GuiText& text, std::vector<Batch>& batches);

 private:
  Font& font(const std::optional<Reference>& id);

  Assets* assets_;
  std::map<ResourceId, Font> fonts_;
};

}  // namespace ingot
