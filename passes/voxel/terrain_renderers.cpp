#include <array>
#include <span>
#include <utility>

#include "passes/voxel/cloud_noise.hpp"
#include "passes/voxel/render_context.hpp"
#include "passes/voxel/renderers.hpp"
#include "passes/voxel/shaders/shaders.hpp"
#include "passes/voxel/world/atlases.hpp"
#include "passes/voxel/world/terrain.hpp"
#include "raster/program/uniform_block.hpp"

namespace ingot::voxel {
namespace {

constexpr double terrain_order = 0.37;

/// How a chunk pass is drawn in one stage. The rest of its state is the stage's.
struct ChunkStyle {
  ChunkPass pass = ChunkPass::Opaque;
  SharedShaders TerrainShaders::* shaders = nullptr;
  Cull cull = Cull::None;
  bool blends_over = false;
  /// A fragment with less alpha is discarded.
  float alpha_cut = 0;
};

constexpr ChunkStyle liquid_depth_style{ChunkPass::Liquid, &TerrainShaders::depth, Cull::Back};

/// Solid blocks have no holes, so their shadows need no texture.
constexpr std::array<ChunkStyle, 4> shadow_styles{{
    {ChunkPass::Opaque, &TerrainShaders::depth},
    {ChunkPass::TopSoil, &TerrainShaders::depth},
    {ChunkPass::BlendNoCull, &TerrainShaders::cutout_depth, Cull::None, false, 0.02F},
    {ChunkPass::OpaqueNoCull, &TerrainShaders::cutout_depth, Cull::None, false, 0.02F},
}};

constexpr std::array<ChunkStyle, 4> opaque_styles{{
    {ChunkPass::Opaque, &TerrainShaders::chunk, Cull::Back, true, 0.001F},
    {ChunkPass::TopSoil, &TerrainShaders::top_soil, Cull::Back, true, 0.01F},
    {ChunkPass::BlendNoCull, &TerrainShaders::chunk, Cull::None, true, 0.25F},
    {ChunkPass::OpaqueNoCull, &TerrainShaders::chunk, Cull::None, false, 0.42F},
}};

constexpr std::array<ChunkStyle, 3> oit_styles{{
    {ChunkPass::Liquid, &TerrainShaders::liquid, Cull::None, false, 0.005F},
    {ChunkPass::Transparent, &TerrainShaders::transparent, Cull::None, false, 0.005F},
    {ChunkPass::Meta, &TerrainShaders::transparent, Cull::None, false, 0.005F},
}};

Culling culling_for(const RenderContext& context) {
  Culling culling{.position = context.view().position,
                  .to_clip = context.to_clip(),
                  .distance = context.scene().block.view_distance};
  if (context.stage() == Stage::ShadowFar) {
    culling.viewer = Viewer::ShadowFar;
    culling.distance = context.scene().shadow_far.caster_distance;
  } else if (context.stage() == Stage::ShadowNear) {
    culling.viewer = Viewer::ShadowNear;
    culling.distance = context.scene().shadow_near.caster_distance;
  }
  if (!context.settings().frustum_culling) culling.to_clip.reset();
  return culling;
}

/// All but the atlas.
std::vector<Input> chunk_inputs(const RenderContext& context, ChunkPass pass) {
  if (context.stage() < Stage::Opaque) return {};
  const Targets& targets = context.targets();
  std::vector<Input> inputs{{"ColorMaps", color_maps(), bilinear},
                            {"ShadowFar", targets.shadow_far, shadow_sampling},
                            {"ShadowNear", targets.shadow_near, shadow_sampling}};
  if (pass != ChunkPass::Liquid) {
    inputs.push_back({"LiquidDepth", targets.liquid_depth});
    return inputs;
  }
  inputs.insert(
      inputs.end(),
      {cloud_noise(), {"SceneColor", targets.scene}, {"SceneDepth", targets.scene_depth}});
  return inputs;
}

void draw_chunk_pass(RenderContext& context, const Terrain& terrain, const ChunkStyle& style) {
  Draw shared{.shaders = terrain_shaders().*style.shaders,
              .inputs = chunk_inputs(context, style.pass),
              .state = context.state()};
  shared.state.cull = style.cull;
  if (style.blends_over) shared.state.colors[0].blend = blend_over;
  const float near_detail = near_detail_distance(context.scene().block.view_distance);

  ChunkDraws visible = terrain.draws(style.pass, culling_for(context));
  std::vector<Draw> draws;
  for (PoolDraw& pool : visible.draws) {
    Draw& draw = draws.emplace_back(shared);
    draw.mesh = std::move(pool.mesh);
    draw.ranges = std::move(pool.ranges);
    draw.inputs.push_back({"Atlas", block_atlas(pool.atlas), {.mip_filter = MipFilter::Linear}});
    draw.uniforms["Pool"] = block_words(PoolBlock{pool.origin, style.alpha_cut, near_detail});
  }

  const PassPart part{std::string(name_of(style.pass)),
                      ChunkCounts{visible.chunks_drawn, visible.chunks_culled}};
  if (context.stage() == Stage::Before) {
    context.draw(DrawPass{.depth = context.targets().liquid_depth, .draws = std::move(draws)},
                 part);
  } else {
    context.draw(std::move(draws), part);
  }
}

}  // namespace

void add_terrain_renderers(Pipeline& pipeline, const std::shared_ptr<Terrain>& terrain) {
  const auto drawing = [&](std::span<const ChunkStyle> styles) {
    return [terrain, styles](RenderContext& context) {
      for (const ChunkStyle& style : styles) {
        if (style.pass == ChunkPass::Meta && !context.settings().meta_blocks) continue;
        draw_chunk_pass(context, *terrain, style);
      }
    };
  };
  pipeline.add({"upload chunks", Stage::Before, 0.99,
                [terrain](RenderContext& /*context*/) { terrain->upload(); }});
  pipeline.add({"liquid depth", Stage::Before, 0.995, drawing({&liquid_depth_style, 1})});
  pipeline.add({"terrain", Stage::ShadowFar, terrain_order, drawing(shadow_styles)});
  pipeline.add({"terrain", Stage::ShadowNear, terrain_order, drawing(shadow_styles)});
  pipeline.add({"terrain", Stage::Opaque, terrain_order, drawing(opaque_styles)});
  pipeline.add({"terrain", Stage::Oit, terrain_order, drawing(oit_styles)});
}

}  // namespace ingot::voxel
