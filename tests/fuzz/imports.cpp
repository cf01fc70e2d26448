// The game's preprocessor, and the scan for what a shader needs. The parts are the game, a post
// shader, the includes a.glsl and b.glsl, and the shader's neighbour c.glsl.
#include "passes/pack/shader_needs.hpp"
#include "passes/pack/shader_preprocessor.hpp"
#include "tests/fuzz/scratch_pack.hpp"

namespace ingot::fuzz {
namespace {

void run_imports(const Parts& parts, std::uint64_t dice) {
  static const ScratchPack::Places places{{"shaders/post/own.fsh"},
                                          {"shaders/include/a.glsl"},
                                          {"shaders/include/b.glsl"},
                                          {"shaders/post/c.glsl"}};
  static ScratchPack on_stand_in(places);
  // The error for a missing import searches the whole base for a better name.
  static ScratchPack on_few_files(places, {}, in_checkout("data/base/core_57_97"));
  const std::shared_ptr<Assets> assets = (dice % 16 == 0 ? on_stand_in : on_few_files).open(parts);
  ProgramSource program{
      .vertex = {"#version 150\nout vec2 texCoord;\nvoid main() {}\n", {"own.vsh"}},
      .fragment = preprocess_shader(assets->packs(), {.path = "shaders/post/own.fsh"},
                                    {{"FLAG", ""}, {"LEVEL", "2"}}, {}, ignore_warning)};
  find_shader_needs(program);
  add_missing_varyings(program, ignore_warning);
}

std::vector<Parts> imports_examples() {
  std::vector<Parts> examples;
  const std::string common =
      read_file(in_checkout("bench/styles/assets/styles/shaders/include/common.glsl"));
  for (const std::filesystem::path& file : files_under("bench/styles")) {
    if (file.extension() != ".fsh") continue;
    std::string text = read_file(file);
    const std::string_view name = "styles:common";
    examples.push_back({"1.21.6", text.replace(text.find(name), name.size(), "a"), common});
  }
  return examples;
}

}  // namespace

Target imports_target() { return {"imports", 5, run_imports, imports_examples}; }

}  // namespace ingot::fuzz
