// What is particular to the JIT: its analyses, its cache and its loop limits under threads.
#include "glsl/jit/jit.hpp"

#include <gmock/gmock.h>
#include <pthread.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <thread>

#include "glsl/ir/analysis.hpp"
#include "glsl/ir/lower.hpp"
#include "glsl/jit/disk_cache.hpp"
#include "glsl/jit/machine.hpp"
#include "raster/pipeline/draw.hpp"
#include "raster/support/limits.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/repeat.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot::glsl {
namespace {

using testing::HasSubstr;

/// The body starts on line 3 of "test.fsh".
ProgramSource source_with(const std::string& body, const std::string& functions = "") {
  return {{R"(#version 330
              uniform float gain; out vec2 uv; out float level;
              void main() {
                uv = vec2(gl_VertexID == 1, gl_VertexID == 2) * 2.0;
                level = gain + 0.25;
                gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
              })",
           {"test.vsh"}},
          {"#version 330\nuniform float u; uniform sampler2D s; in vec2 uv; in float level; out "
           "vec4 color;" +
               functions + "\nvoid main() {" + body + "}",
           {"test.fsh"}}};
}

Texture render(const Program& program, const Resources& resources = {}, int side = 40) {
  Texture target(Format::Rgba32f, side, side);
  const Mesh triangle{.vertex_count = 3, .indices = {0, 1, 2}};
  draw({.colors = {&target}}, std::array{DrawCall{&program, &triangle, resources}});
  return target;
}

struct Lowered {
  explicit Lowered(const std::string& body) {
    const LinkedProgram linked = compile_and_link(source_with(body));
    function = ir::lower(linked.fragment, {ir::sampler_variants(linked.fragment, {}), 0,
                                           std::vector<bool>(linked.interface.varyings.size())});
    analysis = ir::analyze(function);
  }

  [[nodiscard]] std::vector<ir::Rate> rates_of(ir::Kind kind, Op op = Op::Select) const {
    std::vector<ir::Rate> rates;
    for (const ir::Instruction& instruction : function.instructions) {
      if (instruction.kind == kind && instruction.op == op) rates.push_back(instruction.rate);
    }
    return rates;
  }

  ir::Function function;
  ir::Analysis analysis;
};

TEST(Lowering, HoistsUniformWorkAndFetchesOutOfBranches) {
  const Lowered lowered("if (uv.x > 0.5) color = texelFetch(s, ivec2(3, 4), 0) * sqrt(u);");
  EXPECT_THAT(lowered.rates_of(ir::Kind::Primitive, Op::Sqrt),
              testing::ElementsAre(ir::Rate::Draw));
  EXPECT_THAT(lowered.rates_of(ir::Kind::Gather),
              testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(ir::Rate::Draw)));
}

TEST(Lowering, KeepsALoopCounterScalarThoughLanesBreakApart) {
  const Lowered lowered(
      "for (float i = 0.0; i < u; i++) { if (sqrt(i) > uv.x) break; color += uv.y; }");
  EXPECT_THAT(lowered.rates_of(ir::Kind::Primitive, Op::Sqrt),
              testing::ElementsAre(ir::Rate::Uniform));
}

TEST(Lowering, UnrollsShortLoopsSoThatTheirArraysNeedNoMemory) {
  const std::string fill = "float a[20]; for (int i = 0; i < 20; i++) a[i] = uv.x * float(i);";
  const Lowered unrolled(fill + "color.x = a[7];");
  EXPECT_THAT(unrolled.analysis.loops, testing::IsEmpty());
  EXPECT_EQ(unrolled.function.scratch_words, 0);
  EXPECT_EQ(Lowered(fill + "color.x = a[int(uv.y)];").function.scratch_words, 20);
}

TEST(Jit, AVaryingThatIsConstantInADrawFollowsItsUniforms) {
  const auto program = compile_glsl_with(source_with("color = vec4(level);"), {});
  for (const float gain : {1.0F, 5.0F}) {
    const Resources resources{.uniforms = {{"gain", {std::bit_cast<std::uint32_t>(gain)}}}};
    EXPECT_EQ(render(*program, resources).texel(7, 9).x, gain + 0.25F);
  }
}

TEST(Jit, OneProgramServesSeveralFormatsAndFilters) {
  const auto program = compile_glsl_with(source_with("color = texture(s, uv * 0.0 + 0.5);"), {});
  for (const Format format : {Format::Rgba8, Format::R16f, Format::Rgba8}) {
    Texture texture(format, 2, 1);
    texture.set_texel(1, 0, {1});
    for (const auto& [filter, expected] :
         {std::pair(Filter::Nearest, 1.0F), {Filter::Linear, 0.5F}}) {
      EXPECT_EQ(render(*program, {.samplers = {{"s", {texture, {filter, filter}}}}}).texel(0, 0).x,
                expected);
    }
  }
}

TEST(Jit, AnEndlessLoopNamesOnePixelAtAnyWidthAndThreadCount) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 7);
  const ProgramSource source = source_with(
      "for (int i = 0; i < int(u) + 9; i++) color.y++;\n"
      "while (gl_FragCoord.x + 3.0 * gl_FragCoord.y > 230.0 && color.x >= 0.0) color.x++;");
  for (const int bits : {128, 256, 512}) {
    const auto program = compile_glsl_with(source, {.max_vector_bits = bits});
    for (const int threads : {1, 2, 7}) {
      // The lowest pair of rows that has any is 42 and 43, and there the first is x = 100.
      EXPECT_THAT(tbb::task_arena(threads).execute(
                      [&] { return error_from([&] { return render(*program, {}, 101); }); }),
                  testing::AllOf(HasSubstr("test.fsh:4"), HasSubstr("pixel (100, 43)")));
    }
  }
}

TEST(Jit, APassHasABudgetOfIterations) {
  const auto program =
      compile_glsl_with(source_with("for (int i = 0; i < int(u) + 100; i++) color.x++;"), {});
  constexpr std::uint64_t needed = std::uint64_t{40} * 40 * 100;
  EXPECT_EQ(render(*program, {.limits = {.iterations_per_pass = needed}}).texel(0, 0).x, 100);
  EXPECT_THAT(
      error_from([&] { return render(*program, {.limits = {.iterations_per_pass = needed - 1}}); }),
      HasSubstr("more than 159999 loop iterations"));
}

TEST(Jit, APassPastItsBudgetNamesOneLoopAndPixelAtAnyThreadCount) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 7);
  // The endless loop is met first by a thread that starts higher up.
  const auto program =
      compile_glsl_with(source_with("for (int i = 0; i < int(u) + 9; i++) color.y++;\n"
                                    "for (int i = 0; i < int(u) + 900; i++) color.x++;\n"
                                    "while (gl_FragCoord.y > 8.0) color.z++;"),
                        {});
  for (const int threads : {1, 2, 7}) {
    EXPECT_THAT(tbb::task_arena(threads).execute([&] {
      return error_from([&] { return render(*program, {.limits = {1000, 100'000}}); });
    }),
                testing::AllOf(HasSubstr("test.fsh:4"), HasSubstr("pixel (0, 0)"),
                               HasSubstr("more than 100000 loop iterations")));
  }
}

TEST(Jit, AVertexStagesLoopsHaveTheSameLimits) {
  ProgramSource source = source_with("");
  source.vertex.text = R"(#version 330
      void main() { for (int i = 0; i < gl_VertexID * 500; i++) gl_Position.x++; })";
  const auto program = compile_glsl_with(source, {});
  EXPECT_THAT(error_from([&] { return render(*program, {.limits = {999}}); }),
              HasSubstr("test.vsh:2: error: this loop is still running at vertex 2"));
  EXPECT_THAT(error_from([&] { return render(*program, {.limits = {1000, 1499}}); }),
              testing::AllOf(HasSubstr("test.vsh:2"), HasSubstr("more than 1499")));
}

std::string refusal_of(const std::string& body, const std::string& functions = "") {
  return error_from([&] { return render(*compile_glsl_with(source_with(body, functions), {})); });
}

TEST(Jit, RefusesBranchesThatNestTooDeeplyThroughCalls) {
  const std::string function =
      "void f{1}() {{" + repeat("if (uv.x > color.x) ", 100) + "f{0}(); }}";
  EXPECT_THAT(refusal_of("f50();", "void f0() { color.x++; }" + repeat(function, 50)),
              testing::AllOf(HasSubstr("test.fsh:2"), HasSubstr("inlined-nesting")));
}

TEST(Jit, RefusesAStageWhoseLoweringWouldGrowWithoutBound) {
  const ScopedLimit operations(Limit::JitOperations, 10'000);
  const ScopedLimit steps(Limit::JitSteps, 1'000'000);
  EXPECT_THAT(refusal_of("color = uv.xyxy * gl_FragCoord;" +
                         repeat("color = pow(color, color.yzwx);", 200)),
              testing::AllOf(HasSubstr("test.fsh:3"), HasSubstr("jit-operations")));
  // Unrolled, these fold away to nothing.
  EXPECT_THAT(refusal_of("int k = 0;" + repeat("for (int i{0} = 0; i{0} < 60; i{0}++)", 3) + "{" +
                         repeat("k ^= 1;", 100) + "}"),
              HasSubstr("jit-steps"));
}

TEST(Jit, ALongSwitchIsNoDeeperThanAShortOne) {
  const ScopedLimit nesting(Limit::InlinedNesting, 8);
  const auto program = compile_glsl_with(
      source_with("switch (int(gl_FragCoord.x) * 9) {" +
                  repeat("case {0}: color.x = uv.y * 0.0 + {1}.0; break;", 300) + "}"),
      {});
  const Texture picture = render(*program);
  for (int x = 0; x < 40; ++x) EXPECT_EQ(picture.texel(x, 3).x, x * 9 < 300 ? x * 9 + 1 : 0);
}

TEST(Lowering, GivesOneFunctionsMemoryToTheNext) {
  const LinkedProgram linked = compile_and_link(source_with(
      repeat("f{0}();", 3),
      repeat("void f{0}() {{ float a[5000]; a[int(uv.x)] = u; color += a[int(uv.y)]; }}", 3)));
  EXPECT_EQ(ir::lower(linked.fragment, {.constant_varyings = std::vector<bool>(2)}).scratch_words,
            5000);
}

TEST(SlowJit, AStageWhoseValuesOutgrowItsThreadsStackRuns) {
  const auto draw_it = [](void* /*unused*/) -> void* {
    // Every element is loaded before the first is stored.
    const auto program = compile_glsl_with(
        source_with("float a[40000]; a[int(gl_FragCoord.x)] = gl_FragCoord.y; keep = a;"
                    "color.x = keep[int(gl_FragCoord.x)] + dFdx(uv.y);",
                    "float keep[40000];"),
        {});
    EXPECT_EQ(render(*program, {}, 8).texel(5, 7).x, 7.5F);
    return nullptr;
  };
  if (jit::host_vector_unit(256).lanes < 8) GTEST_SKIP() << "its values would fit the usual stack";
  const tbb::global_control alone(tbb::global_control::max_allowed_parallelism, 1);
  pthread_attr_t small_stack;
  pthread_attr_init(&small_stack);
  pthread_attr_setstacksize(&small_stack, 1 << 20);
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &small_stack, draw_it, nullptr), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&small_stack);
}

TEST(Jit, FillsTheCacheFolder) {
  const TemporaryFolder folder;
  const auto program =
      compile_glsl_with(source_with("color = vec4(uv.x * 0.0 + 0.8125);"), {folder / "new"});
  EXPECT_EQ(render(*program).texel(0, 0).x, 0.8125F);
  // The user's folder, and at least the SPIR-V and the machine code of the fragment stage, which no
  // other test has made.
  EXPECT_GE(std::distance(std::filesystem::recursive_directory_iterator(folder / "new"), {}), 3);
}

class CacheTest : public testing::Test {
 protected:
  std::string get(const std::filesystem::path& cache) {
    return jit::DiskCache(cache).find_or_make(key, [&] {
      ++times_made;
      return contents;
    });
  }

  TemporaryFolder folder;
  std::filesystem::path own_folder = folder / fmt::format("user-{}", geteuid());
  std::string key = jit::cache_key({"a", "b"});
  std::string contents = std::string("object\0code", 11);
  std::filesystem::path entry = own_folder / ("llvmcache-" + key);
  std::atomic<int> times_made = 0;
};

TEST_F(CacheTest, MakesAnEntryOnce) {
  EXPECT_EQ(get(folder.path()), contents);
  EXPECT_EQ(get(folder.path()), contents);
  EXPECT_EQ(times_made, 1);
  EXPECT_NE(key, jit::cache_key({"ab", ""}));
}

TEST_F(CacheTest, RebuildsADamagedEntry) {
  get(folder.path());
  for (const int size : {40, 10, 0}) {
    std::filesystem::resize_file(entry, size);
    times_made = 0;
    EXPECT_EQ(get(folder.path()), contents);
    EXPECT_EQ(get(folder.path()), contents);
    EXPECT_EQ(times_made, 1);
  }
}

TEST_F(CacheTest, RebuildsAnEntryThatWasChangedOrIsAnothers) {
  get(folder.path());
  std::fstream(entry, std::ios::in | std::ios::out).seekp(-1, std::ios::end) << '!';
  EXPECT_EQ(get(folder.path()), contents);
  key = jit::cache_key({"another compiler"});
  contents = "its code";
  std::filesystem::rename(entry, own_folder / ("llvmcache-" + key));
  EXPECT_EQ(get(folder.path()), "its code");
  EXPECT_EQ(times_made, 3);
}

TEST_F(CacheTest, TrustsNoFolderThatOthersCouldWrite) {
  namespace fs = std::filesystem;
  get(folder.path());
  EXPECT_EQ(fs::status(own_folder).permissions() & fs::perms::all, fs::perms::owner_all);
  contents = "fresh";
  fs::permissions(own_folder, fs::perms::group_exec, fs::perm_options::add);
  EXPECT_EQ(get(folder.path()), "fresh");
  fs::permissions(own_folder, fs::perms::owner_all);
  // Only root can give a folder away.
  if (chown(own_folder.c_str(), geteuid() + 1, -1) == 0) {
    EXPECT_EQ(get(folder.path()), "fresh");
    ASSERT_EQ(chown(own_folder.c_str(), geteuid(), -1), 0);
  }
  EXPECT_NE(get(folder.path()), "fresh");
  fs::rename(own_folder, folder / "elsewhere");
  fs::create_directory_symlink("elsewhere", own_folder);
  EXPECT_EQ(get(folder.path()), "fresh");
}

TEST_F(CacheTest, IsSharedByWritersThatRace) {
  std::vector<std::jthread> writers(4);
  for (std::jthread& writer : writers) {
    writer = std::jthread([&] {
      for (int i = 0; i < 50; ++i) {
        EXPECT_EQ(get(folder.path()), contents);
        std::filesystem::remove(entry);
      }
    });
  }
}

TEST_F(CacheTest, WorksWithoutAFolderItCanWrite) {
  EXPECT_EQ(get(folder.write("file", "") / "cache"), contents);
  EXPECT_EQ(get({}), contents);
  EXPECT_EQ(times_made, 2);
}

}  // namespace
}  // namespace ingot::glsl
