#include "tests/post/effect_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>
#include <variant>

#include "passes/pack/game_frame.hpp"
#include "passes/pack/post_chain.hpp"
#include "reference/backends.hpp"

namespace ingot {
namespace {

std::vector<Texture> draw_outputs(const Frame& frame, BackendKind kind, ShaderForm form) {
  const std::unique_ptr<Backend> backend = make_backend({.kind = kind, .shaders = form});
  std::vector<Texture> outputs;
  backend->run(frame, [&](const Pass& pass) {
    if (const auto* draws = std::get_if<DrawPass>(&pass.work)) {
      outputs.push_back(backend->read(frame.target(draws->colors.front()).name));
    }
  });
  return outputs;
}

void expect_same(const std::vector<Texture>& actual, const std::vector<Texture>& expected,
                 std::string_view way) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t pass = 0; pass < actual.size(); ++pass) {
    const Picture picture = [&](int x, int y) { return color_at(expected[pass], x, y); };
    ASSERT_TRUE(shows(actual[pass], picture)) << way << ", pass " << pass;
  }
}

std::vector<Texture> run_as_glsl(const Frame& frame) {
  std::vector<Texture> expected = draw_outputs(frame, BackendKind::Reference, ShaderForm::Glsl);
  expect_same(draw_outputs(frame, BackendKind::Cpu, ShaderForm::Glsl), expected, "GLSL on cpu");
  return expected;
}

}  // namespace

Color color_at(const Texture& image, int x, int y) {
  const auto [r, g, b, a] =
      image.texel(std::clamp(x, 0, image.width() - 1), std::clamp(y, 0, image.height() - 1));
  return {r, g, b, a};
}

Texture paint(Format format, const Picture& picture) {
  Texture image(format, screen_width, screen_height);
  for (int y = 0; y < screen_height; ++y) {
    for (int x = 0; x < screen_width; ++x) {
      const Color color = picture(x, y);
      image.set_texel(x, y, make_vec<4>([&](int i) { return static_cast<float>(color[i]); }));
    }
  }
  return image;
}

testing::AssertionResult shows(const Texture& image, const Picture& picture, double slack_steps) {
  int skipped = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const Color expected = picture(x, y);
      const Color actual = color_at(image, x, y);
      if (expected.size() == 0) ++skipped;
      for (std::size_t c = 0; c < expected.size(); ++c) {
        const double ideal = std::clamp(expected[c], 0.0, 1.0) * 255;
        if (std::abs(actual[c] * 255 - ideal) <= 0.5 + slack_steps) continue;
        return testing::AssertionFailure()
               << fmt::format("channel {} of pixel ({}, {}) is {:.0f}, not {:.3f}", c, x, y,
                              actual[c] * 255, ideal);
      }
    }
  }
  if (skipped * 20 <= image.width() * image.height()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << skipped << " pixels have no expected value";
}

bool EffectTest::draws_quads() {
  return parse_game_version(GetParam()).post_geometry == PostGeometry::Quad;
}

std::string EffectTest::vertex_id(std::string_view quad_shader) {
  return std::string(draws_quads() ? quad_shader : "core/screenquad");
}

void EffectTest::write(const std::string& path, std::string_view text) {
  pack_.write("assets/minecraft/" + path, text);
}

void EffectTest::write_effect(std::string_view vertex, std::string_view fragment,
                              std::string_view rest) {
  write("post_effect/custom.json",
        fmt::format(R"({{"targets": {{"swap": {{}}}}, "passes": [{{"vertex_shader": "{}",
                        "fragment_shader": "{}", "output": "swap", {}}}]}})",
                    vertex, fragment, rest));
}

Assets EffectTest::open_assets() {
  pack_.write("pack.mcmeta", R"({"pack": {"description": "", "pack_format": 63}})");
  pack_.write("assets/minecraft/.keep", "");
  return {{.packs = {pack_.path()}, .game = parse_game_version(GetParam())}, ignore_warning};
}

Frame EffectTest::build(std::string_view effect, const Scene& scene) {
  GameFrame game({.width = screen_width, .height = screen_height});
  for (const auto& [name, image] : scene) {
    TargetId target = game.game_target(name.substr(0, name.find(':')));
    if (name.ends_with(":depth")) target = game.depth_of(target);
    game.frame().passes.push_back(
        {.name = "fill " + name, .work = CopyPass{std::make_shared<const Texture>(image), target}});
  }
  Assets assets = open_assets();
  game.append(load_post_chain(assets, {ResourceId::parse(effect)}));
  game.keep_every_pass();
  return std::move(game).finish();
}

std::vector<Texture> EffectTest::run(std::string_view effect, const Scene& scene) {
  const Frame frame = build(effect, scene);
  for (const Pass& pass : frame.passes) {
    if (const auto* draws = std::get_if<DrawPass>(&pass.work)) {
      EXPECT_TRUE(draws->draws.front().shaders->native) << pass.name << " has no native form";
    }
  }
  std::vector<Texture> expected = run_as_glsl(frame);
  expect_same(draw_outputs(frame, BackendKind::Cpu, ShaderForm::Native), expected, "native on cpu");
  expect_same(draw_outputs(frame, BackendKind::Reference, ShaderForm::Native), expected,
              "native on reference");
  return expected;
}

std::vector<Texture> EffectTest::run_glsl(std::string_view effect, const Scene& scene) {
  return run_as_glsl(build(effect, scene));
}

}  // namespace ingot
