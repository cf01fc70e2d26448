// What each verdict means, on captures whose every texel is known.
#include <gmock/gmock.h>

#include <bit>

#include "passes/scenario/player.hpp"
#include "reference/backends.hpp"
#include "reference/judge/replay.hpp"
#include "reference/judge/sampling_plan.hpp"
#include "tests/gpu/frames.hpp"
#include "tests/judge/pond.hpp"
#include "tests/support/corpus.hpp"
#include "tests/support/input_error.hpp"

namespace ingot {
namespace {

using enum PixelVerdict;
using testing::HasSubstr;

constexpr int side = 16;

/// One pass over a small target, whose capture the test then edits.
struct Shaded {
  explicit Shaded(const std::string& expression, const std::string& declarations = "",
                  Format format = Format::Rgba8)
      : sequence(sequence_of(frame_of(
            {.width = side, .height = side, .format = format},
            {{color_of(expression, "uniform sampler2D image; uniform float zero;" + declarations),
              screen()}}))),
        golden(play(sequence, *make_backend(), "out")) {}

  /// The verdict if the texel at (x, 0) held this word.
  [[nodiscard]] PixelVerdict with_word(int x, std::uint32_t word) const {
    Texture capture = golden;
    capture.writable_words().row(0)[x] = word;
    return judge_capture(sequence, {"out", capture}).verdicts.at(x);
  }

  FrameSequence sequence;
  Texture golden;
};

TEST(Verdicts, OnlyAValueNearATieMayRoundEitherWay) {
  const Shaded reds("(gl_FragCoord.x < 1.0 ? 100.0 : 100.47) / 255.0, 0, 0, 0");
  EXPECT_EQ(reds.with_word(0, 100), Exact);
  EXPECT_EQ(reds.with_word(0, 101), Wrong);
  EXPECT_EQ(reds.with_word(1, 101), WithinEnvelope);
  EXPECT_EQ(reds.with_word(1, 102), Wrong);
  EXPECT_EQ(reds.with_word(1, 99), Wrong);
}

TEST(Verdicts, AHalfMayRoundEitherWayUnlessItIsExact) {
  const Shaded halves("gl_FragCoord.x < 1.0 ? 1.5 : 1.5 + 0.75 / 1024.0", "", Format::R16f);
  EXPECT_EQ(halves.with_word(0, 0x3dff), Wrong);
  EXPECT_EQ(halves.with_word(1, 0x3e01), Exact);
  EXPECT_EQ(halves.with_word(1, 0x3e00), WithinEnvelope);
}

TEST(Verdicts, ACentreOnAnEdgeMayFallEitherSide) {
  // The edge runs through the centres of column 4.
  const float edge = 4.5F / 8 - 1;
  const auto mesh = triangles({{{edge, -3, 0, 1}}, {{3, 0, 0, 1}}, {{edge, 3, 0, 1}}});
  Shaded covered("1");
  covered.sequence =
      sequence_of(frame_of({.width = side, .height = side}, {{color_of("1"), mesh}}));
  covered.golden = play(covered.sequence, *make_backend(), "out");
  EXPECT_EQ(covered.with_word(3, ~0U), Wrong);
  EXPECT_EQ(covered.with_word(4, 0), WithinEnvelope);
  EXPECT_EQ(covered.with_word(5, 0), Wrong);
}

TEST(Verdicts, AFusedProductAndAReciprocalAreLegal) {
  // 0.1 * 10 - 1 is 0, but above it if fused. 41 * (1 / 41) is below 1.
  const Shaded fused("float((0.1 + zero) * 10.0 - 1.0 > 0.0), 0, 0, 0");
  EXPECT_EQ(fused.with_word(0, 0), Exact);
  EXPECT_EQ(fused.with_word(0, 255), WithinEnvelope);
  EXPECT_EQ(Shaded("floor((41.0 + zero) / (41.0 - zero)), 0, 0, 0").with_word(0, 0),
            WithinEnvelope);
  EXPECT_EQ(Shaded("floor((32.0 + zero) / (32.0 - zero)), 0, 0, 0").with_word(0, 0), Wrong);
}

TEST(Verdicts, WhatIsUndefinedOrChaoticIsUnconstrainedWhereItIsUsed) {
  for (const std::string cause :
       {"pow(zero - 0.5, 0.5)", "normalize(vec2(zero)).x", "float(7 / int(zero))",
        "float((int(zero) - 7) % 3)", "texelFetch(image, ivec2(5), 0).r", "unset()",
        "vec2(0.5, 0.25)[int(zero) + 2]", "step(0.999, fract(sin(value.x + 0.1) * 43758.5))"}) {
    const Shaded shaded("gl_FragCoord.x < 1.0 ? " + cause + " : 0.0, 0, 0, 0",
                        "float unset() { float x; if (zero > 1.0) x = 0.0; return x; }");
    EXPECT_EQ(shaded.with_word(0, 77), Unconstrained) << cause;
    EXPECT_EQ(shaded.with_word(1, 77), Wrong) << cause;
  }
}

TEST(Verdicts, TooLargeAnUnconstrainedShareFails) {
  const Shaded hash("vec3(fract(dot(value.xy, vec2(1234.567, 7654.321)) * 19.19)), 1");
  const Shaded other("vec3(fract(dot(value.xy, vec2(4321.567, 6754.321)) * 17.17)), 1");
  const TargetJudgement judgement = judge_capture(hash.sequence, {"out", other.golden});
  EXPECT_EQ(judgement.counts.wrong, 0);
  EXPECT_GT(judgement.unconstrained_share(), 0.5);
  EXPECT_FALSE(judgement.passed());
  EXPECT_THAT(judgement.summary(), HasSubstr("the limit is 2%"));
}

TEST(Verdicts, AStochasticSequenceMayBeAllNoiseButNotAllUndefined) {
  Shaded hash("vec3(fract(dot(value.xy, vec2(1234.567, 7654.321)) * 19.19)), 1");
  const Shaded other("vec3(fract(dot(value.xy, vec2(4321.567, 6754.321)) * 17.17)), 1");
  hash.sequence.stochastic = true;
  const TargetJudgement noise = judge_capture(hash.sequence, {"out", other.golden});
  EXPECT_TRUE(noise.passed());
  EXPECT_THAT(noise.summary(), HasSubstr("stochastic, with"));

  Shaded undefined("vec3(pow(zero - 0.5, 0.5)), 1");
  undefined.sequence.stochastic = true;
  EXPECT_FALSE(judge_capture(undefined.sequence, {"out", other.golden}).passed());
}

TEST(Verdicts, DataIsHeldToItsDecodedEnvelope) {
  // Column 0 holds 65535 or 65536, by how a product rounds. Column 1 holds 7.
  Shaded data("vec3(ivec3(number()) >> ivec3(16, 8, 0) & 255) / 255.0, 1",
              "int number() { return gl_FragCoord.x < 1.0 ? int((0.1 + zero) * 655360.0 / 3.0 * "
              "3.0) : 7; }");
  data.sequence.data_targets["out"] = TexelEncoding::Int24;
  const auto holding = [](std::uint32_t number) { return __builtin_bswap32(number << 8 | 255); };
  EXPECT_THAT(data.with_word(0, holding(65535)), testing::AnyOf(Exact, WithinEnvelope));
  EXPECT_THAT(data.with_word(0, holding(65536)), testing::AnyOf(Exact, WithinEnvelope));
  // Each of its bytes lies between those of the two.
  EXPECT_EQ(data.with_word(0, holding(0x018080)), Wrong);
  EXPECT_EQ(data.with_word(1, holding(7)), Exact);
  EXPECT_EQ(data.with_word(1, holding(6)), Wrong);
}

TEST(Verdicts, TheMapCountsAndWorstPixelsAgree) {
  const Shaded grey("vec4(0.4)");
  Texture capture = grey.golden;
  capture.set_texel(2, 3, {0.4F, 0.6F, 0.4F, 0.4F});
  capture.set_texel(9, 5, {0.4F, 0.4F, 1, 0.4F});
  const TargetJudgement judgement = judge_capture(grey.sequence, {"out", capture});
  EXPECT_EQ(judgement.verdicts[3 * side + 2], Wrong);
  EXPECT_EQ(judgement.verdict_picture().texel(9, 5).x, 1);
  ASSERT_EQ(judgement.worst.size(), 2);
  EXPECT_EQ(judgement.worst[1].x, 2);
  EXPECT_EQ(judgement.summary(),
            "254 exact, 0 within the envelope, 0 unconstrained, 2 wrong; "
            "texel (9, 5) is (102, 102, 255, 102), but must be (102, 102, 102, 102)");
}

TEST(Captures, MayBeTakenAfterAnyPass) {
  const FrameSequence sequence = pond();
  const std::unique_ptr<Backend> cpu = make_backend();
  std::vector<Capture> captures;
  cpu->run(sequence.frame(2), [&](const Pass& /*pass*/) {
    if (captures.size() < 4) captures.push_back({"scene", cpu->read("scene"), captures.size()});
  });
  captures.push_back({"scene", captures[2].image});
  const std::vector<TargetJudgement> judgements = judge_captures(sequence, captures);
  for (int i = 0; i < 4; ++i) EXPECT_EQ(judgements[i].counts.exact, 128 * 96);
  EXPECT_FALSE(judgements[4].passed());
}

TEST(Captures, ThatPassAreTheInputsOfLaterOnes) {
  // The first pass is nearly a tie, and the second copies it.
  Frame frame =
      frame_of({.width = 1, .height = 1}, {{color_of("100.47 / 255.0, 0, 0, 0"), screen()}});
  const TargetId copy = frame.add_target({.name = "copy", .width = 1, .height = 1});
  frame.passes.push_back({"copy", CopyPass{TargetId{0}, copy}});
  const auto verdict_of_copy = [&](std::uint32_t first, std::uint32_t second) {
    const std::array captures{Capture{"copy", *row_of({second}, Format::Rgba8), 1},
                              Capture{"out", *row_of({first}, Format::Rgba8), 0}};
    return judge_captures(sequence_of(frame), captures).at(0).verdicts.at(0);
  };
  EXPECT_EQ(verdict_of_copy(101, 101), Exact);
  EXPECT_EQ(verdict_of_copy(101, 100), Wrong);
  EXPECT_EQ(verdict_of_copy(7, 101), WithinEnvelope);
}

TEST(Captures, StateMayHaveDriftedOverEarlierFrames) {
  // Each frame adds a value that is nearly a tie, so a GPU may gain one more each time.
  Frame frame = frame_of({.width = 1, .height = 1, .persistent = true},
                         {{color_of("texture(image, vec2(0.5)).r + 10.47 / 255.0, 0, 0, 0",
                                    "uniform sampler2D image;"),
                           screen(),
                           {{"image", TargetId{0}}}}});
  FrameSequence sequence = sequence_of(std::move(frame));
  sequence.judged = {4};
  const auto verdict_of = [&](std::uint32_t red) {
    const Texture capture = Texture::from_words(Format::Rgba8, 1, 1, std::array{red});
    return judge_capture(sequence, {"out", capture}).verdicts.at(0);
  };
  EXPECT_EQ(verdict_of(50), Exact);
  EXPECT_EQ(verdict_of(55), WithinEnvelope);
  EXPECT_EQ(verdict_of(56), Wrong);
}

TEST(Captures, OneThatDoesNotFitIsRefused) {
  const auto error_for = [](const Capture& capture) {
    return error_from([&] { return judge_capture(pond(), capture); });
  };
  const Texture image(Format::Rgba8, 128, 96);
  EXPECT_THAT(error_for({"mian", image}), HasSubstr("no target named 'mian'"));
  EXPECT_THAT(error_for({"glow", image}), HasSubstr("is 128x96, but the target is 64x48"));
  EXPECT_THAT(error_for({"depth", image}), HasSubstr("not in the target's format"));
  EXPECT_THAT(error_for({"main", image, 11}), HasSubstr("no pass 11"));
  EXPECT_THAT(error_from([&] { return judge_capture({}, {"main", image}); }),
              HasSubstr("needs frames"));
}

TEST(Sequences, TakeAScenariosShotsAndDataTargets) {
  Scenario scenario = load_scenario(source_folder() / "data/scenarios/keydisplay.json");
  scenario.data_targets = {{{.target = "key_state"}, TexelEncoding::Int24}};
  const Player player(scenario);
  const FrameSequence sequence = sequence_of(player);
  EXPECT_THAT(sequence.judged, testing::ElementsAre(10, 23));
  EXPECT_EQ(sequence.data_targets.at(target_in_frame(player, {.target = "key_state"})),
            TexelEncoding::Int24);

  scenario.data_targets[0].shot = {.target = "key_stat", .location = {"keys.json", 7}};
  EXPECT_THAT(error_from([&] { return sequence_of(Player(scenario)); }), HasSubstr("keys.json:7"));
}

TEST(Variations, ChangeNoBitWhenEveryKnobIsAtRest) {
  const Frame frame = pond().frame(0);
  judge::Replayer replayer({});
  judge::TargetState state(frame, {});
  Variation fine;
  fine[Knob::Garbage] = 1;
  for (const Pass& pass : frame.passes) {
    const std::vector<Texture> exact = replayer.run(state, pass);
    for (const Variation& resting : {Variation{}, fine}) {
      const std::vector<Texture> varied = replayer.run(state, pass, resting, nullptr);
      EXPECT_TRUE(std::ranges::equal(exact, varied, judge::have_same_texels)) << pass.name;
    }
    state.take(pass, exact);
  }
}

TEST(Variations, GiveTheSameTexelsWithinAFocus) {
  const Frame frame = pond().frame(0);
  judge::Replayer replayer({});
  judge::TargetState state(frame, {});
  judge::Focus focus(128, 96);
  for (int i = 0; i < 96; i += 3) focus.add(127 - i, i);
  const Variation variation = judge::legal_variation(6);
  for (const Pass& pass : frame.passes) {
    const std::vector<Texture> whole = replayer.run(state, pass, variation, nullptr);
    if (focus.fits(whole[0])) {
      const Texture part = replayer.run(state, pass, variation, &focus)[0];
      EXPECT_TRUE(judge::have_same_texels(focus.merge(part, whole[0]), whole[0])) << pass.name;
    }
    state.take(pass, whole);
  }
}

TEST(Variations, GiveTheSameVerdictsOnAnyNumberOfThreads) {
  const std::unique_ptr<Backend> cpu = make_backend();
  const Capture capture{"main", play(pond(), *with_fault(*cpu, pond_faults().at(2)))};
  const TargetJudgement alone = judge_capture(pond(), capture, {.threads = 1});
  EXPECT_GT(alone.counts.within_envelope, 0);
  EXPECT_TRUE(alone.verdicts == judge_capture(pond(), capture, {.threads = 5}).verdicts);
}

}  // namespace
}  // namespace ingot
