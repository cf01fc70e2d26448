// A run that resumes from a saved state gives the bytes of one that never stopped.
#include <gmock/gmock.h>
#include <libdeflate.h>

#include <random>

#include "passes/pack/file.hpp"
#include "passes/pack/store/file_tree.hpp"
#include "passes/scenario/state_file.hpp"
#include "raster/support/limits.hpp"
#include "reference/golden/golden.hpp"
#include "tests/scenario/fixtures.hpp"
#include "tests/scenario/scenario_files.hpp"

namespace ingot {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Its transparency chain stirs each frame's picture and time into a target of the screen's size,
/// so that any difference in the past shows in every later frame.
void write_stirring_pack(TemporaryFolder& folder) {
  folder.write("stir/pack.mcmeta",
               R"({"pack": {"description": "", "min_format": 69, "max_format": 69}})");
  folder.write("stir/assets/minecraft/shaders/post/stir.fsh", R"(#version 330
#moj_import <minecraft:globals.glsl>
uniform sampler2D InSampler;
uniform sampler2D OldSampler;
out vec4 fragColor;
ivec4 bytes(sampler2D image) { return ivec4(texelFetch(image, ivec2(gl_FragCoord), 0) * 255.0 + 0.5); }
void main() {
  fragColor = vec4((bytes(OldSampler) * 3 + bytes(InSampler) + int(GameTime * 240000.0)) & 255) / 255.0;
})");
  folder.write("stir/assets/minecraft/post_effect/transparency.json", R"({
  "targets": {"memory": {"persistent": true}, "next": {}},
  "passes": [
    {"vertex_shader": "core/screenquad", "fragment_shader": "post/stir", "output": "next",
     "inputs": [{"sampler_name": "In", "target": "main"}, {"sampler_name": "Old", "target": "memory"}]},
    {"vertex_shader": "core/screenquad", "fragment_shader": "post/blit", "output": "memory",
     "inputs": [{"sampler_name": "In", "target": "next"}],
     "uniforms": {"BlitConfig": [{"type": "vec4", "value": [1, 1, 1, 1]}]}}]})");
}

constexpr const char* eventful_scenario = R"({
  "packs": ["stir"], "world": false, "size": [9, 7], "frames": 12, "start_tick": 23997,
  "frame_times": [16, 45, 33.3],
  "entities": [{"type": "particle", "id": "p", "translucent": false, "position": [0, 1.6, 1],
                "size": 0.5, "while": [{"held": "key.jump", "set": {"color": "#ff0000"}},
                                       {"held": "key.use", "plus": {"position": [0.3, 0, 0]}}]}],
  "events": [{"frame": 1, "press": "key.jump"}, {"click": "key.use", "rate": 9},
             {"frame": 2, "add": {"type": "mob", "position": [0, 1, 2], "lifetime": 7}},
             {"frame": 3, "reload": true}, {"frame": 5, "resize": [6, 8], "pause": 70},
             {"frame": 6, "entity": "p", "set": {"size": 0.2}, "camera": {"yaw": 10}},
             {"frame": 8, "release": "key.jump", "add_effect": "invert"}]})";

class SavedStates : public ScenarioFiles {
 public:
  /// Runs to the end of `frame`, and saves.
  void save(std::string_view text, int frame, Backend& backend) {
    const Player player = player_of(text, {.frames = frame + 1});
    player.play(backend, {}, {});
    write_state(file, player.state_after(frame, backend));
  }

  void expect_resumes(Backend& backend, std::initializer_list<int> stops) {
    write_stirring_pack(folder);
    const std::vector<Texture> whole = film(player_of(eventful_scenario), backend, "memory");
    for (const int stop : stops) {
      save(eventful_scenario, stop, backend);
      // What the back end holds must not matter.
      static_cast<void>(player_of(eventful_scenario).render(backend));
      const std::vector<Texture> rest =
          film(player_of(eventful_scenario, {.state = file}), backend, "memory");
      ASSERT_EQ(rest.size() + stop + 1, whole.size());
      for (std::size_t i = 0; i < rest.size(); ++i) {
        EXPECT_EQ(rest[i].to_words(), whole[stop + 1 + i].to_words()) << stop << " + " << i + 1;
      }
    }
    EXPECT_THAT(warnings, IsEmpty());
  }

  /// Through a file, into the back end and out again, with any bits that the format can hold.
  void expect_every_format_kept(Backend& backend) const {
    using enum Format;
    std::mt19937 random(3);
    SavedState state;
    Frame frame;
    for (const Format format :
         {Rgba8, R16f, Rgba16f, R32f, Rgba32f, R32i, Depth16, Depth24, Depth32f}) {
      Texture texture(format, 5, 3);
      const auto fraction = [&] { return static_cast<float>(random() % 9973) / 9973; };
      for (int i = 0; i < 15; ++i) {
        texture.set_texel(i % 5, i / 5, {fraction(), fraction(), fraction(), fraction()});
      }
      const std::string name = "a \"target\" " + std::to_string(frame.targets.size());
      frame.add_target({name, 5, 3, format, {}, true});
      state.targets.emplace(name, texture);
    }
    frame.add_target({.name = "scratch", .width = 1, .height = 1});
    write_state(file, state);
    restore_targets(backend, read_state(file).targets);
    backend.run(frame);
    EXPECT_EQ(find_difference(state, {.targets = save_targets(backend, frame)}), std::nullopt);
  }

  std::string error_reading(std::string_view bytes) {
    return error_from([&] { return read_state(folder.write("bad.state", bytes)); });
  }

  std::filesystem::path file = folder / "saved.state";
};

TEST_F(SavedStates, ResumeAfterAnyFrame) {
  expect_resumes(*make_backend(), {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
  expect_every_format_kept(*make_backend());
}

TEST_F(SavedStates, ResumeOnTheOracle) {
  expect_resumes(*make_backend({BackendKind::Reference}), {4, 7});
}

TEST_F(SavedStates, ResumeOnOpenGl) {
  std::unique_ptr<Backend> backend;
  try {
    backend = make_backend({BackendKind::Gl});
  } catch (const BackendUnavailable& error) {
    GTEST_SKIP() << error.what();
  }
  expect_resumes(*backend, {4, 7});
  expect_every_format_kept(*backend);
}

TEST_F(SavedStates, LetAScenarioStartAtFrame5000) {
  write_counter_pack(folder, "pack", "fragColor.r = float(count % 256) / 255.0;");
  save(R"({"packs": ["pack"], "world": false, "size": [1, 1]})", 4999, *make_backend());
  const Player player = player_of(R"({"packs": ["pack"], "size": [1, 1], "world": false,
                                      "load_state": "saved.state"})");
  const std::vector<Texture> frames = film(player, *make_backend({BackendKind::Reference}));
  ASSERT_EQ(frames.size(), 1U);
  EXPECT_EQ(word_at(frames[0], 0, 0), rgba(5001 % 256, 5000 / 3 % 256, 0, 255));
  EXPECT_THAT(error_from([&] { return player.frame_of({.frame = 4999}); }),
              HasSubstr("5000 to 5000, since a saved state"));
}

TEST_F(SavedStates, AreZipsAsDocumented) {
  const SavedState state{.targets = {{"t", pattern(3, 2)}}};
  write_state(file, state);
  const std::string bytes = read_file(file);
  EXPECT_EQ(bytes, encode_state(state));
  EXPECT_TRUE(bytes.ends_with(fmt::format("ingot state, CRC-32 {:08x}",
                                          libdeflate_crc32(0, bytes.data(), bytes.size() - 8))));
  const auto zip = open_zip(file, warn);
  EXPECT_THAT(zip->read("state.json", Limit::FileBytes),
              AllOf(HasSubstr(R"("version": 1)"), HasSubstr(R"("name": "t")"),
                    HasSubstr(R"("format": "rgba8")"),
                    testing::ContainsRegex(R"("size": \[\s*3,\s*2\s*])")));
  // Texel (1, 1) is the fifth.
  EXPECT_EQ(zip->read("targets/0.bin", Limit::FileBytes).substr(16, 4), "\x01\x01\x40\xff");
}

TEST_F(SavedStates, KeepAnyNameOfATarget) {
  const std::string name = "a \"b\"\\\u00a0\U000e0001";
  write_state(file, {.targets = {{name, pattern(1, 1)}}});
  EXPECT_TRUE(read_state(file).targets.contains(name));
}

TEST_F(SavedStates, AnyDamageIsRefused) {
  const std::string whole = encode_state({.targets = {{"t", pattern(3, 2)}}});
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string flipped = whole;
    flipped[i] = static_cast<char>(flipped[i] ^ (1 << i % 8));
    EXPECT_THAT(error_reading(flipped), HasSubstr("bad.state: error: the saved state is damaged"));
    EXPECT_THAT(error_reading(whole.substr(0, i)), HasSubstr("saved state"));
  }
  EXPECT_THAT(error_reading(whole + '\n'), HasSubstr("damaged"));
  EXPECT_THAT(error_reading(""), HasSubstr("is empty, not a saved state"));
  EXPECT_EQ(error_reading(whole), "no error");
}

TEST_F(SavedStates, BelongToOneChainAndSize) {
  write_stirring_pack(folder);
  write_counter_pack(folder, "pack");
  const auto error_resuming = [&](const std::string& members) {
    return error_from([&] {
      return player_of(R"({"world": false, "load_state": "saved.state", )" + members + "}");
    });
  };
  save(R"({"packs": ["stir"], "world": false, "size": [2, 2]})", 3, *make_backend());
  EXPECT_THAT(error_resuming(R"("packs": ["pack"], "size": [2, 2])"),
              AllOf(HasSubstr("saved.state"), HasSubstr("another chain"), HasSubstr("post/stir")));
  EXPECT_THAT(error_resuming(R"("effects": ["transparency"])"), HasSubstr("another chain"));
  EXPECT_THAT(error_resuming(R"("effects": [])"), HasSubstr("another chain"));
  EXPECT_THAT(error_resuming(R"("packs": ["stir"], "size": [3, 2])"), HasSubstr("is 2x2"));
  EXPECT_THAT(error_resuming(R"("packs": ["stir"], "size": [2, 2], "frames": 4)"),
              HasSubstr("--frames 5"));
  EXPECT_THAT(warnings, IsEmpty());

  EXPECT_EQ(error_resuming(R"("packs": ["stir"], "size": [2, 2], "fps": 20, "menu": true,
                              "events": [{"press": "key.use"}])"),
            "no error");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("at tick 1, and this run 3"),
                                    HasSubstr("holds no key, and this run key.use")));
}

}  // namespace
}  // namespace ingot
