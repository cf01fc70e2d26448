// Draws batches through `GameRenderer`, under a pack that the test writes.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "passes/core/game_renderer.hpp"
#include "reference/backends.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {

inline constexpr int test_width = 38;
inline constexpr int test_height = 25;
/// Looks along -z, with +x to the right.
inline constexpr CameraView facing_north{.yaw_degrees = 180, .fov_degrees = 90};

using Bytes = std::array<int, 4>;
Bytes bytes_at(const Texture& image, int x = test_width / 2, int y = test_height / 2);

/// From texels in row order.
std::shared_ptr<const Texture> texture_of(int width, int height, const std::vector<Bytes>& texels);
std::shared_ptr<const Texture> plain_texture(const Bytes& texel, int width = 1, int height = 1);

/// Keeps the attributes that the format has.
std::shared_ptr<const Mesh> mesh_in(VertexFormat format, const std::vector<EntityVertex>& vertices);

/// A square that faces `facing_north` and fills the middle of its view, with v down.
std::vector<EntityVertex> square_at(float distance, const VertexColor& color = opaque_white);

std::vector<std::string> pass_names_of(const Frame& frame);

class CoreTest : public testing::Test {
 public:
  /// Main. Fails the test unless native stages and GLSL give the same bits in every target, on both
  /// the fast and the reference back end.
  static Texture render_every_way(const Frame& frame);

 protected:
  /// Adds a file under assets/minecraft to a pack above the base.
  void write(const std::string& path, std::string_view text);
  /// An effect of one pass, which runs `body` and writes main. It can read `DepthSampler`.
  void write_effect(const std::string& name, std::string_view body);

  /// A `square_at` in the pipeline's format, with a white texture. A cloud is the side of a cell.
  [[nodiscard]] Batch square(CorePipeline pipeline, float distance,
                             const VertexColor& color = opaque_white) const;

  /// Reads the pack afresh.
  Frame build(FrameContent content);
  /// One target of the frame, from the CPU's default path.
  Texture render(const FrameContent& content, std::string_view target = "main");

  GameVersion game = parse_game_version("1.21.6");
  CameraView facing = facing_north;
  GameState state{.width = test_width, .height = test_height};

 private:
  TemporaryFolder pack_;
};

/// Once for each of three games with uniform blocks.
class EveryGame : public CoreTest, public testing::WithParamInterface<const char*> {
 protected:
  EveryGame() { game = parse_game_version(GetParam()); }
};

/// Once for each set of core shaders.
class EveryCoreSet : public EveryGame {};
class SlowEveryCoreSet : public EveryGame {};

}  // namespace ingot
