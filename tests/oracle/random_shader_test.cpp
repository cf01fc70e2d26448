// Holds the JIT to the interpreter. INGOT_RANDOM_SHADERS sets how many shaders are tried, and
// INGOT_RANDOM_SEED the first one's seed.
#include "tests/oracle/random_shader.hpp"

#include <cstdlib>
#include <set>

#include "glsl/jit/jit.hpp"
#include "reference/oracle/interpreter.hpp"
#include "tests/oracle/shading.hpp"

namespace ingot {
namespace {

// Odd, so that the edges have helper invocations, and wider than the widest batch.
constexpr int columns = 37;
constexpr int rows = 5;

std::uint32_t setting(const char* name, std::uint32_t otherwise) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return text == nullptr ? otherwise : static_cast<std::uint32_t>(std::stoul(text));
}

std::vector<std::uint32_t> shade(const Program& program, std::uint32_t seed) {
  return draw_screen(program, random_shader_resources(seed), columns, rows).to_words();
}

TEST(RandomShaders, MostlyDifferFromPixelToPixel) {
  int varied = 0;
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const auto words = shade(*interpret_glsl(program_of(random_fragment_shader(seed))), seed);
    if (std::set(words.begin(), words.end()).size() > columns) ++varied;
  }
  EXPECT_GE(varied, 30);
}

TEST(RandomShaders, JitMatchesInterpreter) {
  const std::uint32_t first = setting("INGOT_RANDOM_SEED", 0);
  for (std::uint32_t seed = first; seed < first + setting("INGOT_RANDOM_SHADERS", 24); ++seed) {
    const ProgramSource source = program_of(random_fragment_shader(seed));
    SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, source.fragment.text));
    const auto expected = shade(*interpret_glsl(source), seed);
    const auto actual =
        shade(*compile_glsl_with(source, {.max_vector_bits = 128 << (seed % 3)}), seed);
    const auto word = std::ranges::mismatch(expected, actual).in1 - expected.begin();
    EXPECT_TRUE(expected == actual)
        << "first at pixel (" << word / 4 % columns << ", " << word / 4 / columns << ")";
  }
}

}  // namespace
}  // namespace ingot
