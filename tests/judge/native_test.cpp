// A user's native stage with no GLSL twin is judged against what their own GPU renderer drew.
#include <gmock/gmock.h>

#include "bench/images.hpp"
#include "reference/judge/judge.hpp"
#include "tests/gpu/frames.hpp"
#include "tests/judge/native/ripple.hpp"
#include "tests/support/input_error.hpp"

namespace ingot {
namespace {

/// What the user's engine runs. The judge never sees it.
Shaders engine_shaders(const std::string& gain) {
  return {.glsl = ProgramSource{
              {"#version 330\nout vec2 uv; void main() {"
               "  uv = vec2(gl_VertexID == 1, gl_VertexID == 2);"
               "  gl_Position = vec4(uv * vec2(2.3, 3.1) - vec2(0.9, 0.8), 0, 1.0 + uv.y); }\n",
               {"engine.vsh"}},
              {"#version 330\nuniform sampler2D image; in vec2 uv; out vec4 color; void main() {"
               "  vec3 texel = texture(image, uv * 2.0 + sin(uv.y * 9.0) / 30.0).rgb;"
               "  color = vec4(pow(texel + 0.01, vec3(1.3)) * " +
                   gain + ", 1); }\n",
               {"engine.fsh"}}}};
}

Frame ripple_frame(Shaders shaders) {
  const Draw ripple{.shaders = std::make_shared<Shaders>(std::move(shaders)),
                    .mesh = std::make_shared<Mesh>(Mesh{.vertex_count = 3, .indices = {0, 1, 2}}),
                    .inputs = {{"image",
                                std::make_shared<Texture>(bench::photograph(32, 32).with_mipmaps()),
                                {Filter::Linear, Filter::Linear, MipFilter::Linear, Wrap::Repeat,
                                 Wrap::Repeat}}}};
  Frame frame;
  const TargetId main = frame.add_target({.name = "main", .width = 80, .height = 60});
  frame.passes.push_back({"ripple", DrawPass{.colors = {main}, .draws = {ripple}}});
  return frame;
}

Texture draw_ripple(Backend& backend, Shaders shaders) {
  backend.run(ripple_frame(std::move(shaders)));
  return backend.read("main");
}

Shaders native_only() { return {.native = varied_ripple()}; }

using NativeStage = WithGpu;

TEST_P(NativeStage, IsJudgedAgainstACaptureWithItsEnvelope) {
  const FrameSequence sequence = sequence_of(ripple_frame(native_only()));
  const TargetJudgement right =
      judge_capture(sequence, {"main", draw_ripple(*gpu, engine_shaders("1.0"))});
  EXPECT_TRUE(right.passed()) << right.summary();
  EXPECT_GT(right.counts.within_envelope, 0);
  EXPECT_EQ(right.counts.unconstrained, 0);

  const TargetJudgement tinted =
      judge_capture(sequence, {"main", draw_ripple(*gpu, engine_shaders("1.02"))});
  EXPECT_GT(tinted.counts.wrong, 0) << tinted.summary();
}
INGOT_ON_BOTH_APIS(NativeStage);

TEST(NativeStages, DrawTheSameBitsWhenTheyCanBeVaried) {
  const std::unique_ptr<Backend> cpu = make_backend();
  EXPECT_EQ(draw_ripple(*cpu, native_only()).to_words(),
            draw_ripple(*cpu, engine_shaders("1.0")).to_words());
}

TEST(NativeStages, HaveTheEnvelopeThatTheirTwinWould) {
  const Capture capture{"main", draw_ripple(*make_backend(), engine_shaders("1.03"))};
  const VerdictCounts native =
      judge_capture(sequence_of(ripple_frame(native_only())), capture).counts;
  const VerdictCounts twin =
      judge_capture(sequence_of(ripple_frame(engine_shaders("1.0"))), capture).counts;
  EXPECT_GT(twin.wrong, 100);
  EXPECT_NEAR(native.wrong, twin.wrong, twin.wrong / 20.0);
}

TEST(NativeStages, ThatCannotBeVariedAreRefusedWithTheFix) {
  const Frame frame = ripple_frame({.native = fixed_ripple()});
  EXPECT_THAT(error_from([&] {
                judge_capture(sequence_of(frame), {"main", Texture(Format::Rgba8, 80, 60)});
              }),
              testing::HasSubstr("make_varied_native_program"));
}

}  // namespace
}  // namespace ingot
