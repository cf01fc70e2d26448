// Small native programs and meshes that show what the rasterizer hands to a shader.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "raster/pipeline/draw.hpp"

namespace ingot::test {

struct TestVertex {
  Vec4<float> position;
  Vec4<float> value;
};

/// Three vertices to a triangle, unless indices are given.
Mesh make_mesh(const std::vector<TestVertex>& vertices, std::vector<std::uint32_t> indices = {});

/// What a program writes to its first target.
enum class Shown : std::uint8_t {
  Smooth,
  NoPerspective,
  Flat,
  FragCoord,
  /// dFdx and dFdy of the smooth x, gl_FrontFacing, gl_PrimitiveID.
  Derived,
  /// The smooth value, discarded where its x is below 0.5.
  CutOut,
  /// The smooth value, with its y as depth and the noperspective one as a second colour.
  DepthAndSecondColor,
};
inline constexpr int shown_count = 7;

const NativeProgram& program_showing(Shown shown);

enum class Rasterizer : std::uint8_t { Fast, Oracle };

struct TestDraw {
  Mesh mesh;
  Shown shown = Shown::Smooth;
  DrawState state;
  std::vector<IndexRange> ranges;
};

DrawCounters draw_with(Rasterizer rasterizer, const Framebuffer& framebuffer,
                       const std::vector<TestDraw>& draws);

/// Names the first texel whose bits differ.
testing::AssertionResult same_bits(const Texture& expected, const Texture& actual);

}  // namespace ingot::test
