// A host program's floating-point modes and locale change no bit, and Ingot leaves them as they
// were.
#include <gtest/gtest.h>

#include <cfenv>
#include <clocale>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <iterator>
#include <locale>
#include <string>
#include <vector>

#include "passes/scenario/player.hpp"
#include "reference/backends.hpp"
#include "reference/golden/suite.hpp"
#include "tests/matrix/sheets.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {
namespace {

#ifdef __aarch64__
constexpr std::uint64_t flush_to_zero = 1U << 24U;
std::uint64_t float_controls() {
  std::uint64_t controls = 0;
  asm volatile("mrs %0, fpcr" : "=r"(controls));
  return controls;
}
void set_float_controls(std::uint64_t controls) { asm volatile("msr fpcr, %0" : : "r"(controls)); }
#else
/// With denormals-are-zero.
constexpr std::uint64_t flush_to_zero = 0x8040;
/// Without the flags that record what has happened.
std::uint64_t float_controls() { return __builtin_ia32_stmxcsr() & ~0x3fU; }
void set_float_controls(std::uint64_t controls) { __builtin_ia32_ldmxcsr(controls); }
#endif

std::vector<std::filesystem::path> host_scenarios() {
  const std::filesystem::path folder = INGOT_SOURCE_DIR "/tests/matrix/scenarios";
  std::vector files{folder / "native/world-1.21.10.json", folder / "native/effects.json"};
#if INGOT_JIT
  files.insert(files.end(), {folder / "glsl/world-26.3.json", folder / "glsl/effects-1.20.1.json",
                             INGOT_SOURCE_DIR "/data/scenarios/voxel-yard.json"});
#endif
  return files;
}

/// More than there are cores, so that TBB has workers anywhere.
std::unique_ptr<Backend> threaded_backend(BackendKind kind = BackendKind::Cpu) {
  return make_backend({.kind = kind, .threads = 3});
}

/// The uniforms and vertices of each draw, in which an error shows that is too small for a pixel.
std::vector<std::pair<Uniforms, std::vector<std::byte>>> last_frames_draws() {
  std::vector<std::pair<Uniforms, std::vector<std::byte>>> draws;
  for (const std::filesystem::path& file : host_scenarios()) {
    const Player player(load_scenario(file));
    for (const Pass& pass : player.frame(player.scenario().frames - 1).passes) {
      const auto* work = std::get_if<DrawPass>(&pass.work);
      if (work == nullptr) continue;
      for (const Draw& draw : work->draws)
        draws.emplace_back(draw.uniforms, draw.mesh->vertex_data);
    }
  }
  return draws;
}

/// The bytes of a float image's goldens, in both kinds of file.
std::string written_goldens() {
  Texture image(Format::Rgba16f, 1200, 1);
  for (int x = 0; x < image.width(); ++x) {
    const float exact = static_cast<float>(x * 13001) * 0x1p-24F;
    image.set_texel(x, 0, {exact, exact * 0x1p-14F, -exact, 1});
  }
  const TemporaryFolder folder;
  std::string bytes;
  for (const char* name : {"image.png", "image.exr"}) {
    check_golden(image, folder / name, GoldenMode::Update);
    EXPECT_TRUE(check_golden(image, folder / name, GoldenMode::Check).passed());
    std::ifstream stream(folder / name, std::ios::binary);
    bytes.append(std::istreambuf_iterator<char>(stream), {});
  }
  return bytes;
}

class Host : public testing::Test {
 protected:
  /// Code from an earlier run would hide a fault of the compilers. So does an earlier test in the
  /// same process, which CTest never has.
  void SetUp() override { setenv("INGOT_CACHE_DIR", "", 1); }
  void TearDown() override { become_ordinary(); }

  static void become_ordinary() {
    std::fesetenv(FE_DFL_ENV);
    std::locale::global(std::locale::classic());
  }

  static void expect_the_usual_bits() {
    const std::uint64_t controls = float_controls();
    const int rounding = std::fegetround();
    const std::string locale = std::setlocale(LC_ALL, nullptr);

    for (const ScenarioResult& result :
         run_suite(host_scenarios(), {.make_backend = [] { return threaded_backend(); }})) {
      EXPECT_EQ(result.verdict(), Verdict::Passed)
          << result.name() << testing::PrintToString(result.details())
          << (result.error ? result.error->what() : "");
    }
    expect_goldens(constants_sheet(), *threaded_backend(BackendKind::Reference));
#if INGOT_JIT
    expect_goldens(functions_sheet(), *threaded_backend());
    expect_goldens(triangles_sheet(), *threaded_backend());
#endif
    const auto draws = last_frames_draws();
    const std::string goldens = written_goldens();

    EXPECT_EQ(float_controls(), controls);
    EXPECT_EQ(std::fegetround(), rounding);
    EXPECT_EQ(std::setlocale(LC_ALL, nullptr), locale);

    become_ordinary();
    EXPECT_TRUE(draws == last_frames_draws());
    EXPECT_TRUE(goldens == written_goldens());
  }
};

TEST_F(Host, MayRoundUpAndFlushToZero) {
  std::fesetround(FE_UPWARD);
  set_float_controls(float_controls() | flush_to_zero);
  expect_the_usual_bits();
}

TEST_F(Host, MayRoundDownAndTrap) {
  std::fesetround(FE_DOWNWARD);
  feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
  expect_the_usual_bits();
}

// It writes 1.234,5 and its capital of i is not I.
TEST_F(Host, MayBeInTurkish) {
  const TemporaryFolder folder;
  const std::string command =
      fmt::format("localedef -i tr_TR -f ISO-8859-9 '{}'", (folder / "tr_TR").string());
  if (std::system(command.c_str()) != 0) GTEST_SKIP() << "needs Debian's package locales";
  setenv("LOCPATH", folder.path().c_str(), 1);
  std::locale::global(std::locale("tr_TR"));
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  expect_the_usual_bits();
}

}  // namespace
}  // namespace ingot
