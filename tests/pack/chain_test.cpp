// Post chains, from their JSON to a frame.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>

#include "passes/pack/effects.hpp"
#include "passes/pack/game_frame.hpp"
#include "tests/pack/fixtures.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

const GameState screen{.width = 320, .height = 200};

const Draw& draw_of(const Pass& pass) { return std::get<DrawPass>(pass.work).draws.at(0); }

std::vector<float> floats_of(const Uniforms& uniforms, const std::string& block) {
  std::vector<float> values;
  for (const std::uint32_t word : uniforms.at(block)) values.push_back(std::bit_cast<float>(word));
  return values;
}

/// What an int uniform looks like among floats.
float int_bits(int value) { return std::bit_cast<float>(value); }

std::vector<std::string> outputs_in(const Frame& frame) {
  std::vector<std::string> names;
  for (const Pass& pass : frame.passes) {
    const std::string& name = frame.target(outputs_of(pass).at(0)).name;
    names.push_back(name.substr(0, name.find('@')));
  }
  return names;
}

Frame frame_of(const PostChain& chain) {
  GameFrame game(screen);
  game.append(chain);
  return std::move(game).finish();
}

std::string pass_with(std::string_view rest) {
  return fmt::format(R"({{"vertex_shader": "post/blit", "fragment_shader": "t:plain", {}}})", rest);
}

std::string copy(std::string_view from, std::string_view to) {
  return pass_with(fmt::format(
      R"("inputs": [{{"sampler_name": "In", "target": "{}"}}], "output": "{}")", from, to));
}

std::string chain_json(std::string_view targets, const std::vector<std::string>& passes) {
  return fmt::format("{{\"targets\": {{{}}}, \"passes\": [\n{}]}}", targets,
                     fmt::join(passes, ",\n"));
}

class Chains : public PackFixture {
 protected:
  PostChain load(const std::string& json, const ResourceId& id = {"t", "a"}) {
    const std::string path = fmt::format("assets/{}/post_effect/{}.json", id.name_space, id.path);
    Assets assets(
        {.packs = {pack({{path, json}, {"assets/t/shaders/plain.fsh", fragment_shader}})}}, warn);
    return load_post_chain(assets, {id});
  }
  std::string error(const std::string& json, const ResourceId& id = {"t", "a"}) {
    return error_from([&] { return load(json, id); });
  }
  std::string pass_error(std::string_view rest) {
    return error(chain_json("", {pass_with(std::string(rest) + R"(, "output": "main")")}));
  }

  std::string fragment_shader = "#version 150\nvoid main() {}";
};

TEST_F(Chains, APassCoversItsOutputWithNoBlendOrDepth) {
  const Frame frame = frame_of(load(chain_json(
      R"("half": {"width": 16})", {copy("minecraft:main", "half"), copy("half", "main")})));
  ASSERT_EQ(frame.passes.size(), 2);
  EXPECT_EQ(frame.passes[0].name, "t:a/0 t:plain -> half");
  EXPECT_EQ(frame.passes[1].location.line, 3);
  EXPECT_EQ(frame.targets.size(), 2);
  EXPECT_EQ(std::get<DrawPass>(frame.passes[0].work).depth, std::nullopt);

  const Draw& draw = draw_of(frame.passes[0]);
  EXPECT_EQ(draw.state.cull, Cull::Back);
  EXPECT_FALSE(draw.state.colors[0].blend);
  EXPECT_EQ(draw.inputs.at(0).sampler, "InSampler");
  EXPECT_EQ(draw.inputs.at(0).state, SamplerState{});
  EXPECT_THAT(floats_of(draw.uniforms, "SamplerInfo"), ElementsAre(16, 200, 320, 200));
  EXPECT_THAT(draw.mesh->indices, ElementsAre(0, 1, 2, 2, 3, 0));
  const auto corner = read_attribute(*draw.mesh, find_attribute(*draw.mesh, "Position"), 1, false);
  EXPECT_THAT((std::bit_cast<std::array<float, 4>>(corner)), ElementsAre(1, 0, 0, 1));
  EXPECT_EQ(draw.shaders, draw_of(frame.passes[1]).shaders);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Chains, UniformsLieWhereTheGamePutsThem) {
  const PostChain chain = load(chain_json("", {pass_with(R"("output": "main", "uniforms": {
    "A": [{"name": "ignored", "type": "float", "value": 1}, {"type": "vec2", "value": [2, 3]},
          {"type": "int", "value": 4}, {"type": "vec3", "value": [5, 6, 7]},
          {"type": "float", "value": 8}, {"type": "ivec3", "value": [9, 10, 11]}],
    "Globals": [{"type": "matrix4x4", "value": [1,2,3,4, 5,6,7,8, 9,10,11,12, 13,14,15,16]}],
    "Fog": []})")}));
  const Uniforms uniforms = draw_of(frame_of(chain).passes.at(0)).uniforms;
  EXPECT_EQ(floats_of(uniforms, "A"), (std::vector<float>{1,
                                                          0,
                                                          2,
                                                          3,
                                                          int_bits(4),
                                                          0,
                                                          0,
                                                          0,
                                                          5,
                                                          6,
                                                          7,
                                                          0,
                                                          8,
                                                          0,
                                                          0,
                                                          0,
                                                          int_bits(9),
                                                          int_bits(10),
                                                          int_bits(11),
                                                          0}));
  EXPECT_EQ(floats_of(uniforms, "Globals"),
            (std::vector<float>{1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15, 4, 8, 12, 16}));
  EXPECT_EQ(uniforms.at("Fog").size(), 10);
}

TEST(GameUniforms, HaveTheGamesValues) {
  const Uniforms uniforms = post_pass_uniforms({.width = 854,
                                                .height = 480,
                                                .clock = {.ticks = 30000, .partial_tick = 0},
                                                .fog_color = {0.5F, 0.25F, 0, 1}});
  EXPECT_THAT(floats_of(uniforms, "Globals"), ElementsAre(854, 480, 0.75F, 0.25F, int_bits(5)));
  EXPECT_EQ(floats_of(uniforms, "Fog"),
            (std::vector<float>{0.5F, 0.25F, 0, 1, 0, 1024, 172.8F, 192, 192, 2048}));
  EXPECT_EQ(floats_of(uniforms, "Projection"),
            (std::vector<float>{2.0F / 854, 0, 0, 0, 0, 2.0F / 480, 0, 0, 0, 0, 2 / (0.1F - 1000),
                                0, -1, -1, (1000 + 0.1F) / (0.1F - 1000), 1}));
  const std::vector<float> lights = floats_of(uniforms, "Lighting");
  ASSERT_EQ(lights.size(), 8);
  EXPECT_NEAR(lights[0], 0.2 / std::sqrt(1.53), 1e-7);
  EXPECT_NEAR(lights[6], 0.7 / std::sqrt(1.53), 1e-7);
}

TEST(GameUniforms, TheClockTicksTwentyTimesASecondAndWrapsDaily) {
  for (int tick = 0; tick < 3000; ++tick) {
    const GameClock clock = GameClock::at_frame(std::int64_t{3} * tick, 60);
    ASSERT_EQ(clock.ticks, tick);
    ASSERT_EQ(clock.partial_tick, 0);
  }
  EXPECT_EQ(GameClock::at_frame(4, 60).game_time(), (1 + 1.0F / 3) / 24000);
  EXPECT_EQ(GameClock::at_frame(48001, 40).game_time(), 0.5F / 24000);
}

TEST_F(Chains, ClearColoursAreStoredAsBytes) {
  const PostChain chain = load(chain_json(R"("a": {"clear_color": [0.5, 1, 0, 0.999]},
      "b": {"clear_color": -16711423}, "c": {"clear_color": 4278255873, "width": null})",
                                          {}));
  const auto bytes = [&](int target) {
    const Vec4<float> color = chain.targets.at(target).clear_color * 255.0F;
    return std::array{color.x, color.y, color.z, color.w};
  };
  EXPECT_THAT(bytes(0), ElementsAre(127, 255, 0, 254));
  EXPECT_THAT(bytes(1), ElementsAre(1, 1, 1, 255));
  EXPECT_THAT(bytes(2), ElementsAre(1, 1, 1, 255));
}

TEST_F(Chains, TexturesRepeatUnlessTheirMetadataClamps) {
  const std::string png = make_png({.height = 2, .color_type = 0, .rows = {0, 1, 0, 2}});
  pack({{"assets/t/textures/effect/tiled.png", png},
        {"assets/t/textures/effect/edge.png", png},
        {"assets/t/textures/effect/edge.png.mcmeta",
         R"({"texture": {"clamp": true, "blur": true}})"}});
  const Frame frame = frame_of(load(chain_json("", {pass_with(R"("output": "main", "inputs": [
      {"sampler_name": "A", "location": "t:tiled", "width": 9, "height": 9, "bilinear": true},
      {"sampler_name": "B", "location": "t:edge", "width": 9, "height": 9}])")})));
  const Draw& draw = draw_of(frame.passes.at(0));
  EXPECT_EQ(draw.inputs.at(0).state, (SamplerState{Filter::Linear, Filter::Linear, MipFilter::None,
                                                   Wrap::Repeat, Wrap::Repeat}));
  EXPECT_EQ(draw.inputs.at(1).state, SamplerState{});
  EXPECT_THAT(std::get<1>(draw.inputs[0].image)->to_words(), ElementsAre(0xff010101, 0xff020202));
  EXPECT_THAT(floats_of(draw.uniforms, "SamplerInfo"), ElementsAre(320, 200, 1, 2, 1, 2));
}

TEST_F(Chains, TextureMetadataFromALowerPackDoesNotApply) {
  const std::string png = make_png({.color_type = 0, .rows = {0, 1}});
  const auto image = pack({{"assets/t/a.png", png}}, "image");
  const auto metadata = pack({{"assets/t/a.png.mcmeta", R"({"texture": {"clamp": true}})"}});
  EXPECT_FALSE(Assets({.packs = {image, metadata}}, warn).texture({{"t", "a.png"}}).clamp);
  EXPECT_TRUE(Assets({.packs = {metadata, image}}, warn).texture({{"t", "a.png"}}).clamp);
}

TEST_F(Chains, TheGamesTargetsExistOnlyOnceUsed) {
  const Frame frame = frame_of(load(chain_json("", {pass_with(R"("output": "main", "inputs": [
      {"sampler_name": "D", "target": "clouds", "use_depth_buffer": true, "bilinear": true}])")})));
  const Input& input = draw_of(frame.passes.at(0)).inputs.at(0);
  const Target& depth = frame.target(std::get<TargetId>(input.image));
  EXPECT_EQ(depth.name, "clouds:depth");
  EXPECT_EQ(depth.format, Format::Depth32f);
  EXPECT_EQ(depth.clear_value.x, 1);
  EXPECT_EQ(input.state.mag_filter, Filter::Nearest);
  EXPECT_EQ(frame.find_target("weather"), std::nullopt);
  EXPECT_EQ(frame.find_target("main:depth"), std::nullopt);
}

TEST_F(Chains, PassesThatFeedNothingAreCulledUnlessKept) {
  const PostChain chain =
      load(chain_json(R"("a": {}, "b": {}, "c": {}, "memory": {"persistent": true})",
                      {copy("main", "a"), copy("main", "b"), copy("main", "a"), copy("b", "c"),
                       copy("a", "memory"), copy("memory", "main"), copy("main", "a")}));
  EXPECT_THAT(outputs_in(frame_of(chain)), ElementsAre("a", "a", "memory", "main"));

  GameFrame kept(screen);
  kept.append(chain);
  GameFrame whole = kept;
  kept.keep("c");
  EXPECT_THAT(outputs_in(std::move(kept).finish()),
              ElementsAre("a", "b", "a", "c", "memory", "main"));
  whole.keep_every_pass();
  EXPECT_EQ(std::move(whole).finish().passes.size(), 7);
}

TEST_F(Chains, TargetsAreFoundByTheSimplestNameThatIsUnique) {
  GameFrame game(screen);
  game.append(load(chain_json(R"("swap": {}, "t:own": {}, "main": {}, "clouds": {})", {})));
  game.append(load(chain_json(R"("swap": {})", {}), {.path = "blur"}));
  EXPECT_EQ(game.keep("minecraft:main"), "main");
  EXPECT_EQ(game.keep("minecraft:main:depth"), "main:depth");
  EXPECT_EQ(game.keep("main@t:a"), "main@t:a");
  EXPECT_EQ(game.keep("clouds"), "clouds@t:a");
  EXPECT_EQ(game.keep("weather"), "weather");
  EXPECT_EQ(game.keep("t:own:depth"), "t:own@t:a:depth");
  EXPECT_EQ(game.keep("minecraft:swap@blur"), "swap@minecraft:blur");
  EXPECT_EQ(game.keep("swap@blur:depth"), "swap@minecraft:blur:depth");
  const auto miss = [&](const char* name) { return error_from([&] { return game.keep(name); }); };
  EXPECT_THAT(miss("swap"), Says("say which: 'swap@blur' and 'swap@t:a'"));
  EXPECT_THAT(miss("minecraft:mian:depth"), Says("did you mean 'main'?"));
  EXPECT_THAT(miss("own"), Says("'t:own'"));
}

TEST_F(Chains, AChainRunTwiceSharesOnlyItsPersistentTargets) {
  const PostChain chain = load(chain_json(R"("a": {}, "memory": {"persistent": true})",
                                          {copy("memory", "a"), copy("a", "memory")}));
  GameFrame game(screen);
  game.fill_main(std::make_shared<const Texture>(Format::Rgba8, screen.width, screen.height));
  game.append(chain);
  game.append(chain);
  const Frame frame = std::move(game).finish();
  EXPECT_THAT(outputs_in(frame), ElementsAre("main", "a", "memory", "a", "a", "memory"));
  EXPECT_TRUE(std::holds_alternative<ClearPass>(frame.passes.at(3).work));
  EXPECT_EQ(frame.targets.size(), 3);
}

TEST_F(Chains, HazardsWarn) {
  load(chain_json(R"("a": {"persistant": true}, "lit": {"clear_color": [2, 0, 0, 1]})",
                  {copy("a", "main"), copy("main", "main"), pass_with(R"("output": "a", "inputs": [
                      {"sampler_name": "A", "target": "lit"},
                      {"sampler_name": "B", "target": "lit", "bilinear": true}])")}));
  EXPECT_THAT(warning_codes(),
              ElementsAre("json-misspelt-key", "chain-clear-color", "chain-unwritten-target",
                          "chain-feedback", "chain-shared-filter"));
}

TEST_F(Chains, WhatTheShaderReadsAndThePassLacksWarns) {
  fragment_shader = R"(#version 150
    #moj_import <globals.glsl>
    uniform sampler2D InSampler; uniform/**/sampler2D NoiseSampler; uniform sampler2D IdleSampler;
    layout(std140) uniform Tint { vec4 Color; };
    layout(std140) uniform Idle { vec4 Unused; };
    #ifdef DEBUG
    vec4 debug() { return texture(IdleSampler, Unused.xy); }
    #endif
    // IdleSampler, Unused
    void main() { texture(InSampler, Color.xy) + texture(NoiseSampler, ScreenSize); })";
  load(chain_json("", {copy("clouds", "main")}));
  ASSERT_THAT(warning_codes(), ElementsAre("chain-missing-input", "chain-missing-block"));
  EXPECT_THAT(to_string(warnings[0]), Says("a.json:2:1: warning", "'NoiseSampler'"));
  EXPECT_THAT(to_string(warnings[1]), Says("'Tint'"));
}

TEST_F(Chains, MistakesAreNamedWithTheirPlaceAndAFix) {
  EXPECT_THAT(error(chain_json(R"("history": {})", {copy("histroy", "main")})),
              Says("a.json:2:", "passes[0].inputs[0].target: no target is named 'histroy'",
                   "did you mean 'history'?"));
  EXPECT_THAT(error(chain_json("", {copy("clouds", "main")}), {.path = "blur"}),
              Says("does not give the target 'clouds'", "may use 'main'"));
  EXPECT_THAT(error(chain_json(R"("a": {}, "minecraft:a": {})", {})), Says("declared twice"));
  EXPECT_THAT(error(chain_json(R"("a": {"width": 0})", {})), Says("targets.a.width", "1 to 16384"));
  EXPECT_THAT(error(chain_json(R"("a": {"width": 16384, "height": 16384})", {})),
              Says("cannot be"));
  EXPECT_THAT(error(chain_json("", std::vector(1025, copy("clouds", "main")))),
              Says("limit of 1024"));
  EXPECT_THAT(error(chain_json("", {pass_with(R"("ouput": "main")")})), Says("'ouput' meant"));
  EXPECT_THAT(pass_error(R"("inputs": [{"sampler_name": "A", "target": "clouds"},
                                       {"sampler_name": "A", "target": "clouds"}])"),
              Says("a.json:3:", "already has an input named 'A'"));
  EXPECT_THAT(pass_error(R"("inputs": [{"sampler_name": "A", "target": "main", "location": "x",
                                        "width": 1, "height": 1}])"),
              Says("both a target and a texture"));
  EXPECT_THAT(pass_error(R"("inputs": [{"sampler_name": "A", "location": "t:x", "width": 1,
                                        "height": 1}])"),
              Says("a.json:2:", "no pack has assets/t/textures/effect/x.png"));
  EXPECT_THAT(pass_error(R"("uniforms": {"A": [{"type": "vec3", "value": [1, 2]}]})"),
              Says("uniforms.A[0].value: expected 3 items"));
  EXPECT_THAT(pass_error(R"("uniforms": {"A": [{"type": "mat4", "value": 1}]})"),
              Says("matrix4x4"));
}

TEST_F(Chains, OlderSchemasAreRecognised) {
  EXPECT_THAT(error(R"({"targets": ["swap"]})"), Says("games 1.16 to 1.21.1", "--game 1.21.1"));
  EXPECT_THAT(error(R"({"passes": [{"program": "post/blit"}]})"), Says("1.21.2 to 1.21.4"));
  EXPECT_THAT(pass_error(R"("uniforms": [])"), Says("game 1.21.5", "holds blocks"));
}

TEST_F(Chains, TheStandInsEffectsAreNativeWhereThereAreBlocks) {
  for (const GameVersion& game : game_versions()) {
    if (!game.has_uniform_blocks || game.name == "26.2") continue;
    Assets assets({.game = game}, warn);
    const std::vector<PackEntry> effects = all_effects(assets.packs());
    EXPECT_EQ(effects.size(), game.name == "26.3" ? 5 : 6);
    for (const PackEntry& effect : effects) {
      const PostChain chain = load_post_chain(assets, {effect.id});
      EXPECT_EQ(chain.mesh->vertex_count, game.pack_format < 69 ? 4 : 3);
      for (const ChainPass& pass : chain.passes) {
        EXPECT_TRUE(pass.shaders->native && pass.shaders->glsl) << game.name << ' ' << pass.name;
      }
    }
  }
  EXPECT_THAT(warning_codes(), IsEmpty());
}

TEST_F(Chains, ReplacingAnyImportedFileTurnsTheNativeFormOff) {
  const Reference blit{{.path = "post/blit"}};
  const auto stand_in = Assets({.game = parse_game_version("63")}, warn).shaders(blit, blit);
  const std::string& import = stand_in->glsl->vertex.files.back();
  ASSERT_THAT(import, testing::EndsWith(".glsl"));
  Assets assets({.packs = {pack({{import.substr(import.find("assets/")), ""}})}}, warn);
  EXPECT_FALSE(assets.shaders(blit, blit)->native);
}

TEST_F(Chains, TheWorkloadsLoadWithoutAWarning) {
  Assets assets({.packs = {workloads_pack()}}, warn);
  EXPECT_EQ(assets.packs().game().name, "1.21.9");
  EXPECT_GE(pack_effects(assets.packs()).size(), 6);
  for (const ResourceId& effect : pack_effects(assets.packs())) {
    EXPECT_EQ(outputs_in(frame_of(load_post_chain(assets, {effect}))).back(), "main");
  }
  EXPECT_THAT(warning_codes(), IsEmpty());
}

TEST_F(Chains, KeyDisplayLoadsAsItIs) {
  INGOT_SKIP_WITHOUT_CORPUS(key_display_pack());
  Assets assets({.packs = {key_display_pack()}}, warn);
  EXPECT_EQ(assets.packs().game().name, "1.21.6");
  const Frame frame = frame_of(load_post_chain(assets, {default_effect(assets.packs()).value()}));
  EXPECT_THAT(outputs_in(frame),
              ElementsAre("final", "hidden_final", "cps_next_data", "main", "cps_last_data"));
  EXPECT_TRUE(draw_of(frame.passes[0]).shaders->native);
  EXPECT_FALSE(draw_of(frame.passes[1]).shaders->native);
  EXPECT_EQ(std::get<1>(draw_of(frame.passes[3]).inputs.at(3).image)->width(), 128);
  EXPECT_THAT(warning_codes(), IsEmpty());
}

}  // namespace
}  // namespace ingot
