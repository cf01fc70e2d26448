// The twins of data/voxel/shaders/sky and overlay.
#include "passes/voxel/shaders/atmosphere.hpp"
#include "passes/voxel/shaders/oit.hpp"
#include "passes/voxel/shaders/shaders.hpp"

namespace ingot::voxel {
namespace {

/// One triangle over the screen, at the far plane, with the direction of each pixel.
struct RayVertex {
  template <Lanes L>
  using Attributes = NoFields<L>;

  template <Lanes L>
  struct Varyings {
    Vec3<Float<L>> ray;

    void visit(auto& field) { field(ray); }
  };

  SceneBlock scene;

  explicit RayVertex(const Resources& resources) : scene(read_scene(resources)) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& /*in*/, Vertex<L>& vertex) const {
    const Float<L> x = select(vertex.id == 1, 3.0F, -1.0F);
    const Float<L> y = select(vertex.id == 2, 3.0F, -1.0F);
    vertex.position = {x, y, 1.0F, 1.0F};
    return {scene.view_forward + scene.view_right * x + scene.view_up * y};
  }
};

struct SkyFragment {
  static constexpr int color_outputs = 2;
  SceneBlock scene;

  explicit SkyFragment(const Resources& resources) : scene(read_scene(resources)) {}

  template <Lanes L>
  void operator()(const RayVertex::Varyings<L>& in, Fragment<L>& out) const {
    const Vec3<Float<L>> direction = normalize(in.ray);
    out.color = vec4(sky_color(scene, direction), 1.0F);
    out.further_colors[0] = {0.0F, halo(scene, direction), 0.0F, 1.0F};
  }
};

struct CloudsFragment {
  static constexpr bool discards = true;
  static constexpr int color_outputs = 3;
  CloudLayer clouds;
  Vec2<float> toward_light;

  explicit CloudsFragment(const Resources& resources) : clouds(resources) {
    const Vec3<float> light = read_scene(resources).light_direction;
    toward_light = Vec2<float>{light.x, light.z} * 0.012F;
  }

  template <Lanes L>
  void operator()(const RayVertex::Varyings<L>& in, Fragment<L>& out) const {
    const Vec3<Float<L>> direction = normalize(in.ray);
    const Vec2<Float<L>> uv = clouds.uv(direction);
    const Float<L> broad = clouds.density(uv);
    const Float<L> density = broad - clouds.noise(uv * 5.3F) * 0.2F;
    const Float<L> alpha = CloudLayer::opacity(direction, density);
    out.discard_if(alpha < 0.005F);
    if (!any_lane(!out.discarded())) return;
    // Lit where it is thin, and where it thins toward the light.
    const Float<L> slope = broad - clouds.density(uv + toward_light);
    const Vec3<Float<L>> color = clouds.color(direction, slope * 4.0F - density * 3.0F + 0.95F);
    write_layer<L>(out, vec4(color * alpha, alpha), 0.01F, 0.0F);
  }
};

/// The sun, the moon and the stars: squares on the celestial sphere.
struct DiscVertex {
  template <Lanes L>
  struct Attributes {
    Vec3<Float<L>> position;
    Vec2<Float<L>> corner;
    Vec4<Float<L>> color;

    void visit(auto& field) {
      field("Position", position);
      field("UV0", corner);
      field("Color", color);
    }
  };

  template <Lanes L>
  struct Varyings {
    Vec2<Float<L>> corner;
    Vec4<Float<L>> light;

    void visit(auto& field) {
      field(corner);
      field(light);
    }
  };

  Mat4<float> to_clip;
  DiscsBlock discs;

  explicit DiscVertex(const Resources& resources)
      : to_clip(read_scene(resources).to_clip), discs(read_block<DiscsBlock>(resources, "Discs")) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    const Vec4<Float<L>> direction = discs.to_world * vec4(in.position, 0.0F);
    vertex.position = to_clip * direction;
    // Just inside the far plane, so that rounding clips nothing.
    vertex.position.z = vertex.position.w * 0.9999F;
    const Float<L> above_horizon = saturate(direction.y * 20.0F + 1.0F);
    return {in.corner, vec4(discs.color, discs.glow) * (in.color.w * above_horizon)};
  }
};

struct DiscFragment {
  static constexpr int color_outputs = 2;

  template <Lanes L>
  void operator()(const DiscVertex::Varyings<L>& in, Fragment<L>& out) const {
    const Float<L> radius = length(in.corner);
    const Float<L> corona = max(1.0F - radius, 0.0F);
    const Float<L> disc = saturate((0.3F - radius) * 30.0F);
    out.color = vec4(in.light.xyz() * (disc + corona * corona * 0.3F), 0.0F);
    out.further_colors[0] = {in.light.w * disc, in.light.w * corona, 0.0F, 0.0F};
  }
};

struct FlatVertex {
  template <Lanes L>
  struct Attributes {
    Vec3<Float<L>> position;
    Vec4<Float<L>> color;

    void visit(auto& field) {
      field("Position", position);
      field("Color", color);
    }
  };

  template <Lanes L>
  struct Varyings {
    Vec4<Float<L>> color;

    void visit(auto& field) { field(color, Interpolation::Flat); }
  };

  Mat4<float> to_clip;

  explicit FlatVertex(const Resources& resources) : to_clip(read_scene(resources).to_clip) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    vertex.position = to_clip * vec4(in.position, 1.0F);
    return {in.color};
  }
};

struct FlatFragment {
  template <Lanes L>
  void operator()(const FlatVertex::Varyings<L>& in, Fragment<L>& out) const {
    out.color = in.color;
  }
};

}  // namespace

const SkyShaders& sky_shaders() {
  static const SkyShaders shaders{
      .sky = with_twins(make_native_program<RayVertex, SkyFragment>(), "sky/ray", "sky/sky"),
      .clouds =
          with_twins(make_native_program<RayVertex, CloudsFragment>(), "sky/ray", "sky/clouds"),
      .disc = with_twins(make_native_program<DiscVertex, DiscFragment>(), "sky/disc", "sky/disc")};
  return shaders;
}

const SharedShaders& overlay_shaders() {
  static const SharedShaders shaders =
      with_twins(make_native_program<FlatVertex, FlatFragment>(), "overlay/flat", "overlay/flat");
  return shaders;
}

}  // namespace ingot::voxel
