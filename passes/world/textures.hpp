// Textures that the game has renamed.
#pragma once

#include <initializer_list>
#include <memory>
#include <string_view>

#include "passes/pack/assets.hpp"

namespace ingot {

/// From a name such as "environment/sun".
inline ResourceId texture_file(std::string_view name) {
  return ResourceId{.path = std::string(name)}.file("textures/", ".png");
}

/// By whichever name a pack has it, or else the base. The stand-in has the first.
inline std::shared_ptr<const Texture> renamed_texture(
    Assets& assets, std::initializer_list<std::string_view> names) {
  for (const Origin origin : {Origin::Pack, Origin::Base}) {
    for (const std::string_view name : names) {
      if (assets.packs().origin_of(texture_file(name)) != origin) continue;
      return assets.texture({texture_file(name)}).texture;
    }
  }
  return assets.texture({texture_file(*names.begin())}).texture;
}

}  // namespace ingot
