// Finds the native stages for shaders whose text, with its imports, is to the letter that of a
// pack under data/. Where the files came from does not matter, and any edit falls back to GLSL.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "passes/pack/native_query.hpp"
#include "passes/pack/pack_stack.hpp"
#include "raster/program/program.hpp"

namespace ingot {

class BuiltInPrograms {
 public:
  explicit BuiltInPrograms(const GameVersion& game);

  /// `source` is what the user's packs give for those ids, such as "minecraft:post/blit".
  [[nodiscard]] std::optional<NativeProgram> find(const ResourceId& vertex,
                                                  const ResourceId& fragment,
                                                  const ShaderDefines& defines,
                                                  const ProgramSource& source) const;

 private:
  [[nodiscard]] std::optional<BuiltInPack> pack_of(const ResourceId& file,
                                                   const ShaderDefines& defines,
                                                   const ShaderSource& source) const;

  GameVersion game_;
  std::vector<std::pair<BuiltInPack, PackStack>> stacks_;
};

}  // namespace ingot
