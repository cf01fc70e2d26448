#include <chrono>
#include <cstdlib>
#include <ctime>
#include <set>

#include "reference/check/builds.hpp"
#include "reference/gl/api.hpp"
#include "reference/gl/context.hpp"
#include "reference/gl/strict_glsl.hpp"
#include "tests/check/fixtures.hpp"
#include "tests/support/corpus.hpp"

namespace ingot::gl {
namespace {

struct Seconds {
  double wall = 0;
  double cpu = 0;
};

Seconds time_of(const auto& action) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  action();
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC};
}

/// Each distinct stage and pair once, as the game does. Returns how many pairs linked.
std::size_t build_on_driver(const std::vector<check::Build>& builds) {
  std::map<ShaderSource, GLuint> stages;
  const auto compiled = [&](const ShaderSource& source, GLenum stage) {
    GLuint& shader = stages[source];
    if (shader != 0) return shader;
    shader = glCreateShader(stage);
    const std::string text = with_extensions_first(source).text;
    const char* characters = text.c_str();
    glShaderSource(shader, 1, &characters, nullptr);
    glCompileShader(shader);
    return shader;
  };
  std::set<std::pair<GLuint, GLuint>> pairs;
  std::size_t linked = 0;
  for (const check::Build& build : builds) {
    if (!build.is_whole()) continue;
    const std::pair pair{compiled(build.source->vertex, GL_VERTEX_SHADER),
                         compiled(build.source->fragment, GL_FRAGMENT_SHADER)};
    if (!pairs.insert(pair).second) continue;
    const GLuint program = glCreateProgram();
    glAttachShader(program, pair.first);
    glAttachShader(program, pair.second);
    glLinkProgram(program);
    GLint status = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &status);
    linked += status != 0 ? 1 : 0;
  }
  return linked;
}

class SlowCheckSpeed : public testing::TestWithParam<const char*> {};

/// The times are only printed, since they depend on the machine.
TEST_P(SlowCheckSpeed, BuildsEveryProgramThatMesaLinks) {
  const CheckOptions options{.pack = corpus_path(GetParam())};
  INGOT_SKIP_WITHOUT_CORPUS(options.pack);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);  // NOLINT(concurrency-mt-unsafe)
  CheckResult result;
  const Seconds ours = time_of([&] { result = check_pack(options); });

  Assets assets({.packs = {options.pack}}, ignore_warning);
  check::FindingList findings(options);
  check::Builds builds;
  check::add_builds(assets, builds, findings);
  const auto contexts = Context::open_all(true);
  const Context::Current current(*contexts.front());
  std::size_t linked = 0;
  const Seconds mesa = time_of([&] { linked = build_on_driver(builds.list); });

  fmt::print("{}: {} stages, {} programs, of which the driver links {}\n", GetParam(),
             result.stages, result.programs, linked);
  fmt::print("check {:.2f} s ({:.2f} of CPU); {} {:.2f} s ({:.2f})\n", ours.wall, ours.cpu,
             contexts.front()->device().description(), mesa.wall, mesa.cpu);
  EXPECT_EQ(result.programs, linked);
}

INSTANTIATE_TEST_SUITE_P(Slow, SlowCheckSpeed,
                         testing::Values("VPT", "vanilla-shaderpack",
                                         "mc_vanilla_shaders/resourcepack-shaders"));

}  // namespace
}  // namespace ingot::gl
