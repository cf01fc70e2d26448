// One file of models/, as written: before its parents and texture variables are looked up.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "passes/core/cube_faces.hpp"
#include "passes/items/atlas.hpp"
#include "passes/pack/json.hpp"
#include "passes/transform.hpp"

namespace ingot {

/// Which entry of a model's `display` applies.
enum class DisplayContext : std::uint8_t {
  None,
  ThirdPersonLeftHand,
  ThirdPersonRightHand,
  FirstPersonLeftHand,
  FirstPersonRightHand,
  Head,
  Gui,
  Ground,
  Fixed,
  OnShelf,
};
inline constexpr std::size_t display_context_count = 10;

/// In the order of `DisplayContext`.
const std::vector<std::string>& display_context_names();

struct ElementRotation {
  /// In blocks.
  Vec3<float> origin;
  /// About the origin, with any rescaling.
  Transform turn;
};

/// One side of a box. Lengths are in sixteenths of a block.
struct FaceShape {
  CubeFace side{};
  Vec3<float> from;
  Vec3<float> to;
  /// If absent, the face shows the part of the sprite that it covers.
  std::optional<FaceUv> uv;
  int uv_quarter_turns = 0;
  std::optional<ElementRotation> rotation;
};

struct ModelFace {
  FaceShape shape;
  /// A texture variable.
  Json texture;
  /// A block on that side hides it. Of an item, it only orders the faces.
  std::optional<CubeFace> cull_face;
  int tint_index = -1;
  int light_emission = 0;
  /// Whether terrain darkens it by the way that it faces.
  bool is_shaded = true;
};

struct ModelFile {
  std::optional<Reference> parent;
  /// Each is an id, or "#" and another variable.
  std::map<std::string, Json, std::less<>> textures;
  /// Those named with "force_translucent".
  std::set<ResourceId> translucent_sprites;
  /// Where they are written, or else the start of the file.
  SourceLocation textures_location;
  /// Those of all its elements, in drawing order. Absent if it leaves them to its parent.
  std::optional<std::vector<ModelFace>> faces;
  /// From the model, with its centre at the origin, to the item's place.
  std::array<std::optional<Transform>, display_context_count> display;
};

/// Throws InputError for what the game would refuse.
ModelFile parse_model_file(const Json& root, const GameRules& game, const WarningSink& warn);

}  // namespace ingot
