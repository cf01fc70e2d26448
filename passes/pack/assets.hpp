// The shaders and textures of a pack stack, each loaded once, so that back ends can cache what they
// make of them by address.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <tuple>
#include <utility>

#include "passes/frame.hpp"
#include "passes/pack/built_in_programs.hpp"
#include "passes/pack/pack_stack.hpp"
#include "passes/pack/resource_id.hpp"
#include "passes/pack/shader_preprocessor.hpp"
#include "passes/pack/warning.hpp"

namespace ingot {

/// An id, and where the user wrote it.
struct Reference {
  ResourceId id;
  SourceLocation location;
};

struct PackTexture {
  /// Row 0 is the top of the picture.
  std::shared_ptr<const Texture> texture;
  /// From its .mcmeta file.
  bool blur = false;
  bool clamp = false;
};

/// What it returns may outlive it.
class Assets {
 public:
  /// Opens the packs. The sink is kept, for the files that are read later.
  Assets(const PackOptions& options, WarningSink warn)
      : packs_(options, warn), built_in_(packs_.game()), warn_(std::move(warn)) {}

  [[nodiscard]] const PackStack& packs() const { return packs_; }
  [[nodiscard]] const WarningSink& warning_sink() const { return warn_; }

  /// From ids such as "minecraft:post/blit". Has a native form if its text is that of a built-in
  /// pack.
  std::shared_ptr<const Shaders> shaders(const Reference& vertex, const Reference& fragment,
                                         const ShaderDefines& defines = {});

  /// From a file id such as "minecraft:textures/effect/noise.png".
  const PackTexture& texture(const Reference& file);

 private:
  const ShaderSource& stage(const ResourceId& file, const ShaderDefines& defines,
                            const SourceLocation& wanted_at);
  void account_for(std::size_t bytes, const SourceLocation& wanted_at);

  PackStack packs_;
  BuiltInPrograms built_in_;
  WarningSink warn_;
  std::map<std::pair<ResourceId, ShaderDefines>, ShaderSource> stages_;
  std::map<std::tuple<ResourceId, ResourceId, ShaderDefines>, std::shared_ptr<const Shaders>>
      shaders_;
  std::map<ResourceId, PackTexture> textures_;
  std::size_t bytes_held_ = 0;
};

}  // namespace ingot
