// A small pack for each generation of the game, run as a bare pack is.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "passes/pack/effects.hpp"
#include "passes/pack/game_frame.hpp"
#include "reference/backends.hpp"
#include "tests/post/effect_runner.hpp"
#include "tests/support/input_error.hpp"

namespace ingot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Color ramps(int x, int y) { return Color{3.0 * x, 5.0 * y, 100, 153} / 255.0; }

Picture flat(const Color& bytes) {
  return [bytes](int, int) -> Color { return bytes / 255.0; };
}

class PackRun : public testing::Test {
 protected:
  using Files = std::map<std::string, std::string>;

  /// Paths are under assets/minecraft. The version is left to the declared format.
  void open(int format, const Files& files) {
    const std::string root = fmt::format("{}/", packs_written_++);
    folder_.write(root + "pack.mcmeta",
                  fmt::format(R"({{"pack": {{"description": "", "pack_format": {}}}}})", format));
    folder_.write(root + "assets/minecraft/.keep", "");
    for (const auto& [path, text] : files) {
      folder_.write(fmt::format("{}assets/minecraft/{}", root, path), text);
    }
    warnings.clear();
    assets = std::make_unique<Assets>(
        PackOptions{.packs = {folder_ / root}},
        [this](const Warning& warning) { warnings.push_back(warning.code); });
    backend_ = make_backend({.kind = BackendKind::Cpu});
  }

  /// Main after one more frame, at a quarter past a second.
  Texture draw(const std::string& effect = "", const Scene& scene = {}) {
    const ResourceId id =
        effect.empty() ? default_effect(assets->packs()).value() : ResourceId::parse(effect);
    GameFrame game({.width = screen_width,
                    .height = screen_height,
                    .clock = {.ticks = 6005},
                    .game = assets->packs().game()});
    game.fill_main(std::make_shared<const Texture>(paint(Format::Rgba8, ramps)));
    for (const auto& [name, image] : scene) {
      TargetId target = game.game_target(name.substr(0, name.find(':')));
      if (name.ends_with(":depth")) target = game.depth_of(target);
      game.frame().passes.push_back(
          {"fill " + name, CopyPass{std::make_shared<const Texture>(image), target}});
    }
    game.append(load_post_chain(*assets, {id}));
    backend_->run(std::move(game).finish());
    return backend_->read("main");
  }

  std::unique_ptr<Assets> assets;
  std::vector<std::string> warnings;

 private:
  TemporaryFolder folder_;
  std::unique_ptr<Backend> backend_;
  int packs_written_ = 0;
};

/// A pack whose effect halves red, and shows the screen's width and the time in green and blue.
struct Generation {
  int format = 0;
  std::string game;
  std::map<std::string, std::string> files;
};

void PrintTo(const Generation& generation, std::ostream* out) { *out << generation.game; }

constexpr const char* probe_main = R"(
void main() {
    fragColor = vec4(texture(InSampler, texCoord).r * Gain, ScreenSize.x / 255.0, GameTime, 1.0);
})";
constexpr const char* probe_ends =
    "uniform sampler2D InSampler;\nin vec2 texCoord;\nout vec4 fragColor;";
constexpr const char* probe_inputs =
    R"("inputs": [{"sampler_name": "In", "target": "minecraft:main"}], "output": "swap")";
constexpr const char* copy_inputs =
    R"("inputs": [{"sampler_name": "In", "target": "swap"}], "output": "minecraft:main")";

std::string probe_program(const char* vertex, const char* fragment, const char* sampler,
                          const char* time) {
  return fmt::format(
      R"({{"vertex": "{}", "fragment": "{}", "samplers": [{{"name": "{}"}}], "uniforms": [
      {{"name": "ProjMat", "type": "matrix4x4", "count": 16, "values": [0]}},
      {{"name": "OutSize", "type": "float", "count": 2, "values": [1, 1]}},
      {{"name": "ScreenSize", "type": "float", "count": 2, "values": [1, 1]}},
      {{"name": "{}", "type": "float", "count": 1, "values": [0]}},
      {{"name": "Gain", "type": "float", "count": 1, "values": [9]}}]}})",
      vertex, fragment, sampler, time);
}

std::string loose_probe() {
  return fmt::format(
      "#version 150\nuniform float Gain;\nuniform vec2 ScreenSize;\nuniform float GameTime;\n{}{}",
      probe_ends, probe_main);
}

Generation with_in_targets(int format, const char* game) {
  return {format,
          game,
          {{"shaders/post/invert.json", R"({"targets": ["swap"], "passes": [
              {"name": "probe", "intarget": "minecraft:main", "outtarget": "swap",
               "uniforms": [{"name": "Gain", "values": [0.5]}]},
              {"name": "blit", "intarget": "swap", "outtarget": "minecraft:main"}]})"},
           {"shaders/program/probe.json", probe_program("blit", "probe", "DiffuseSampler", "Time")},
           {"shaders/program/probe.fsh", R"(uniform sampler2D DiffuseSampler;
              uniform float Gain;
              uniform float Time;
              uniform vec2 ScreenSize;
              varying vec2 texCoord;
              void main() {
                  float red = texture2D(DiffuseSampler, texCoord).r * Gain;
                  gl_FragColor = vec4(red, ScreenSize.x / 255.0, Time, 1.0);
              })"}}};
}

Generation with_programs(int format, const char* game) {
  return {format,
          game,
          {{"post_effect/invert.json", fmt::format(R"({{targets: {{'swap': {{}}}}, # Read leniently.
              "passes": [{{"program": "post/probe", {}, "uniforms": [{{"name": "Gain", "values": [0.5]}}]}},
                         {{"program": "minecraft:post/blit", {}}}]}})",
                                                   probe_inputs, copy_inputs)},
           {"shaders/post/probe.json",
            probe_program("minecraft:post/blit", "post/probe", "InSampler", "GameTime")},
           {"shaders/post/probe.fsh", loose_probe()}}};
}

std::string two_passes(const char* vertex, const char* probe_uniforms, const char* copy_uniforms) {
  return fmt::format(R"({{"targets": {{"swap": {{}}}}, "passes": [
      {{"vertex_shader": "{0}", "fragment_shader": "post/probe", {1}, "uniforms": {2}}},
      {{"vertex_shader": "{0}", "fragment_shader": "post/blit", {3}, "uniforms": {4}}}]}})",
                     vertex, probe_inputs, probe_uniforms, copy_inputs, copy_uniforms);
}

Generation with_loose_uniforms(int format, const char* game) {
  return {format,
          game,
          {{"post_effect/invert.json",
            two_passes("post/blit", R"([{"name": "Gain", "type": "float", "values": [0.5]}])",
                       R"([{"name": "ColorModulate", "type": "vec4", "values": [1]}])")},
           {"shaders/post/probe.fsh", loose_probe()}}};
}

/// Globals is spelt out, so that its bytes are held to the game's layout and not the stand-in's.
Generation with_blocks(int format, const char* game, const char* vertex, const char* globals,
                       const char* ends = probe_ends) {
  return {format,
          game,
          {{"post_effect/invert.json",
            two_passes(vertex, R"({"Probe": [{"type": "float", "value": 0.5}]})",
                       R"({"BlitConfig": [{"type": "vec4", "value": [1, 1, 1, 1]}]})")},
           {"shaders/post/probe.fsh",
            fmt::format("#version 330\nlayout(std140) uniform Probe {{ float Gain; }};\n"
                        "layout(std140) uniform Globals {{ {} }};\n{}{}",
                        globals, ends, probe_main)}}};
}

std::vector<Generation> generations() {
  const char* triangle = "core/screenquad";
  const char* screen_first = "vec2 ScreenSize; float GlintAlpha; float GameTime;";
  const char* camera_then_screen =
      "ivec3 Block; vec3 Offset; vec2 ScreenSize; float GlintAlpha; float GameTime;";
  return {with_in_targets(6, "1.16.2"),
          with_in_targets(34, "1.21"),
          with_programs(46, "1.21.4"),
          with_loose_uniforms(55, "1.21.5"),
          with_blocks(63, "1.21.6", "post/blit", screen_first),
          with_blocks(69, "1.21.9", triangle, screen_first),
          with_blocks(75, "1.21.11", triangle, camera_then_screen),
          with_blocks(84, "26.1", triangle, camera_then_screen),
          with_blocks(88, "26.2", triangle, camera_then_screen),
          with_blocks(91, "91", triangle, camera_then_screen),
          with_blocks(97, "26.3", triangle,
                      "ivec3 Block; float Glint; vec3 Offset; float GameTime; vec2 ScreenSize;",
                      "uniform sampler2D InSampler;\nlayout(location = 0) in vec2 texCoord;\n"
                      "layout(location = 0) out vec4 fragColor;")};
}

class EveryGeneration : public PackRun, public testing::WithParamInterface<Generation> {};

TEST_P(EveryGeneration, RunsABarePackAsItsOwnVersion) {
  open(GetParam().format, GetParam().files);
  EXPECT_EQ(assets->packs().game().name, GetParam().game);
  // 6,005 ticks are a quarter past a second, and all but exactly a quarter of a day.
  EXPECT_TRUE(shows(
      draw(), [](int x, int) { return Color{1.5 * x / 255, screen_width / 255.0, 0.25, 1}; }));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_P(EveryGeneration, HasItsVanillaEffectsWithoutAWarning) {
  Files shaders = GetParam().files;
  std::erase_if(shaders, [](const auto& file) { return file.first.ends_with("/invert.json"); });
  open(GetParam().format, shaders);
  for (const PackEntry& effect : all_effects(assets->packs())) {
    EXPECT_THAT(load_post_chain(*assets, {effect.id}).passes, testing::Not(IsEmpty()));
  }
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_TRUE(shows(draw("invert"), [](int x, int y) {
    Color color = 0.8 - 0.6 * ramps(x, y);
    color[3] = 1;
    return color;
  }));
}

INSTANTIATE_TEST_SUITE_P(Post, EveryGeneration, testing::ValuesIn(generations()));

TEST_F(PackRun, TransparencyPutsTheNearerLayerOnTopWhicheverWayDepthRuns) {
  for (const int format : {7, 46, 88}) {
    open(format, {});
    const auto at_distance = [&](double far) {
      return paint(Format::Depth32f,
                   [&](int, int) { return Color(format == 88 ? 1 - far : far, 4); });
    };
    const Scene scene{{"main:depth", at_distance(0.8)},
                      {"item_entity", paint(Format::Rgba8, flat({0, 100, 0, 102}))},
                      {"item_entity:depth", at_distance(0.3)},
                      {"particles", paint(Format::Rgba8, flat({200, 0, 0, 255}))},
                      {"particles:depth", at_distance(0.5)},
                      {"clouds", paint(Format::Rgba8, flat({0, 0, 255, 255}))},
                      {"clouds:depth", at_distance(0.9)}};
    EXPECT_TRUE(shows(draw("transparency", scene), flat({120, 100, 0, 255}))) << format;
  }
}

/// Chains of 1.20, whose programs are one statement each.
class OldChain : public PackRun {
 protected:
  /// `members` are further ones of its JSON, each with a comma after it.
  void program(const std::string& name, const std::string& statement,
               const std::string& members = "", const std::string& uniforms = "") {
    files["shaders/program/" + name + ".json"] = fmt::format(
        R"({{{} "vertex": "blit", "fragment": "{}",
          "samplers": [{{"name": "DiffuseSampler"}}, {{"name": "AuxSampler"}}], "uniforms": [{}
          {{"name": "ProjMat", "type": "matrix4x4", "count": 16, "values": [0]}},
          {{"name": "OutSize", "type": "float", "count": 2, "values": [1]}}]}})",
        members, name, uniforms);
    files["shaders/program/" + name + ".fsh"] = fmt::format(R"(#version 150
        uniform sampler2D DiffuseSampler;
        uniform sampler2D AuxSampler;
        uniform vec2 AuxSize0;
        uniform vec3 Tint;
        in vec2 texCoord;
        out vec4 fragColor;
        void main() {{ {} }})",
                                                            statement);
  }

  void chain(const std::string& targets, const std::string& passes) {
    files["shaders/post/transparency.json"] =
        fmt::format(R"({{"targets": [{}], "passes": [{}]}})", targets, passes);
    open(15, files);
  }

  static std::string pass(const char* name, const char* from, const char* to,
                          const char* rest = "") {
    return fmt::format(R"({{"name": "{}", "intarget": "{}", "outtarget": "{}" {}}})", name, from,
                       to, rest);
  }

  static constexpr const char* screen = "minecraft:main";
  Files files;
};

TEST_F(OldChain, APassBlendsWithItsClearedOutput) {
  const auto blended = [&](const char* blend) {
    program("paint", "fragColor = vec4(1.0, 0.5, 0.0, 0.4);",
            fmt::format(R"("blend": {},)", blend));
    chain("", pass("paint", screen, screen));
    return draw();
  };
  EXPECT_TRUE(shows(blended(R"({"srcrgb": "srcalpha", "dstrgb": "1-srcalpha"})"),
                    flat({102, 51, 0, 40.8})));
  EXPECT_TRUE(shows(blended(R"({"srcrgb": "ONE_MINUS_SRC_ALPHA", "srcalpha": "one"})"),
                    flat({153, 76.5, 0, 102})));
  EXPECT_TRUE(shows(blended(R"({"func": "reverse_subtract"})"), flat({0, 0, 0, 0})));
}

TEST_F(OldChain, OnlyATargetThatIsReadBeforeItIsWrittenLasts) {
  program("add", "fragColor = texture(DiffuseSampler, texCoord) + vec4(10, 0, 0, 255) / 255.0;");
  chain(R"("swap", "last")", pass("add", "last", "swap") + ',' + pass("blit", "swap", "last") +
                                 ',' + pass("blit", "swap", screen));
  for (const double red : {10, 20, 30}) EXPECT_TRUE(shows(draw(), flat({red, 0, 0, 255})));
  const PostChain loaded = load_post_chain(*assets, {{.path = "transparency"}});
  EXPECT_FALSE(loaded.targets.at(0).persistent);
  EXPECT_TRUE(loaded.targets.at(1).persistent);
}

TEST_F(OldChain, APassLeavesItsDepthForALaterOne) {
  program("mark", "fragColor = vec4(1.0); gl_FragDepth = 0.2;");
  program("show", "fragColor = vec4(texture(AuxSampler, texCoord).r, AuxSize0 / 255.0, 1.0);", "",
          R"({"name": "AuxSize0", "type": "float", "count": 2, "values": [0]},)");
  const auto depth_after = [&](const char* first) {
    chain(R"({"name": "Store", "width": 74, "height": 41})",
          pass(first, screen, "Store") + ',' +
              pass("show", "Store", screen,
                   R"(, "auxtargets": [{"name": "AuxSampler", "id": "Store:depth"}])"));
    return draw();
  };
  EXPECT_TRUE(shows(depth_after("mark"), flat({51, 74, 41, 255})));
  // The vanilla vertex shaders put the quad at clip z 0.2.
  EXPECT_TRUE(shows(depth_after("blit"), flat({153, 74, 41, 255})));
}

TEST_F(OldChain, ASamplerThatNothingSetsReadsTheFirst) {
  program("pair",
          "fragColor = 0.5 * (texture(DiffuseSampler, texCoord) + texture(AuxSampler, texCoord));");
  program("copy", "fragColor = texture(DiffuseSampler, texCoord);");
  chain(R"("main")", pass("pair", screen, "main") + ',' + pass("copy", "main", screen));
  EXPECT_TRUE(shows(draw(), ramps));
  EXPECT_THAT(warnings, ElementsAre("chain-missing-input"));
}

TEST_F(OldChain, AUniformOfAnotherTypeStaysZero) {
  const auto tinted_by = [&](int count) {
    program("tint", "fragColor = vec4(Tint, 1.0);", "",
            fmt::format(R"({{"name": "Tint", "type": "float", "count": {}, "values": [0.2]}},)",
                        count));
    chain("", pass("tint", screen, screen, R"(, "uniforms": [{"name": "Tint", "values": [1]}])"));
    return draw();
  };
  EXPECT_TRUE(shows(tinted_by(3), flat({255, 51, 51, 255})));
  EXPECT_TRUE(shows(tinted_by(4), flat({0, 0, 0, 255})));
  EXPECT_THAT(warnings, testing::Contains("program-uniform-type"));
}

TEST_F(OldChain, WhatTheGameRefusesIsNamed) {
  const auto error = [&](const std::string& passes) {
    chain(R"("swap")", passes);
    return error_from([&] { return draw(); });
  };
  EXPECT_THAT(error(pass("blit", "main", "swap")), HasSubstr("write 'minecraft:main'"));
  EXPECT_THAT(error(pass("blit", screen, "swop")), HasSubstr("did you mean 'swap'?"));
  EXPECT_THAT(error(pass("blt", screen, "swap")), HasSubstr("shaders/program/blit.json?"));
  EXPECT_THAT(
      error(pass("blit", screen, "swap", R"(, "uniforms": [{"name": "X", "values": [1]}])")),
      HasSubstr("the program has no uniform 'X'"));
  program("importer", "}\n#moj_import <fog.glsl>\nvoid f() {");
  EXPECT_THAT(
      error(pass("importer", screen, "swap")),
      HasSubstr("importer.fsh:9: error: a post shader of game 1.20 cannot use #moj_import"));

  chain("", pass("blit", "a", screen) + ',' + pass("blit", screen, "b"));
  int reported = 0;
  load_post_chain(*assets, {{.path = "transparency"}}, [&](const InputError&) { ++reported; });
  EXPECT_EQ(reported, 2);
}

TEST_F(PackRun, TheOldSecretEffectsFollowTheirFormulas) {
  open(15, {});
  const auto solid = [](int x, int y, double gain = 1) {
    Color color =
        ramps(std::clamp(x, 0, screen_width - 1), std::clamp(y, 0, screen_height - 1)) * gain;
    color[3] = 1;
    return color;
  };
  // On a rising ramp, the darkest of the diamond is two texels down in each channel.
  EXPECT_TRUE(shows(draw("blobs"), [&](int x, int y) { return solid(x - 2, y - 2); }));
  EXPECT_TRUE(shows(draw("deconverge"), [&](int x, int y) { return solid(x - 4, y - 4); }));
  draw("phosphor");
  const Scene dark{{"main", paint(Format::Rgba8, flat({0, 0, 0, 255}))}};
  EXPECT_TRUE(shows(draw("phosphor", dark), [&](int x, int y) { return solid(x, y, 0.95); }));
}

using SlowOldEffects = PackRun;

// Each generation's effects do what those of 1.21.6 do, which the other tests hold to formulas.
TEST_F(SlowOldEffects, MatchThoseWithUniformBlocks) {
  const Scene scene{{"main", paint(Format::Rgba8, [](int x, int y) {
                       return Color{x * 7 % 16 / 15.0, y * 3 % 16 / 15.0, 0.5, 1};
                     })}};
  for (const char* effect : {"blur", "creeper", "spider"}) {
    open(63, {});
    const Texture expected = draw(effect, scene);
    for (const int format : {34, 46, 55, 75}) {
      open(format, {});
      EXPECT_TRUE(shows(
          draw(effect, scene), [&](int x, int y) { return color_at(expected, x, y); }, 1))
          << effect << " in " << format;
    }
  }
}

}  // namespace
}  // namespace ingot
