// Joins each pack under data/ to its native stages.
#include <array>

#include "passes/core/native_programs.hpp"
#include "passes/keydisplay/native_programs.hpp"
#include "passes/pack/native_query.hpp"
#include "passes/post/native_programs.hpp"
#include "passes/raycaster/native_programs.hpp"

namespace ingot {
namespace {

std::optional<NativeProgram> find_native_base_program(const NativeQuery& query) {
  if (auto program = find_native_core_program(query)) return program;
  if (!query.defines.empty()) return std::nullopt;
  return find_native_post_program(query.vertex.id, query.fragment.id, query.game);
}

}  // namespace

std::span<const BuiltInPackRow> built_in_packs() {
  static constexpr auto rows = std::to_array<BuiltInPackRow>({
      {BuiltInPack::Base, "base", find_native_base_program},
      {BuiltInPack::KeyDisplay, "keydisplay", find_native_key_display_program},
      {BuiltInPack::Raycaster, "raycaster", find_native_raycaster_program},
  });
  return rows;
}

}  // namespace ingot
