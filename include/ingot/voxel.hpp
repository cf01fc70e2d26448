// The voxel renderer, in namespace `ingot::voxel`.
//
//   Pipeline, Settings, View                     makes each frame
//   Renderer, Stage, RenderContext, SceneBlock   adds draws of your own to it
//   Terrain, add_standard_renderers              the sky and the land
#pragma once

#include "passes/voxel/pipeline.hpp"
#include "passes/voxel/render_context.hpp"
#include "passes/voxel/renderers.hpp"
#include "passes/voxel/world/terrain.hpp"
