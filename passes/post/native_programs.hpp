// The post shaders of the stand-in base pack (data/base) as native stages, with the same bits.
#pragma once

#include <optional>
#include <string_view>

#include "passes/pack/game_version.hpp"
#include "raster/program/program.hpp"

namespace ingot {

/// From ids such as "minecraft:post/blit". Nothing for a pair that does not link, or has no native
/// form.
std::optional<NativeProgram> find_native_post_program(std::string_view vertex_id,
                                                      std::string_view fragment_id,
                                                      const GameRules& game);

}  // namespace ingot
