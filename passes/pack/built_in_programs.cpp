#include "passes/pack/built_in_programs.hpp"

#include <algorithm>

namespace ingot {

BuiltInPrograms::BuiltInPrograms(const GameVersion& game) : game_(game) {
  for (const BuiltInPackRow& row : built_in_packs()) {
    stacks_.emplace_back(row.pack, PackStack::built_in(row.folder, game));
  }
}

std::optional<NativeProgram> BuiltInPrograms::find(const ResourceId& vertex,
                                                   const ResourceId& fragment,
                                                   const ShaderDefines& defines,
                                                   const ProgramSource& source) const {
  const auto vertex_pack = pack_of(vertex_shader_file(vertex), defines, source.vertex);
  const auto fragment_pack = pack_of(fragment_shader_file(fragment), defines, source.fragment);
  if (!vertex_pack || !fragment_pack) return std::nullopt;
  const BuiltInPack owner = vertex_pack == BuiltInPack::Base ? *fragment_pack : *vertex_pack;
  if (fragment_pack != owner && fragment_pack != BuiltInPack::Base) return std::nullopt;
  return std::ranges::find(built_in_packs(), owner, &BuiltInPackRow::pack)
      ->find({{vertex.full_name(), *vertex_pack},
              {fragment.full_name(), *fragment_pack},
              defines,
              game_});
}

std::optional<BuiltInPack> BuiltInPrograms::pack_of(const ResourceId& file,
                                                    const ShaderDefines& defines,
                                                    const ShaderSource& source) const {
  for (const auto& [pack, stack] : stacks_) {
    if (!stack.origin_of(file)) continue;
    try {
      if (preprocess_shader(stack, file, defines, {}, ignore_warning).text == source.text) {
        return pack;
      }
    } catch (const InputError&) {
      // That pack is not for this version of the game.
      continue;
    }
  }
  return std::nullopt;
}

}  // namespace ingot
