// orb_test GOLDEN_FOLDER [glsl]
// With INGOT_UPDATE_GOLDENS=1 in the environment, it writes the goldens.
#include <filesystem>
#include <ingot/backend.hpp>
#include <ingot/golden.hpp>
#include <iostream>

#include "orb.hpp"

namespace {

ingot::Frame orb_in_the_sky() {
  ingot::voxel::Pipeline pipeline({.shadow_quality = 0});
  ingot::voxel::add_sky_renderers(pipeline);
  pipeline.add(orb_renderer({.centre = {0, 0, 4}, .radius = 1, .color = {0.8F, 0.4F, 0.2F}}));
  return pipeline.frame({.width = 129, .height = 81, .camera = {.fov_degrees = 90}}).frame;
}

int count_failures(ingot::Backend& backend, const std::filesystem::path& goldens) {
  int failures = 0;
  const auto expect = [&](bool holds, const std::string& what) {
    std::cout << (holds ? "PASS " : "FAIL ") << what << '\n';
    failures += holds ? 0 : 1;
  };

  const ingot::Texture depths = backend.read("scene_depth");
  for (const ingot::GoldenResult& golden : {check_golden(backend.read("main"), goldens / "orb.png"),
                                            check_golden(depths, goldens / "orb_depth.exr")}) {
    expect(golden.passed(), golden.message);
  }

  // A golden shows only that nothing changed, so check what can be worked out too.
  const float red = backend.read("scene").texel(64, 40).x;
  expect(red > 0.599F && red < 0.601F, "the centre has 0.75 of the colour");
  expect(depths.texel(74, 40).x < 1, "the radius is 81 / 8 pixels");
  expect(depths.texel(72, 48).x == 1, "the corner is discarded");
  return failures;
}

}  // namespace

int main(int argc, char** argv) try {
  // The built-in stages have GLSL twins, which give the same bits.
  const auto backend = ingot::make_backend(
      {.shaders = argc > 2 ? ingot::ShaderForm::Glsl : ingot::ShaderForm::Native});
  backend->run(orb_in_the_sky());
  return count_failures(*backend, argc > 1 ? argv[1] : "goldens") == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
