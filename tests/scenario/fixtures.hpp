// Pictures and a pack whose every byte can be worked out by hand.
#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "raster/texture/texture.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {

constexpr std::uint32_t rgba(std::uint32_t r, std::uint32_t g, std::uint32_t b, std::uint32_t a) {
  return r | (g << 8) | (b << 16) | (a << 24);
}

inline std::uint32_t word_at(const Texture& texture, int x, int y) {
  return texture.words().row(y)[x];
}

/// Texel (x, y) is (x, y, a scramble of both, 255), each modulo 256.
inline Texture pattern(int width, int height) {
  std::vector<std::uint32_t> words;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      words.push_back(rgba(x % 256, y % 256, ((x * 37) ^ (y * 101)) % 256, 255));
    }
  }
  return Texture::from_words(Format::Rgba8, width, height, words);
}

inline std::set<std::string> names_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    names.insert(entry.path().filename().string());
  }
  return names;
}

/// Its effect "test:count" leaves the number of frames run so far in the red of "count" and of
/// main, and the game's tick, modulo 256, in their green. It also fills the target "unused" with
/// blue. `statement` runs last in the counting shader, on line 9, with that number in `count`.
inline std::filesystem::path write_counter_pack(TemporaryFolder& folder,
                                                const std::filesystem::path& name,
                                                const std::string& statement = "") {
  const std::filesystem::path assets = name / "assets/test";
  folder.write(name / "pack.mcmeta",
               R"({"pack": {"description": "", "min_format": 69, "max_format": 69}})");
  folder.write(assets / "shaders/post/count.fsh", R"(#version 330
#moj_import <minecraft:globals.glsl>
uniform sampler2D InSampler;
out vec4 fragColor;
void main() {
  int count = int(texelFetch(InSampler, ivec2(0), 0).r * 255.0) + 1;
  int tick = int(GameTime * 24000.0 + 0.01) % 256;
  fragColor = vec4(count, tick, 0, 255) / 255.0;
)" + statement + "\n}\n");
  folder.write(assets / "shaders/post/spread.fsh", R"(#version 330
uniform sampler2D InSampler;
out vec4 fragColor;
void main() { fragColor = texelFetch(InSampler, ivec2(0), 0); }
)");
  folder.write(assets / "shaders/post/blue.fsh", R"(#version 330
out vec4 fragColor;
void main() { fragColor = vec4(0, 0, 1, 1); }
)");
  folder.write(assets / "post_effect/count.json", R"({
  "targets": {"count": {"persistent": true, "width": 2, "height": 1}, "next": {}, "unused": {}},
  "passes": [
    {"vertex_shader": "core/screenquad", "fragment_shader": "test:post/count",
     "inputs": [{"sampler_name": "In", "target": "count"}], "output": "next"},
    {"vertex_shader": "core/screenquad", "fragment_shader": "test:post/spread",
     "inputs": [{"sampler_name": "In", "target": "next"}], "output": "count"},
    {"vertex_shader": "core/screenquad", "fragment_shader": "test:post/blue", "output": "unused"},
    {"vertex_shader": "core/screenquad", "fragment_shader": "test:post/spread",
     "inputs": [{"sampler_name": "In", "target": "next"}], "output": "main"}
  ]
})");
  return folder / name;
}

/// A `statement` that never ends from the third frame on.
inline constexpr const char* hang_in_third_frame = "while (count >= 3) fragColor.b += 1.0;";

}  // namespace ingot
