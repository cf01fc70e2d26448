// Runs an effect in every way that the CPU can, and judges its passes against double precision.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <valarray>
#include <vector>

#include "passes/frame.hpp"
#include "passes/pack/assets.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {

/// Wide enough for whole vectors of pixels, with part of a vector and half a quad left over.
inline constexpr int screen_width = 74;
inline constexpr int screen_height = 41;

/// What the game's targets hold before the effect, by names such as "main" and "main:depth".
using Scene = std::map<std::string, Texture>;

/// Red, green, blue and alpha, from 0 to 1.
using Color = std::valarray<double>;
using Picture = std::function<Color(int x, int y)>;

/// Clamped to the edge.
Color color_at(const Texture& image, int x, int y);

Texture paint(Format format, const Picture& picture);

/// Whether each byte is the nearest to the picture's value, or `slack_steps` further off. Pixels
/// for which the picture gives no components are skipped, and must be few.
testing::AssertionResult shows(const Texture& image, const Picture& picture,
                               double slack_steps = 0.001);

/// The parameter is a game version.
class EffectTest : public testing::TestWithParam<std::string> {
 protected:
  static bool draws_quads();
  /// The id of the vertex shader that stands for `quad_shader` in this version.
  static std::string vertex_id(std::string_view quad_shader);

  /// Adds a file under assets/minecraft to a pack above the base.
  void write(const std::string& path, std::string_view text);
  /// Makes "custom" an effect of one pass into "swap". `rest` is further members of that pass.
  void write_effect(std::string_view vertex, std::string_view fragment, std::string_view rest);

  [[nodiscard]] Assets open_assets();
  [[nodiscard]] Frame build(std::string_view effect, const Scene& scene);

  /// What each pass drew. Fails the test unless native stages and GLSL give the same bytes, on both
  /// the fast and the reference back end.
  std::vector<Texture> run(std::string_view effect, const Scene& scene);
  /// The same for GLSL that has no native twin.
  std::vector<Texture> run_glsl(std::string_view effect, const Scene& scene);

 private:
  TemporaryFolder pack_;
};

}  // namespace ingot
