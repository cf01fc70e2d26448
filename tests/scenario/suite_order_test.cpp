// Scenarios run side by side, and nothing that a suite reports shows it.
#include <gmock/gmock.h>
#include <tbb/info.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>
#include <random>

#include "reference/backends.hpp"
#include "reference/golden/png_writer.hpp"
#include "reference/golden/suite.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {
namespace {

TEST(SuiteOrder, AScenarioThatEndsLastIsStillReportedFirst) {
  if (tbb::info::default_concurrency() < 2) GTEST_SKIP() << "it needs two cores";
  TemporaryFolder folder;
  write_png(folder / "black.png", Texture(Format::Rgba8, 8, 8));
  const std::vector files{
      folder.write("a.json", R"({"background": "black.png", "sizes": [[8, 8], [9, 9]]})"),
      folder.write("b.json", "{"), folder.write("c.json", R"({"background": "black.png"})")};

  // The first to ask for a back end is held until another has asked.
  std::mutex mutex;
  std::condition_variable asked;
  int backends = 0;
  bool overlapped = true;
  const auto make_when_overtaken = [&] {
    std::unique_lock lock(mutex);
    ++backends;
    asked.notify_all();
    if (!asked.wait_for(lock, std::chrono::seconds(20), [&] { return backends > 1; })) {
      overlapped = false;
    }
    return make_backend();
  };
  std::vector<std::string> reported;
  const auto note = [&](const ScenarioResult& result) {
    reported.push_back(result.file.stem().string() +
                       std::to_string(result.size ? result.size->width : 0));
  };
  const std::vector<ScenarioResult> results =
      run_suite(files, {.make_backend = make_when_overtaken, .on_result = note});

  EXPECT_TRUE(overlapped);
  EXPECT_THAT(reported, testing::ElementsAre("a8", "a9", "b0", "c0"));
  ASSERT_EQ(results.size(), 4);
  EXPECT_EQ(results[2].verdict(), Verdict::BadInput);
  EXPECT_EQ(results[3].goldens.size(), 1);
}

// Also for ThreadSanitizer, which cannot follow the pipeline that runs one suite's scenarios.
TEST(SuiteOrder, ScenariosPassSideBySideOnAHostsThreads) {
  TemporaryFolder folder;
  const std::vector files{folder.write("a.json", R"({"size": [24, 16], "world": false,
    "effects": ["creeper"], "gui": [{"text": "A"}],
    "entities": [{"type": "item_display", "item": "stone", "position": [0, 1.6, 2]}]})")};
  const auto verdict_of = [&](GoldenMode mode, ShaderForm shaders) {
    const auto make = [&] { return make_backend({.shaders = shaders, .threads = 2}); };
    const SuiteOptions options{.make_backend = make, .mode = mode, .overrides = {.threads = 1}};
    return run_suite(files, options).front().verdict();
  };
  verdict_of(GoldenMode::Update, ShaderForm::Native);

  // Those that run GLSL all want the same programs compiled at once.
  std::vector<std::future<Verdict>> verdicts;
  for (const ShaderForm shaders :
       {ShaderForm::Glsl, ShaderForm::Glsl, ShaderForm::Glsl, ShaderForm::Native}) {
    verdicts.push_back(std::async(std::launch::async, verdict_of, GoldenMode::Check, shaders));
  }
  for (std::future<Verdict>& verdict : verdicts) EXPECT_EQ(verdict.get(), Verdict::Passed);
}

TEST(SuiteOrder, ScenariosShareOneBudgetOfPictures) {
  std::mt19937 random(1);
  std::vector<std::uint32_t> words(std::size_t{1024} * 512);
  std::ranges::generate(words, [&] { return random(); });
  const Texture two_mebibytes = Texture::from_words(Format::Rgba8, 1024, 512, words);

  Gallery suite;
  std::vector<bool> in_full;
  for (const Prominence prominence :
       {Prominence::Aside, Prominence::Aside, Prominence::Aside, Prominence::Evidence}) {
    Exhibit exhibit = Gallery().illustrate({}, nullptr, two_mebibytes, prominence);
    suite.admit(exhibit);
    EXPECT_FALSE(exhibit.thumbnail.empty());
    in_full.push_back(!exhibit.actual.png.empty());
  }
  // What passed gets 3 MiB.
  EXPECT_THAT(in_full, testing::ElementsAre(true, true, false, true));
}

}  // namespace
}  // namespace ingot
