// The voxel renderer's programs. Each has native stages and their GLSL twins in data/voxel/shaders,
// and is made once.
#pragma once

#include <memory>
#include <string_view>

#include "passes/frame.hpp"

namespace ingot::voxel {

using SharedShaders = std::shared_ptr<const Shaders>;

struct SkyShaders {
  SharedShaders sky;
  SharedShaders clouds;
  SharedShaders disc;
};

struct TerrainShaders {
  SharedShaders depth;
  SharedShaders cutout_depth;
  SharedShaders chunk;
  SharedShaders top_soil;
  SharedShaders transparent;
  SharedShaders liquid;
};

struct PostShaders {
  SharedShaders compose;
  SharedShaders extract;
  SharedShaders blur;
  SharedShaders rays;
  SharedShaders view_depth;
  SharedShaders ssao;
  SharedShaders ssao_blur;
  SharedShaders luma;
  SharedShaders effects;
  SharedShaders final;
};

const SkyShaders& sky_shaders();
const TerrainShaders& terrain_shaders();
const PostShaders& post_shaders();
const SharedShaders& overlay_shaders();

/// Adds the twins, which are named as "sky/ray" is, without their extensions.
SharedShaders with_twins(NativeProgram native, std::string_view vertex, std::string_view fragment);

}  // namespace ingot::voxel
