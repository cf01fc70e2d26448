// What becomes of each fragment, and the lines that a trace shows.
#include <cstring>

#include "reference/backends.hpp"
#include "reference/golden/render_files.hpp"
#include "reference/inspect/pixel_draw.hpp"
#include "tests/cli/command.hpp"

namespace ingot {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Not;

/// Each triangle covers the target, at clip depth z. It faces away if `turn` is -1.
struct Layer {
  float z = 0;
  float turn = 1;
  float alpha = 1;
};

TracedDraw trace_layers(const std::vector<Layer>& layers, const DrawState& state) {
  std::vector<float> floats;
  Mesh mesh{.attributes = {{.name = "Corner"}}, .stride_bytes = 16};
  for (const auto [z, turn, alpha] : layers) {
    floats.insert(floats.end(), {-3 * turn, -1, z, alpha, 3 * turn, -1, z, alpha, 0, 3, z, alpha});
    for (int corner = 0; corner < 3; ++corner) mesh.indices.push_back(mesh.vertex_count++);
  }
  mesh.vertex_data.resize(4 * floats.size());
  std::memcpy(mesh.vertex_data.data(), floats.data(), mesh.vertex_data.size());
  static const auto shaders = std::make_shared<const Shaders>(Shaders{
      ProgramSource{{"#version 330\nin vec4 Corner; flat out float alpha;\n"
                     "void main() { gl_Position = vec4(Corner.xyz, 1); alpha = Corner.w; }",
                     {"layer.vsh"}},
                    {"#version 330\nflat in float alpha; out vec4 color;\n"
                     "void main() { if (alpha == 0.0) discard; color = vec4(1, 1, 1, alpha); }",
                     {"layer.fsh"}}}});
  const Draw draw{.shaders = shaders, .mesh = std::make_shared<const Mesh>(mesh), .state = state};

  PixelTargets targets{3, 1, Texture(Format::Depth32f, 8, 8), Texture(Format::Depth32f, 1, 1),
                       Texture(Format::Rgba8, 1, 1)};
  targets.depth->clear({1});
  TracePrograms programs({});
  return draw_pixel({.draw = &draw}, programs, targets);
}

std::vector<Fate> fates_in(const TracedDraw& draw) {
  std::vector<Fate> fates;
  fates.reserve(draw.fragments.size());
  for (const TracedFragment& fragment : draw.fragments) fates.push_back(fragment.fate);
  return fates;
}

TEST(PixelDraw, SaysWhyEachFragmentIsRejected) {
  using enum Fate;
  DrawState state{.cull = Cull::Back, .depth_compare = Compare::Less, .depth_write = true};
  const BlendFunction over{BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha};
  state.colors[0].blend = {over, over};
  const TracedDraw draw = trace_layers({{.z = -2},
                                        {.z = 0.5F, .alpha = 0.2F},
                                        {.z = 0.75F},
                                        {.z = 0, .turn = -1},
                                        {.z = 0, .alpha = 0},
                                        {.z = 2},
                                        {.z = NAN},
                                        {.z = 0, .alpha = 0.5F}},
                                       state);
  ASSERT_THAT(fates_in(draw),
              ElementsAre(TooNear, Written, Hidden, Culled, Discarded, TooFar, Written));
  EXPECT_EQ(draw.broken_triangles, 1U);
  EXPECT_EQ(draw.fragments[2].depth, 0.875F);
  EXPECT_EQ(draw.fragments[2].stored_depth, 0.75F);
  EXPECT_THAT(draw.fragments[6].vertices, ElementsAre(21, 22, 23));
  EXPECT_EQ(draw.fragments[1].result->numbers[0], 51);
  EXPECT_EQ(draw.fragments[6].result->numbers[0], 153);

  EXPECT_THAT(fates_in(trace_layers({{}}, {.scissor = Rect{0, 0, 3, 8}})), ElementsAre(Scissored));
  EXPECT_TRUE(trace_layers({{}}, {.viewport = Rect{4, 0, 4, 8}}).is_outside_viewport);
}

/// The oracle's fragments must add up to what the fast rasterizer left. Returns how many it wrote.
int expect_traces_to_add_up(const Player& player, const std::string& target, int step) {
  ChosenFrame chosen(player, 0);
  const std::unique_ptr<Backend> backend = make_backend();
  int written = 0;
  for (int y = 1; y < player.size().height; y += step) {
    player.begin(*backend);
    const PixelTrace trace = trace_pixel(
        chosen, *backend, chosen.select(chosen.find_target(target, {}), Rect{2 * y, y, 1, 1}), {});
    for (const TracedPass& pass : trace.passes) {
      if (pass.kind != TracedPass::Kind::Draw) continue;
      DecodedTexel texel = pass.before;
      for (const TracedDraw& draw : pass.draws) {
        for (const TracedFragment& fragment : draw.fragments)
          texel = fragment.result.value_or(texel);
        written += std::ranges::count(draw.fragments, Fate::Written, &TracedFragment::fate);
      }
      EXPECT_EQ(texel.numbers, pass.after.value().numbers) << pass.name << ", row " << y;
    }
  }
  return written;
}

TEST(PixelTrace, AddsUpToTheFrameOfTheBuiltInWorld) {
  const Player player(Scenario{.size = ScreenSize{64, 32}});
  EXPECT_GE(expect_traces_to_add_up(player, "main", 9), 4);
  EXPECT_GE(expect_traces_to_add_up(player, "main:depth", 31), 1);
}

TEST(SlowPixelTrace, AddsUpToAVoxelFrame) {
  const Player player(load_scenario(source_folder() / "data/scenarios/voxel-yard.json",
                                    {.size = ScreenSize{128, 64}}));
  for (const char* target : {"scene", "glow", "scene_depth"}) {
    EXPECT_GE(expect_traces_to_add_up(player, target, 13), 3) << target;
  }
}

class Trace : public Command {
 public:
  Trace() {
    write_scenario("s.json");
    folder.write("pack/assets/test/shaders/include/sum.glsl",
                 R"(struct Pair { int low; ivec2 high[2]; };
int sum(const int last, out Pair pair) {
  int total = 0;
  for (int i = 1; ; ++i) {
    total += i;
    if (i == last)
      break;
  }
  pair.high[last - 1].y = total;
  return total;
}
)");
    folder.write("pack/assets/test/shaders/post/blue.fsh", R"(#version 330
#moj_import <test:sum.glsl>
in vec2 texCoord;
out vec4 fragColor;
void main() {
  Pair pair;
  float slope = dFdx(gl_FragCoord.x * gl_FragCoord.x);
  if (gl_FragCoord.x > 3.0) {
    return;
  }
  fragColor = vec4(sum(2, pair), slope, 0, 255) / 255.0;
}
)");
  }
};

TEST_F(Trace, ShowsEachExecutedLineWithItsValues) {
  EXPECT_THAT(shell("ingot trace out/s.json --pass blue --at 2,1 | sed -n 's/^      //p'").out,
              testing::HasSubstr(R"(blue.fsh:7  float slope = dFdx(gl_FragCoord.x * gl_FragCoord.x);
| reads gl_FragCoord.x = 2.5
| sets slope = 6
blue.fsh:8  if (gl_FragCoord.x > 3.0) {
| reads gl_FragCoord.x = 2.5
| finds false
blue.fsh:11  fragColor = vec4(sum(2, pair), slope, 0, 255) / 255.0;
| calls sum(last = 2) = 3
|   sum.glsl:3  int total = 0;
|   | sets total = 0
|   sum.glsl:4  for (int i = 1; ; ++i) {
|   | sets i = 1
|   sum.glsl:5  total += i;
|   | reads i = 1, total = 0
|   | sets total = 1
|   sum.glsl:6  if (i == last)
|   | reads i = 1
|   | finds false
|   sum.glsl:4  for (int i = 1; ; ++i) {
|   | reads i = 1
|   | sets i = 2
|   sum.glsl:5  total += i;
|   | reads i = 2, total = 1
|   | sets total = 3
|   sum.glsl:6  if (i == last)
|   | reads i = 2
|   | finds true
|   sum.glsl:7  break;
|   sum.glsl:9  pair.high[last - 1].y = total;
|   | reads total = 3
|   | sets pair.high[1].y = 3
|   sum.glsl:10  return total;
|   | reads total = 3
)"));
  // Its neighbour in the quad takes the other way.
  EXPECT_THAT(shell("ingot trace out/s.json --pass blue --at 3,1"),
              AllOf(prints("| finds true\n      blue.fsh:9  return;\n"), Not(prints("sum("))));
}

TEST_F(Trace, ShowsNoLineThatDidNotRun) {
  folder.write("pack/assets/test/shaders/post/blue.fsh", R"(#version 330
out vec4 fragColor;
void main() {
  bool is_far = gl_FragCoord.x > 9.0;
  int column = int(gl_FragCoord.x);
  if (is_far) fragColor.r = 1.0;
  if (is_far) {
    fragColor.g = 1.0;
  }
  switch (column) {
    case 1:
      break;
    default:
      fragColor.b = 1.0;
  }
  while (is_far) {
    fragColor.a += 1.0;
    continue;
  }
  if (column == 5) {
    return;
  }
  fragColor.a = max(float(column) + 1.0,  // Two lines, and one statement.
                    fragColor.g * 2.0);
  if (false) fragColor.a = 0.0;
}
)");
  EXPECT_THAT(shell("ingot trace out/s.json --pass blue --at 1,1"),
              prints("1.0, fragColor.g * 2.0);\n      | reads column = 1, fragColor.y = 0\n      | "
                     "sets fragColor.w = 2\n      out"));
  EXPECT_EQ(
      shell("ingot trace out/s.json --pass blue --at 1,1 | grep -o 'fsh:[0-9]*' | cut -c5- | xargs")
          .out,
      "4 5 6 7 10 12 16 20 23\n");
}

TEST_F(Trace, NarrowsItsLines) {
  const std::string trace = "ingot trace out/s.json --pass blue --at 2,1 ";
  EXPECT_THAT(shell(trace + "--brief"),
              AllOf(prints("leaving [3, 6, 0, 255]"), Not(prints("blue.fsh:"))));
  EXPECT_THAT(shell(trace + "--function main"),
              AllOf(prints("blue.fsh:7"), Not(prints("sum.glsl"))));
  EXPECT_THAT(shell(trace + "--reads total"),
              AllOf(prints("sum.glsl:10"), Not(prints("sum.glsl:3"))));
  EXPECT_THAT(shell(trace + "--depth 0"),
              AllOf(prints("calls sum(last = 2) = 3"), Not(prints("sum.glsl"))));
  EXPECT_THAT(shell(trace + "--writes total | grep -o '[a-z.]*:[0-9][0-9]*  ' | tr -d '\\n'").out,
              "blue.fsh:11  sum.glsl:3  sum.glsl:5  sum.glsl:5  ");
  EXPECT_THAT(
      shell(trace + "--max-lines 3"),
      AllOf(prints("more lines follow"), prints("out fragColor"), Not(prints("sum.glsl:5"))));
}

TEST_F(Trace, NamesTheTexelThatIsRead) {
  write_scenario(
      "s.json",
      R"("frames": 3, "data": [{"target": "count", "fields": [{"name": "last", "at": [0, 0]}]}])");
  EXPECT_THAT(shell("ingot trace out/s.json --pass post/count --at 0,0"),
              AllOf(prints("samples InSampler at (0, 0)"),
                    prints("from count (0, 0): last = [2, 0, 0, 255]"), prints("sets count = 3")));
  EXPECT_THAT(shell("ingot trace out/s.json --pass post/count --at 0,0 --json | tr -d ' \\n'"),
              prints(R"({"kind":"write","name":"count","value":3})"));
}

TEST_F(Trace, FollowsAVertex) {
  // The game's screen triangle has its corners at (-1, -1), (3, -1) and (-1, 3).
  EXPECT_THAT(shell("ingot trace out/s.json --pass blue --vertex 1"),
              AllOf(exits(0), prints("in  gl_VertexID = 1"),
                    prints("out gl_Position = (3, -1, 0, 1)"), prints("out texCoord = (2, 0)"),
                    prints("pixel (8, 0) and depth 0.5, beyond the right plane")));
  EXPECT_THAT(shell("ingot trace out/s.json --pass blue --vertex 3"),
              AllOf(exits(2), says("0 to 2")));
  EXPECT_THAT(shell("ingot trace out/s.json --pass blue --vertex 0 --draw 1"),
              AllOf(exits(2), says("0 to 0")));
  EXPECT_THAT(shell("ingot trace out/s.json --vertex 0"), AllOf(exits(2), says("post/blue")));
}

TEST_F(Trace, ShowsALoopThatNeverEnds) {
  write_counter_pack(folder, "pack", hang_in_third_frame);
  EXPECT_THAT(shell("ingot trace out/s.json --frames 3 --target next --at 0,0 --limit loop=9999 "
                    "--max-lines 9"),
              AllOf(exits(2), prints("a loop that does not end"), prints("sets fragColor.z = 2"),
                    says("count.fsh:9")));
}

}  // namespace
}  // namespace ingot
