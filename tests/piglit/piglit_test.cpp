// piglit's tests of the language, on the JIT and the oracle. docs/conformance.md has the results.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <functional>
#include <regex>

#include "raster/support/parallel.hpp"
#include "tests/piglit/eligible.hpp"
#include "tests/piglit/runner.hpp"

namespace ingot::piglit {
namespace {

using testing::HasSubstr;

/// docs/conformance.md explains each.
constexpr auto known_failures = std::to_array<std::string_view>({
    "fs-textureLod-miplevels-biased",
    "fs-underflow-mul-compare-zero",
    "glsl-const-builtin-degrees",
    "glsl-const-folding-01",
    "vs-out-conversion-int-to-float-vec4-index",
    "vs-textureLod-miplevels-biased",
});

std::string setting(const char* variable, const char* otherwise) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe)
  return value == nullptr ? otherwise : value;
}

class Piglit : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder_ / "generated_tests")) {
      GTEST_SKIP() << "needs piglit in " << folder_
                   << ": run scripts/test, or set INGOT_PIGLIT to its library folder";
    }
  }

  /// Runs the eligible tests among the chosen candidates, and returns how many there were.
  int run_chosen(const std::function<bool(std::size_t index, const std::string& name)>& is_chosen) {
    const std::vector<std::string> names = candidate_names(folder_);
    std::vector<std::optional<std::string>> faults(names.size());
    parallel_for_each_index(names.size(), [&](std::size_t i) {
      if (!is_chosen(i, names[i])) return;
      if (const auto test = load_if_eligible(folder_, names[i])) faults[i] = run_shader_test(*test);
    });

    int count = 0;
    int passed = 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!faults[i]) continue;
      ++count;
      if (faults[i]->empty()) ++passed;
      const std::string stem = std::filesystem::path(names[i]).stem().string();
      if (std::ranges::count(known_failures, stem) > 0) {
        EXPECT_NE(*faults[i], "") << names[i] << " now passes";
      } else if (!faults[i]->empty()) {
        ADD_FAILURE() << names[i] << '\n' << *faults[i];
      }
    }
    fmt::print("{} of {} piglit tests pass\n", passed, count);
    return count;
  }

 private:
  std::filesystem::path folder_ = setting("INGOT_PIGLIT", INGOT_PIGLIT_FOLDER);
};

using SlowPiglit = Piglit;

// The generated tests are much alike, so the others are sampled more densely.
TEST_F(Piglit, SamplePasses) {
  const int count = run_chosen([](std::size_t index, const std::string& name) {
    // These loop over long arrays at every pixel, which takes the oracle seconds.
    if (name.find("large") != std::string::npos || name.find("giant") != std::string::npos)
      return false;
    return index % (name.starts_with("generated") ? 19 : 3) == 0;
  });
  EXPECT_GE(count, 400);
}

TEST_F(SlowPiglit, EveryEligibleTestPasses) {
  const std::string pattern = setting("INGOT_PIGLIT_ONLY", "");
  const std::regex only(pattern);
  const int count = run_chosen([&](std::size_t /*index*/, const std::string& name) {
    return std::regex_search(name, only);
  });
  EXPECT_GE(count, pattern.empty() ? 4609 : 1);
}

TEST(PiglitRunner, FailsOnAWrongPixelOrUniform) {
  const auto fault = [](std::string_view commands) {
    const std::string text = fmt::format(R"([require]
GLSL >= 1.20
[vertex shader passthrough]
[fragment shader]
uniform vec4 tint[2] = vec4[](vec4(0, 0, 1, 0), vec4(0));
void main() {{ gl_FragColor = tint[0] + tint[1]; }}
[test]
uniform vec4 tint[1] 0.5 0 0 1
draw rect -1 -1 1 2
{})",
                                         commands);
    return run_shader_test(*parse_shader_test("half", text));
  };
  EXPECT_EQ(fault("probe rect rgba (0, 0, 125, 250) (0.5, 0, 1, 1)"), "");
  EXPECT_THAT(fault("probe all rgb 0.5 0 1"), HasSubstr("half:10: error: pixel (5, 0)"));
  EXPECT_THAT(fault("probe rgba 0 0 0.52 0 1 1"), HasSubstr("channel 0 should be 0.52"));
  EXPECT_THAT(fault("uniform float tnit 1"), HasSubstr("'tnit'"));
}

}  // namespace
}  // namespace ingot::piglit
