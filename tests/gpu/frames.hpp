// Small frames in few words, and a fixture that has a GPU back end or skips.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "reference/backends.hpp"

namespace ingot {

using Floats = std::vector<float>;
using Words = std::vector<std::uint32_t>;

/// On the software device, so that a test means the same on a machine with a GPU, unless
/// INGOT_TEST_DEVICE names another. Whatever Vulkan's validation layer reports fails the test.
std::unique_ptr<Backend> make_test_backend(BackendKind kind);

class WithGpu : public testing::TestWithParam<BackendKind> {
 protected:
  void SetUp() override;

  /// What a draw leaves in a float target of one pixel. The mesh defaults to `screen()`.
  Floats pixel(Draw draw);

  std::unique_ptr<Backend> gpu;
};

/// Runs a suite's tests on each GPU back end.
#define INGOT_ON_BOTH_APIS(suite)                                       \
  INSTANTIATE_TEST_SUITE_P(                                             \
      On, suite, testing::Values(BackendKind::Gl, BackendKind::Vulkan), \
      [](const auto& test) { return test.param == BackendKind::Gl ? "Gl" : "Vulkan"; })

Target float_target(int width, int height = 1);
std::shared_ptr<const Texture> row_of(const Words& words, Format format = Format::R32f);

/// The attributes `Position` and `Value`.
struct Vertex {
  Vec4<float> position;
  Vec4<float> value;
};

std::shared_ptr<const Mesh> triangles(const std::vector<Vertex>& vertices);

/// Covers the viewport at clip depth `z`. Value.xy runs from 0 to 1 across it.
std::shared_ptr<const Mesh> screen(float z = 0);

/// GLSL 4.00, given without the #version line. The default vertex stage passes `Value` on as
/// `value`.
std::shared_ptr<const Shaders> glsl(const std::string& fragment, const std::string& vertex = "");

/// Writes `expression`, which may use `value` and `declarations`.
std::shared_ptr<const Shaders> color_of(const std::string& expression,
                                        const std::string& declarations = "");

/// One pass into one colour target, which is named "out".
Frame frame_of(Target target, std::vector<Draw> draws);

/// Gives the last pass of the frame a depth target named "depth".
Frame with_depth(Frame frame, Format format, float clear_value = 1);

Texture render(Backend& backend, const Frame& frame, const std::string& target = "out");

std::shared_ptr<const Texture> share(Texture texture);
std::vector<std::uint32_t> float_words(std::initializer_list<float> values);

/// Every channel of every texel, in row order.
std::vector<float> channels_of(const Texture& texture);

}  // namespace ingot
