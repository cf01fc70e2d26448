// Each core pipeline, against a model in double precision and against its other forms.
#include <algorithm>
#include <cmath>
#include <random>
#include <valarray>

#include "passes/core/clouds.hpp"
#include "passes/core/lightmap.hpp"
#include "passes/pack/file.hpp"
#include "tests/core/core_fixture.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

using Rgba = std::valarray<double>;

Rgba rgba_of(const Bytes& bytes) {
  return Rgba{1.0 * bytes[0], 1.0 * bytes[1], 1.0 * bytes[2], 1.0 * bytes[3]} / 255.0;
}

/// What the game's shader and state do, written out apart from the pipeline table.
struct Behaviour {
  CorePipeline pipeline;
  /// 't' textured, 'l' lightmap and fog, 's' shaded by its normal, 'o' overlay, 'b' blended and
  /// 'a' added. With 'x' the cutout is on the texel's alpha alone.
  std::string_view traits;
  double cutout = 0;

  [[nodiscard]] bool has(char trait) const { return traits.find(trait) != std::string_view::npos; }
};

std::vector<Behaviour> behaviours_of(int format) {
  using enum CorePipeline;
  const char* item = format >= 84 ? "tlsxb" : "tlsb";
  const double water_cutout = format >= 75 ? 0.01 : 0;
  return {{Celestial, "ta"},
          {TerrainSolid, "tl"},
          {TerrainCutoutMipped, "tl", 0.5},
          {TerrainCutout, "tl", format >= 75 ? 0.5 : 0.1},
          {TerrainTranslucent, "tlb", format >= 88 ? 0.1 : water_cutout},
          {EntitySolid, "tlso"},
          {EntityCutout, "tlsox", 0.1},
          {EntityCutoutNoCull, "tlsox", 0.1},
          {EntityTranslucent, "tlsoxb", 0.1},
          {Item, format >= 88 ? "tlsoxb" : item, 0.1},
          {ItemCutout, format == 84 ? "tlsx" : "tlsox", 0.1},
          {TextBackground, "lb", 0.1},
          {TextBackgroundSeeThrough, "b", 0.1},
          {Text, "tlb", 0.1},
          {TextPolygonOffset, "tlb", 0.1},
          {TextSeeThrough, "tb", 0.1},
          {OpaqueParticle, "tl", 0.1},
          {TranslucentParticle, "tlb", 0.1},
          {Weather, "tlb", 0.1}};
}

constexpr VertexColor tint{250, 180, 90, 204};
constexpr Bytes backdrop{40, 200, 120, 255};
/// At this distance the square's corners are 4/5 of the way into the fog at the world's edge.
constexpr double far_away = 168.25;

class StageModel {
 public:
  StageModel(const Behaviour& behaviour, const GameVersion& game)
      : behaviour_(behaviour), format_(game.pack_format) {
    const Texture lightmap = noon_lightmap(game);
    const auto texel = [&](int x, int y) { return rgba_of(bytes_at(lightmap, x, y)); };
    is_terrain_ = CorePipelines(game)[behaviour.pipeline].format == VertexFormat::Terrain;
    light_ = texel(4, 9);
    // UV2 / 256 is the corner between four texels.
    if (is_terrain_ && format_ < 75)
      light_ = (light_ + texel(3, 9) + texel(4, 8) + texel(3, 8)) / 4.0;
  }

  [[nodiscard]] Rgba over_backdrop(const Bytes& texel) const {
    Rgba behind = rgba_of(backdrop);
    Rgba color = behaviour_.has('t') ? rgba_of(texel) : Rgba(1, 4);
    if (behaviour_.has('x') && color[3] < behaviour_.cutout) return behind;
    if ((format_ >= 46 && format_ < 69) || behaviour_.pipeline != CorePipeline::Celestial) {
      color *= rgba_of({tint[0], tint[1], tint[2], tint[3]});
    }
    if (!behaviour_.has('x') && color[3] < behaviour_.cutout) return behind;
    if (format_ < 75 || !is_terrain_) color *= Rgba{0.5, 1, 0.75, 1};
    if (behaviour_.has('l')) color = lit(color);

    if (behaviour_.cutout == 0.5) color[3] = 1;
    const double alpha = color[3];
    if (behaviour_.has('a')) {
      return alpha == 0 ? behind : with_alpha(color * alpha + behind, alpha);
    }
    return behaviour_.has('b') ? with_alpha(color * alpha + behind * (1 - alpha), 1) : color;
  }

 private:
  static Rgba with_alpha(Rgba color, double alpha) {
    color[3] = alpha;
    return color;
  }

  [[nodiscard]] Rgba lit(Rgba color) const {
    const double alpha = color[3];
    // The normal is +z, which faces only the second light, (-0.2, 1, 0.7).
    if (behaviour_.has('s')) color *= 0.4 + 0.6 * 0.7 / std::sqrt(1.53);
    const double unhurt = 178 / 255.0;
    if (behaviour_.has('o')) color = color * unhurt + Rgba{1 - unhurt, 0, 0, 0};
    color *= light_;
    // Up to 1.17 the fog is a sphere that starts at 3/4 of the render distance.
    double fog = format_ <= 7 ? 1 : (far_away * std::sqrt(1.25) - 172.8) / (192 - 172.8);
    if (format_ < 63) fog = fog * fog * (3 - 2 * fog);
    return with_alpha(color * (1 - fog) + rgba_of({192, 216, 255, 255}) * fog, alpha);
  }

  Behaviour behaviour_;
  int format_;
  bool is_terrain_ = false;
  Rgba light_;
};

TEST_P(EveryCoreSet, EachPipelineShadesAsTheGameDoes) {
  const std::vector<Bytes> texels{
      {255, 128, 30, 255}, {20, 250, 200, 100}, {200, 10, 240, 28}, {90, 90, 90, 0}};
  std::vector<EntityVertex> vertices = square_at(far_away, tint);
  for (EntityVertex& vertex : vertices) {
    vertex.overlay = {0, 3};
    vertex.light = light_coordinates(4, 9);
    vertex.normal = pack_normal({0, 0, 1});
  }
  for (const Behaviour& behaviour : behaviours_of(game.pack_format)) {
    const CorePipelineInfo info = CorePipelines(game)[behaviour.pipeline];
    const Batch batch{.pipeline = info.pipeline,
                      .mesh = mesh_in(info.format, vertices),
                      .texture = behaviour.has('t') ? texture_of(2, 2, texels) : nullptr,
                      .color_modulator = {0.5F, 1, 0.75F, 1}};
    const Texture image = render(
        {.background = plain_texture(backdrop, test_width, test_height), .batches = {batch}});
    const StageModel model(behaviour, game);
    for (int i = 0; i < 4; ++i) {
      const Bytes seen = bytes_at(image, i % 2 == 0 ? 16 : 22, i < 2 ? 15 : 9);
      const Rgba expected = model.over_backdrop(texels[i]);
      for (int c = 0; c < 4; ++c) {
        ASSERT_NEAR(seen[c], std::min(expected[c], 1.0) * 255, 0.75)
            << info.name << ", texel " << i << ", channel " << c;
      }
    }
    EXPECT_EQ(bytes_at(image, 2, 2), backdrop) << info.name;
  }
}

TEST_P(EveryCoreSet, GuiIsInScaledPixelsFromTheTopLeftWithoutFog) {
  const int white = game.pack_format >= 84 ? 255 : 252;
  for (const auto pipeline :
       {CorePipeline::Gui, CorePipeline::GuiTextured, CorePipeline::GuiText}) {
    std::vector<EntityVertex> vertices = square_at(1, {255, 0, 255, 255});
    for (EntityVertex& v : vertices) v.position = {1 + 2 * v.uv.x, 2 + v.uv.y, 0};
    const Batch batch{pipeline, mesh_in(CorePipelines(game)[pipeline].format, vertices),
                      plain_texture({255, 255, 255, 255})};
    const Texture image = render({.batches = {batch}, .gui_scale = 3});
    const int level = pipeline == CorePipeline::GuiText ? white : 255;
    // Before 1.21.2 a picture has no Color.
    const int green = pipeline == CorePipeline::GuiTextured && game.pack_format < 42 ? 255 : 0;
    for (int y = 0; y < test_height; ++y) {
      for (int x = 0; x < test_width; ++x) {
        const int from_top = test_height - 1 - y;
        const bool is_inside = x >= 3 && x < 9 && from_top >= 6 && from_top < 9;
        ASSERT_EQ(bytes_at(image, x, y),
                  (is_inside ? Bytes{level, green, level, 255} : Bytes{192, 216, 255, 255}))
            << x << ", " << y;
      }
    }
  }
}

TEST_P(EveryGame, SkyFadesIntoFogTowardsTheHorizon) {
  const Texture image = render({.batches = {sky_batch({0, 0, 1})}});
  // The fan interpolates distance from 16 overhead to 512.25 at the rim, here due north.
  for (const int row : {14, 18, 24}) {
    const double out = 16 / ((row + 0.5) / test_height * 2 - 1);
    const double fog = (16 + (std::hypot(512, 16) - 16) * out / 512) / 192;
    EXPECT_NEAR(bytes_at(image, test_width / 2, row)[0], 192 * fog, 0.05 * 192 * fog) << row;
  }
  EXPECT_EQ(bytes_at(image, 5, 3), (Bytes{192, 216, 255, 255}));
}

TEST_P(EveryGame, BackOfAMobIsShadedByItsOwnSideFrom1219) {
  std::vector<EntityVertex> vertices = square_at(1);
  std::ranges::reverse(vertices);
  const auto red_of = [&](CorePipeline pipeline) {
    const Batch batch{pipeline, quad_mesh(vertices), plain_texture({200, 0, 0, 255})};
    return bytes_at(render({.batches = {batch}}))[0];
  };
  EXPECT_EQ(red_of(CorePipeline::EntityCutout), 192) << "culled";
  EXPECT_NEAR(red_of(CorePipeline::EntityCutoutNoCull), game.name == "1.21.6" ? 198 : 80, 1);
}

TEST(Lightmap, HasTheGamesValuesAtNoon) {
  const Texture old_map = noon_lightmap(parse_game_version("1.21.6"));
  EXPECT_EQ(bytes_at(old_map, 15, 15), (Bytes{252, 252, 252, 255}));
  // 0.03 brightens to 0.0724, and then leans to 0.0995.
  EXPECT_EQ(bytes_at(old_map, 0, 0), (Bytes{25, 25, 25, 255}));
  const Bytes torch = bytes_at(old_map, 8, 0);
  EXPECT_GT(torch[0], torch[1]);
  EXPECT_GT(torch[1], torch[2]);

  const Texture new_map = noon_lightmap(parse_game_version("26.3"));
  EXPECT_EQ(bytes_at(new_map, 0, 15), (Bytes{255, 255, 255, 255}));
  // Halfway from 10 to 255 * (1 - (245 / 255)^4).
  EXPECT_EQ(bytes_at(new_map, 0, 0), (Bytes{24, 24, 24, 255}));
}

/// Quads of every size, slant and side, through all the pipelines.
class RandomBatches {
 public:
  std::vector<Batch> make(const GameVersion& game) {
    std::vector<Bytes> texels(256);
    for (Bytes& texel : texels) texel = {below(256), below(256), below(256), below(4) * 85};
    const auto texture =
        std::make_shared<const Texture>(texture_of(16, 16, texels)->with_mipmaps());

    std::vector<CloudFace> faces(12);
    for (CloudFace& face : faces) face = {below(7) - 3, -below(9), below(6)};
    std::vector<Batch> batches{
        sky_batch(), cloud_batch({faces, {-5.5F, 3.25F, -20}, texture}, core_rules(game))};
    for (const CorePipelineInfo& info : CorePipelines(game)) {
      using enum CorePipeline;
      if (std::ranges::count(std::array{Sky, Clouds, Crumbling, Glint, Lines}, info.pipeline) > 0) {
        continue;
      }
      std::vector<EntityVertex> vertices;
      for (int quad = 0; quad < 3; ++quad) add_quad(info.stage == FrameStage::Gui, vertices);
      batches.push_back({info.pipeline, mesh_in(info.format, vertices), texture});
      batches.back().color_modulator = {between(0.5F, 1), between(0.5F, 1), 1, between(0.8F, 1)};
      if (info.format == VertexFormat::Terrain) batches.back().model_offset = {0.3F, -1.62F, -2};
    }
    return batches;
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }
  float between(float low, float high) { return low + (high - low) * below(4096) / 4096; }

  void add_quad(bool is_gui, std::vector<EntityVertex>& vertices) {
    const float distance = between(1, 14) * between(1, 14);
    const Vec3<float> middle{between(-1.2F, 1.2F), between(-0.8F, 0.8F), 0};
    std::vector<EntityVertex> quad = square_at(1);
    if (below(4) == 0) std::ranges::reverse(quad);
    for (EntityVertex& v : quad) {
      const Vec3<float> corner{v.position.x * 0.5F, v.position.y * 0.5F, between(-1.2F, -0.8F)};
      v.position = (middle + corner) * distance;
      if (is_gui)
        v.position = {19 + 12 * middle.x + 4 * v.uv.x, 12 + 12 * middle.y + 4 * v.uv.y, 0};
      for (std::uint8_t& channel : v.color) channel = below(256);
      v.uv = v.uv * between(0.1F, 2);
      v.overlay = {static_cast<std::int16_t>(below(16)), static_cast<std::int16_t>(below(16))};
      v.light = {static_cast<std::int16_t>(below(241)), static_cast<std::int16_t>(below(241))};
      v.normal = pack_normal({between(-1, 1), between(-1, 1), between(-1, 1)});
      vertices.push_back(v);
    }
  }

  std::mt19937 random_{7};
};

void expect_native_twins(const Frame& frame) {
  for (const Pass& pass : frame.passes) {
    const auto* draws = std::get_if<DrawPass>(&pass.work);
    for (const Draw& draw : draws ? draws->draws : std::vector<Draw>()) {
      const std::string& file = draw.shaders->glsl->fragment.files.front();
      EXPECT_TRUE(draw.shaders->native || file.find("/core/") == std::string::npos) << file;
    }
  }
  CoreTest::render_every_way(frame);

  // Eight bits would hide a difference in the last place, and depth would hide whole pipelines.
  Frame precise = frame;
  for (Target& target : precise.targets) {
    if (target.format == Format::Rgba8) target.format = Format::Rgba32f;
  }
  for (Pass& pass : precise.passes) {
    auto* draws = std::get_if<DrawPass>(&pass.work);
    if (draws == nullptr || !draws->depth) continue;
    for (Draw& draw : draws->draws) {
      draw.state.depth_compare = Compare::Always;
      draw.state.colors[0].blend =
          Blend{{BlendFactor::One, BlendFactor::One}, {BlendFactor::One, BlendFactor::One}};
    }
  }
  CoreTest::render_every_way(precise);
}

TEST_P(EveryGame, NativeStagesMatchTheirTwinsBitForBit) {
  expect_native_twins(build({.batches = RandomBatches().make(game), .fabulous = game.has_layers}));
}

TEST_P(SlowEveryCoreSet, NativeStagesMatchTheirTwinsBitForBit) {
  facing = {.yaw_degrees = 171, .pitch_degrees = 7, .fov_degrees = 90};
  expect_native_twins(build({.batches = RandomBatches().make(game)}));
}

/// How many pixels differ by more than that many steps in red, green or blue.
int count_outliers(const Texture& first, const Texture& second, int steps) {
  int outliers = 0;
  for (int y = 0; y < test_height; ++y) {
    for (int x = 0; x < test_width; ++x) {
      const Rgba error = std::abs(rgba_of(bytes_at(first, x, y)) - rgba_of(bytes_at(second, x, y)));
      if (std::max({error[0], error[1], error[2]}) * 255 > steps + 0.5) ++outliers;
    }
  }
  return outliers;
}

TEST_P(EveryGame, OpenGlDrawsTheSamePicture) {
  std::unique_ptr<Backend> gl;
  try {
    gl = make_backend({.kind = BackendKind::Gl});
  } catch (const BackendUnavailable& error) {
    GTEST_SKIP() << error.what();
  }
  const FrameContent content{.batches = RandomBatches().make(game), .fabulous = true};
  gl->run(build(content));
  // The driver chooses its own level of detail for the noisy texture.
  EXPECT_LT(count_outliers(gl->read("main"), render(content), 4), test_width * test_height / 25);
}

// Packs often replace one stage of a pair, so each of ours must also link with the game's other.
TEST_F(CoreTest, TheGamesOwnShadersDrawTheSamePicture) {
  const std::filesystem::path folder = corpus_path("Minecraft-src/assets/minecraft/shaders/core");
  INGOT_SKIP_WITHOUT_CORPUS(folder);
  const FrameContent content{.batches = RandomBatches().make(game)};
  const Texture ours = render(content);
  for (const std::string_view extension : {".vsh", ".fsh"}) {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      if (file.path().extension() != extension) continue;
      write("shaders/core/" + file.path().filename().string(), read_file(file.path()));
    }
    EXPECT_EQ(count_outliers(render(content), ours, 0), 0) << "with the game's " << extension;
  }
}

}  // namespace
}  // namespace ingot
