// The game's own textures, by names such as "environment/sun".
#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "passes/pack/assets.hpp"

namespace ingot {

inline ResourceId game_texture_file(std::string_view name) {
  return texture_file({.path = std::string(name)});
}

inline std::shared_ptr<const Texture> game_texture(Assets& assets, std::string_view name) {
  return assets.texture({game_texture_file(name)}).texture;
}

/// By whichever name a pack has it, or else the base. The stand-in has the first.
inline std::shared_ptr<const Texture> renamed_texture(
    Assets& assets, std::initializer_list<std::string_view> names) {
  for (const Origin origin : {Origin::Pack, Origin::Base}) {
    for (const std::string_view name : names) {
      if (assets.packs().origin_of(game_texture_file(name)) == origin) {
        return game_texture(assets, name);
      }
    }
  }
  return game_texture(assets, *names.begin());
}

}  // namespace ingot
