#include "passes/pack/built_in_programs.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "passes/core/native_programs.hpp"
#include "passes/keydisplay/native_programs.hpp"
#include "passes/post/native_programs.hpp"
#include "passes/raycaster/native_programs.hpp"

namespace ingot {
namespace {

struct BuiltInRow {
  BuiltInPack pack;
  /// Under data/.
  std::string_view folder;
  /// Is asked about pairs of the pack's shaders, and pairs of one of them and one of the base's.
  std::optional<NativeProgram> (*find)(const NativeQuery&);
};

std::optional<NativeProgram> find_native_base_program(const NativeQuery& query) {
  if (auto program = find_native_core_program(query)) return program;
  if (!query.defines.empty()) return std::nullopt;
  return find_native_post_program(query.vertex.id, query.fragment.id, query.game);
}

/// The base is first.
constexpr auto built_in_rows = std::to_array<BuiltInRow>({
    {BuiltInPack::Base, "base", find_native_base_program},
    {BuiltInPack::KeyDisplay, "keydisplay", find_native_key_display_program},
    {BuiltInPack::Raycaster, "raycaster", find_native_raycaster_program},
});

}  // namespace

BuiltInPrograms::BuiltInPrograms(const GameVersion& game) : game_(game) {
  for (const BuiltInRow& row : built_in_rows) {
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
  return std::ranges::find(built_in_rows, owner, &BuiltInRow::pack)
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
