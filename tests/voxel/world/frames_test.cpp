// Whole frames of voxel scenarios: edits, culling, threads, profiles and bad input.
#include <gmock/gmock.h>

#include "passes/scenario/profile.hpp"
#include "tests/scenario/scenario_files.hpp"

namespace ingot::voxel {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class VoxelScenario : public ScenarioFiles {
 public:
  /// A small picture of a small world. Both additions start with a comma.
  static std::string small(const std::string& in_voxel, const std::string& in_settings = "",
                           const std::string& in_file = "") {
    return fmt::format(
        R"({{"size": [128, 72], "voxel": {{"size": 128,
             "camera": {{"position": [-14, 62, -20], "yaw": -30, "pitch": 25}},
             "settings": {{"shadow_map_side": 128, "meta_blocks": true {}}} {}}} {}}})",
        in_settings, in_voxel, in_file);
  }

  /// The words of every target, by name.
  using Images = std::map<std::string, std::vector<std::uint32_t>>;

  static Images images_of(const Frame& frame, Backend& backend) {
    backend.run(frame);
    Images images;
    for (const Target& target : frame.targets)
      images[target.name] = backend.read(target.name).to_words();
    return images;
  }

  static std::vector<std::string> differing(const Images& a, const Images& b) {
    std::vector<std::string> names;
    for (const auto& [name, words] : a) {
      if (words != b.at(name)) names.push_back(name);
    }
    return names;
  }

  const std::vector<std::string> none;
  std::unique_ptr<Backend> cpu = make_backend();
};

constexpr const char* tower = R"({"block": "bricks", "at": [-2, 30, -2], "to": [1, 60, 1]})";
constexpr const char* trimmings = R"(
    {"block": "red_glass", "at": [-4, 52, -4], "to": [3, 56, 3]},
    {"block": "lamp", "at": [-5, 50, -1]},
    {"block": "water", "at": [-9, 48, 2], "to": [-6, 52, 6]},
    {"block": "marker", "at": [0, 62, 0]},
    {"block": "air", "at": [-1, 57, -2], "to": [0, 58, 1]})";

TEST_F(VoxelScenario, EditsGiveTheFrameOfAFreshWorld) {
  // The stone slab comes and goes, which leaves gaps in the pools and light to take back.
  const Player edited = player_of(small("", "",
                                        fmt::format(R"(, "events": [
      {{"frame": 1, "voxel": {{"blocks": [{{"block": "stone", "at": [-40, 110, -40], "to": [40, 110, 40]}}]}}}},
      {{"frame": 2, "voxel": {{"blocks": [{}]}}}},
      {{"frame": 3, "voxel": {{"blocks": [{{"block": "air", "at": [-40, 110, -40], "to": [40, 110, 40]}}, {}]}}}}])",
                                                    tower, trimmings)));
  const Frame first = edited.frame(0);
  const Images before = images_of(first, *cpu);
  for (const int index : {1, 2}) static_cast<void>(edited.frame(index));
  const Images after = images_of(edited.frame(3), *cpu);

  const Player fresh = player_of(small(fmt::format(R"(, "blocks": [{}, {}])", tower, trimmings)));
  EXPECT_EQ(differing(after, images_of(fresh.frame(3), *cpu)), none);
  const Images untouched = images_of(player_of(small("")).frame(3), *cpu);
  EXPECT_THAT(differing(after, untouched),
              testing::IsSupersetOf({"main", "oit_accum", "shadow_near"}));
  EXPECT_EQ(differing(before, images_of(first, *cpu)), none) << "a frame outlives later edits";
  EXPECT_EQ(differing(before, images_of(edited.frame(0), *cpu)), none) << "going back undoes them";
}

using SlowVoxelScenario = VoxelScenario;

// The back end keeps its copies of the pools from frame to frame, and draws ranges of them.
TEST_F(SlowVoxelScenario, OpenGlSeesEditsAndCullingChangesNoPixelThere) {
  std::unique_ptr<Backend> gl;
  try {
    gl = make_backend({.kind = BackendKind::Gl});
  } catch (const BackendUnavailable& error) {
    GTEST_SKIP() << error.what();
  }
  const std::string blocks = fmt::format(R"("blocks": [{}, {}])", tower, trimmings);
  const Player edited =
      player_of(small("", "", R"(, "events": [{"frame": 1, "voxel": {)" + blocks + "}}]"));
  const Player fresh = player_of(small(", " + blocks, R"(, "frustum_culling": false)"));
  const Images before = images_of(edited.frame(0), *gl);
  const Images after = images_of(edited.frame(1), *gl);
  EXPECT_THAT(differing(before, after), testing::Contains("scene_depth"));
  EXPECT_EQ(differing(after, images_of(fresh.frame(1), *gl)), none);
}

TEST_F(VoxelScenario, FrustumCullingChangesNoPixel) {
  const std::string views = R"(, "events": [
      {"frame": 1, "voxel": {"camera": {"position": [33, 50, 31], "yaw": 90, "pitch": 0, "fov": 20}, "wind": 1}},
      {"frame": 2, "voxel": {"camera": {"pitch": 90, "fov": 100}, "sun": {"elevation": 80}}},
      {"frame": 3, "voxel": {"camera": {"position": [-64, 45, 0], "yaw": 200, "pitch": -10, "fov": 50}, "sun": {"elevation": 12}}}])";
  const Player culled = player_of(small("", "", views));
  const Player whole = player_of(small("", R"(, "frustum_culling": false)", views));
  const auto chunks_drawn = [](const Player& player) {
    return player.pass_labels().at("Opaque/terrain/Opaque").chunks->drawn;
  };
  for (int index = 0; index < 4; ++index) {
    EXPECT_EQ(differing(images_of(culled.frame(index), *cpu), images_of(whole.frame(index), *cpu)),
              none)
        << index;
    EXPECT_LT(chunks_drawn(culled), chunks_drawn(whole)) << index;
  }
}

TEST_F(VoxelScenario, FramesAreTheSameOnAnyNumberOfThreads) {
  const std::string text =
      small("", "",
            fmt::format(R"(, "events": [{{"frame": 1, "voxel": {{"blocks": [{}, {}]}}}}])", tower,
                        trimmings));
  const auto on_threads = [&](int threads) {
    const Player player = player_of(text, {.threads = threads});
    const std::unique_ptr<Backend> backend = make_backend({.threads = threads});
    backend->run(player.frame(0));
    return images_of(player.frame(1), *backend);
  };
  const Images expected = on_threads(1);
  for (const int threads : {2, 7})
    EXPECT_EQ(differing(expected, on_threads(threads)), none) << threads;
}

TEST_F(VoxelScenario, AnUnchangedFrameKeepsItsMeshesAndTextures) {
  // The compass is laid out for each frame.
  const Player player = player_of(small("", R"(, "overlay": false)"));
  const auto shared_objects = [](const Frame& frame) {
    std::vector<const void*> objects;
    for (const Pass& pass : frame.passes) {
      const auto* work = std::get_if<DrawPass>(&pass.work);
      for (const Draw& draw : work == nullptr ? std::vector<Draw>() : work->draws) {
        objects.push_back(draw.mesh.get());
        for (const Input& input : draw.inputs) {
          if (const auto* texture = std::get_if<1>(&input.image)) objects.push_back(texture->get());
        }
      }
    }
    return objects;
  };
  const Frame first = player.frame(0);
  EXPECT_EQ(shared_objects(first), shared_objects(player.frame(1)));
}

TEST_F(VoxelScenario, AProfileSumsStagesRenderersAndChunkPasses) {
  // From the middle of one of 16 columns, the view reaches its own and the 8 around it.
  const Player player = player_of(R"({"size": [32, 18], "voxel": {"landform": "flat", "size": 128,
      "camera": {"position": [16, 40, 16]},
      "settings": {"view_distance": 30, "frustum_culling": false, "shadow_quality": 0}}})");
  const Profile costs = profile(player, *cpu, 2);
  const auto named = [](const std::vector<CostGroup>& groups, const std::string& name) {
    return groups.at(
        std::ranges::find(groups, name, [](const CostGroup& group) { return group.total.name; }) -
        groups.begin());
  };
  const CostGroup soil =
      named(named(named(costs.stages, "Opaque").parts, "terrain").parts, "TopSoil");
  EXPECT_EQ(soil.chunks->drawn, 9);
  EXPECT_EQ(soil.chunks->culled, 7);
  EXPECT_EQ(soil.total.counters->triangles, 2 * (9 * 32 * 32 + 2 * 3 * 32))
      << "with the world's rim";

  double stages_ms = 0;
  double passes_ms = 0;
  for (const CostGroup& stage : costs.stages) stages_ms += stage.total.ms.value();
  for (const PassReport& pass : costs.passes) passes_ms += pass.ms.value();
  EXPECT_NEAR(stages_ms, passes_ms, 1e-6);
}

TEST_F(VoxelScenario, BadInputIsNamedWithItsLine) {
  const auto error_in = [&](const std::string& keys) {
    return error_of("{\"voxel\": {\n" + keys + "}}");
  };
  EXPECT_THAT(error_in(R"("blocks": [{"block": "glas", "at": [0, 0, 0]}])"),
              AllOf(HasSubstr("s.json:2:"), HasSubstr("did you mean 'glass'")));
  EXPECT_THAT(error_in(R"("blocks": [{"block": "air", "at": [256, 0, 0]}])"),
              AllOf(HasSubstr("s.json:2:"), HasSubstr("from -256 to 255")));
  EXPECT_THAT(error_in(R"("settings": {"blom": true})"), HasSubstr("did you mean 'bloom'"));
  EXPECT_THAT(error_in(R"("settings": {"shadow_quality": 5})"),
              AllOf(HasSubstr("s.json:2:"), HasSubstr("from 0 to 4")));
  EXPECT_THAT(error_in(R"("size": 1000000)"),
              AllOf(HasSubstr("s.json:2:"), HasSubstr("limit of 2048")));
  EXPECT_THAT(error_of(R"({"voxel": {}, "camera": {}})"), HasSubstr(R"(move it into "voxel")"));
  EXPECT_THAT(error_of(R"({"voxel": {}, "events": [{"press": "key.use"}]})"),
              HasSubstr("cannot have 'press'"));
  EXPECT_THAT(error_of(R"({"events": [{"voxel": {}}]})"), HasSubstr("no voxel world"));
  EXPECT_THAT(error_from([&] { return load(R"({"voxel": {}})", {.background = "sky.png"}); }),
              HasSubstr("--input"));

  const Player player = player_of(R"({"voxel": {"size": 64}})");
  const auto error_for = [&](const char* target) {
    return error_from([&] { return player.compose(0).keep(target); });
  };
  EXPECT_THAT(error_for("shadow_fat"), HasSubstr("did you mean 'shadow_far'"));
  EXPECT_THAT(error_for("translucent"), HasSubstr("no target"));
  EXPECT_THAT(error_for("main:depth"), HasSubstr("no target"));
}

}  // namespace
}  // namespace ingot::voxel
