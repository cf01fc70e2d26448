// The twins of data/voxel/shaders/terrain.
#include "passes/voxel/shaders/chunk_lighting.hpp"
#include "passes/voxel/shaders/liquid.hpp"
#include "passes/voxel/shaders/oit.hpp"
#include "passes/voxel/shaders/shaders.hpp"

namespace ingot::voxel {
namespace {

/// Depth alone, of faces that have no holes.
struct SolidDepthVertex : ChunkPlacement {
  using ChunkPlacement::ChunkPlacement;

  template <Lanes L>
  struct Attributes {
    Vec3<Float<L>> position;

    void visit(auto& field) { field("Position", position); }
  };

  template <Lanes L>
  using Varyings = NoFields<L>;

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    vertex.position = scene.to_clip * vec4(world_position(in.position) - scene.camera, 1.0F);
    return {};
  }
};

struct SolidDepthFragment {
  template <Lanes L>
  void operator()(const NoFields<L>& /*in*/, Fragment<L>& /*out*/) const {}
};

/// Depth alone, of foliage.
struct CutoutDepthVertex : ChunkPlacement {
  using ChunkPlacement::ChunkPlacement;

  template <Lanes L>
  struct Attributes : PlacedAttributes<L> {
    Vec2<Float<L>> uv;

    void visit(auto& field) {
      PlacedAttributes<L>::visit(field);
      field("Uv", uv);
    }
  };

  template <Lanes L>
  struct Varyings {
    Vec2<Float<L>> uv;

    void visit(auto& field) { field(uv); }
  };

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    vertex.position = scene.to_clip * vec4(swayed_position(in), 1.0F);
    return {in.uv * atlas_texel};
  }
};

struct CutoutDepthFragment {
  static constexpr bool discards = true;
  BoundSampler atlas;
  float alpha_cut;

  explicit CutoutDepthFragment(const Resources& resources)
      : atlas(bind_sampler(resources, "Atlas")),
        alpha_cut(read_block<PoolBlock>(resources, "Pool").alpha_cut) {}

  template <Lanes L>
  void operator()(const CutoutDepthVertex::Varyings<L>& in, Fragment<L>& out) const {
    out.discard_if(texture(atlas, in.uv).w < alpha_cut);
  }
};

struct FaceVertex : ChunkLighting {
  using ChunkLighting::ChunkLighting;

  template <Lanes L>
  using Attributes = LitAttributes<L>;

  template <Lanes L>
  struct Varyings : LitVaryings<L> {
    Vec2<Float<L>> uv;

    void visit(auto& field) {
      LitVaryings<L>::visit(field);
      field(uv);
    }
  };

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    Varyings<L> out;
    const Vec3<Float<L>> position = swayed_position(in);
    vertex.position = project(in, position);
    const Float<L> clarity = apply_fog(position, out);
    light_vertex(in, position, climate_tint(in) * murk(position, vertex.position) * clarity, out);
    out.uv = in.uv * atlas_texel;
    return out;
  }
};

struct FaceFragment : ChunkShading {
  using ChunkShading::ChunkShading;
  static constexpr int color_outputs = 2;

  template <Lanes L>
  void operator()(const FaceVertex::Varyings<L>& in, Fragment<L>& out) const {
    const Vec4<Float<L>> texel = texture(atlas, in.uv);
    const Float<L> alpha = texel.w * in.opacity;
    if (!cut(alpha, out)) return;
    out.color = vec4(shade(in, texel.xyz()), alpha);
    out.further_colors[0] = {in.glow, 0.0F, 0.0F, 1.0F};
  }
};

struct TransparentFragment : ChunkShading {
  using ChunkShading::ChunkShading;
  static constexpr int color_outputs = 3;

  template <Lanes L>
  void operator()(const FaceVertex::Varyings<L>& in, Fragment<L>& out,
                  const BuiltIns<L>& built_ins) const {
    const Vec4<Float<L>> texel = texture(atlas, in.uv);
    const Float<L> alpha = texel.w * in.opacity;
    if (!cut(alpha, out)) return;
    write_layer(out, vec4(shade(in, texel.xyz()) * alpha, alpha),
                oit_weight(1.0F / built_ins.frag_coord.w), in.glow);
  }
};

struct TopSoilVertex : ChunkLighting {
  using ChunkLighting::ChunkLighting;

  template <Lanes L>
  using Attributes = TwoUvAttributes<L>;

  template <Lanes L>
  struct Varyings : FaceVertex::Varyings<L> {
    Vec2<Float<L>> grass_uv;
    Vec3<Float<L>> tint;

    void visit(auto& field) {
      FaceVertex::Varyings<L>::visit(field);
      field(grass_uv);
      field(tint);
    }
  };

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    Varyings<L> out;
    const Vec3<Float<L>> position = world_position(in.position) - scene.camera;
    vertex.position = project(in, position);
    const Float<L> clarity = apply_fog(position, out);
    light_vertex(in, position, murk(position, vertex.position) * clarity, out);
    out.uv = in.uv * atlas_texel;
    out.grass_uv = in.uv2 * atlas_texel;
    out.tint = climate_tint(in);
    return out;
  }
};

/// Tinted grass over untinted soil.
struct TopSoilFragment : ChunkShading {
  using ChunkShading::ChunkShading;
  static constexpr int color_outputs = 2;

  template <Lanes L>
  void operator()(const TopSoilVertex::Varyings<L>& in, Fragment<L>& out) const {
    if (!cut(in.opacity, out)) return;
    const Vec4<Float<L>> soil = texture(atlas, in.uv);
    const Vec4<Float<L>> grass = texture(atlas, in.grass_uv);
    out.color = vec4(shade(in, mix(soil.xyz(), grass.xyz() * in.tint, grass.w)), in.opacity);
    out.further_colors[0] = {in.glow, 0.0F, 0.0F, 1.0F};
  }
};

}  // namespace

const TerrainShaders& terrain_shaders() {
  static const TerrainShaders shaders{
      .depth = with_twins(make_native_program<SolidDepthVertex, SolidDepthFragment>(),
                          "terrain/depth", "terrain/depth"),
      .cutout_depth = with_twins(make_native_program<CutoutDepthVertex, CutoutDepthFragment>(),
                                 "terrain/cutout_depth", "terrain/cutout_depth"),
      .chunk = with_twins(make_native_program<FaceVertex, FaceFragment>(), "terrain/chunk",
                          "terrain/chunk"),
      .top_soil = with_twins(make_native_program<TopSoilVertex, TopSoilFragment>(),
                             "terrain/top_soil", "terrain/top_soil"),
      .transparent = with_twins(make_native_program<FaceVertex, TransparentFragment>(),
                                "terrain/chunk", "terrain/transparent"),
      .liquid = with_twins(make_native_program<LiquidVertex, LiquidFragment>(), "terrain/liquid",
                           "terrain/liquid")};
  return shaders;
}

}  // namespace ingot::voxel
