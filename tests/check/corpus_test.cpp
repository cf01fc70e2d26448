#include "reference/check/corpus.hpp"

#include "reference/backends.hpp"
#include "reference/golden/image_file.hpp"
#include "tests/check/fixtures.hpp"

namespace ingot {
namespace {

/// Ingot's own, but for one bit of any picture other than the grey background.
class SpoiltBackend final : public Backend {
 public:
  std::vector<PassReport> run(const Frame& frame, const PassObserver& after_pass) override {
    return inner_->run(frame, after_pass);
  }
  Texture read(std::string_view target) override {
    Texture texture = inner_->read(target);
    std::uint32_t& word = texture.writable_words().row(0)[0];
    if (target == "main" && word != 0xff808080U) word ^= 0x80U;
    return texture;
  }
  void reset_targets() override { inner_->reset_targets(); }
  [[nodiscard]] std::string description() const override { return "spoilt"; }

 private:
  std::unique_ptr<Backend> inner_ = make_backend();
};

class Corpus : public PackFixture {
 protected:
  Corpus() {
    std::filesystem::create_directory(options.output);
    options.overrides.background =
        folder.write("grey.png", make_png({.rows = {0, 128, 128, 128, 255}}));
  }

  [[nodiscard]] PackTrial trial() const {
    return try_pack(find_pack_roots(folder / "packs").at(0), options);
  }

  CorpusOptions options{.output = folder / "out",
                        .make_cpu = [] { return make_backend(); },
                        .make_gpu = [] { return make_backend(); }};
};

TEST_F(Corpus, FindsFoldersAndZipsAtAnyDepthButNoDataPacks) {
  pack({{"assets/t/x", ""}}, "packs/b/deep/er");
  pack({{"assets/t/x", ""}}, "packs/b/Deep er");
  pack({{"data/t/x", ""}}, "packs/b/data pack");
  pack({{"assets/t/x", ""}}, "packs/.git/hidden");
  folder.write("packs/a.zip", make_zip({{"pack.mcmeta", mcmeta_for(63)}, {"assets/t/x", ""}}));
  folder.write("packs/world.zip", make_zip({{"level.dat", ""}}));
  std::filesystem::create_directory_symlink(folder / "packs", folder / "packs/loop");

  std::vector<std::string> found;
  for (const PackRoot& root : find_pack_roots(folder / "packs")) {
    found.push_back(root.name + " as " + root.file_stem);
  }
  EXPECT_THAT(found,
              ElementsAre("a.zip as a-zip", "b/Deep er as b-deep-er", "b/deep/er as b-deep-er-2"));
  EXPECT_THROW(find_pack_roots(folder / "out"), InputError);
}

TEST_F(Corpus, KeepsThePicturesAndBlamesThePassThatDiffers) {
  pack(one_pass(fragment_of("", "vec4(1, 0, 0, 1)")), "packs/red");
  options.make_gpu = [] { return std::make_unique<SpoiltBackend>(); };
  const PackTrial spoilt = trial();
  EXPECT_EQ(spoilt.diff, StepOutcome::Failed);
  EXPECT_THAT(spoilt.causes, ElementsAre(Says("diff: ", "t:e", "1 wrong")));
  EXPECT_TRUE(std::filesystem::exists(folder / "out/red.wrong.png"));

  options.make_gpu = options.make_cpu;
  const PackTrial sound = trial();
  EXPECT_TRUE(sound.passed());
  EXPECT_EQ(sound.diff, StepOutcome::Passed);
  EXPECT_THAT(sound.effects, ElementsAre("t:e"));
  EXPECT_EQ(read_image(folder / "out/red.png").texture.words().row(0)[0], 0xff0000ffU);
  EXPECT_FALSE(std::filesystem::exists(folder / "out/red.wrong.png"));
}

TEST_F(Corpus, UndefinedPixelsThatReachThePictureFail) {
  pack(one_pass(fragment_of("uniform float zero;", "vec4(pow(zero - 0.5, 0.5))")), "packs/nan");
  options.make_gpu = [] { return std::make_unique<SpoiltBackend>(); };
  const PackTrial undefined = trial();
  EXPECT_THAT(undefined.causes, ElementsAre(Says("0 wrong", "undefined behaviour")));
  EXPECT_THAT(undefined.loose_passes,
              ElementsAre(testing::Field(&PackTrial::LoosePass::is_stochastic, false)));
}

TEST_F(Corpus, APackThatFailsIsAResultAndNoException) {
  pack(one_pass(fragment_of("", "absent")), "packs/broken");
  EXPECT_THAT(trial().causes, ElementsAre(Says("check: ", "a.fsh:4"), Says("render: ", "absent")));
  EXPECT_THAT(read_file(folder / "out/broken.txt"), Says("fragColor = absent"));

  folder.write("packs/a.zip", "not a zip");
  const PackTrial unopened = trial();
  EXPECT_EQ(unopened.check, StepOutcome::Failed);
  EXPECT_EQ(unopened.render, StepOutcome::Skipped);
}

}  // namespace
}  // namespace ingot
