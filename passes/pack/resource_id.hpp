// The game's names for things: "namespace:path", where the namespace defaults to "minecraft".
#pragma once

#include <compare>
#include <string>
#include <string_view>

#include "raster/support/error.hpp"

namespace ingot {

inline constexpr std::string_view vanilla_namespace = "minecraft";

struct ResourceId {
  std::string name_space{vanilla_namespace};
  std::string path;

  /// Throws InputError at `location` for a character that the game refuses.
  static ResourceId parse(std::string_view text, const SourceLocation& location = {});
  /// Splits at the colon, whatever the characters.
  static ResourceId split(std::string_view text);

  /// Whether the game accepts it, and it stays inside its namespace's folder.
  [[nodiscard]] bool is_valid() const;
  [[nodiscard]] bool is_vanilla() const { return name_space == vanilla_namespace; }
  /// "minecraft:post/blit".
  [[nodiscard]] std::string full_name() const { return name_space + ':' + path; }
  /// "post/blit": without the default namespace.
  [[nodiscard]] std::string short_name() const { return is_vanilla() ? path : full_name(); }
  /// The file that this id stands for: `file("shaders/", ".fsh")`.
  [[nodiscard]] ResourceId file(std::string_view folder, std::string_view extension) const;

  auto operator<=>(const ResourceId&) const = default;
};

inline ResourceId vertex_shader_file(const ResourceId& id) { return id.file("shaders/", ".vsh"); }
inline ResourceId fragment_shader_file(const ResourceId& id) { return id.file("shaders/", ".fsh"); }
inline ResourceId texture_file(const ResourceId& id) { return id.file("textures/", ".png"); }

}  // namespace ingot
