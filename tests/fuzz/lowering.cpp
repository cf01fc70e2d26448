// GLSL through the front end, whose SPIR-V is all that can ever reach the IR, and through the IR's
// passes. Some programs also become machine code, which must give the oracle's bits. The parts are
// the vertex and the fragment stage.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <random>
#include <stdexcept>

#include "glsl/front/review.hpp"
#include "glsl/ir/analysis.hpp"
#include "glsl/ir/fault_flow.hpp"
#include "glsl/ir/lower.hpp"
#include "glsl/ir/prologue.hpp"
#include "glsl/jit/jit.hpp"
#include "passes/core/program_loader.hpp"
#include "passes/pack/effects.hpp"
#include "passes/pack/post_chain.hpp"
#include "reference/oracle/interpreter.hpp"
#include "reference/oracle/rasterizer.hpp"
#include "tests/fuzz/target.hpp"

namespace ingot::fuzz {
namespace {

void require_no_error(const glsl::Findings& findings) {
  for (const glsl::Finding& finding : findings) {
    if (finding.is_error) throw InputError(finding.location, "{}", finding.message);
  }
}

/// As `ingot check` compiles it, which takes every step that rendering does, and more.
std::vector<std::uint32_t> reviewed_words(const ShaderSource& source, glsl::Stage stage) {
  glsl::StageReview review = glsl::review_stage(source, stage);
  require_no_error(review.findings);
  return std::move(review.words);
}

void add_resources_of(const glsl::LinkedStage& stage, std::mt19937& random, Resources& resources) {
  constexpr std::array<std::uint32_t, 8> likely_words{
      0, 1, 3, 0x3f000000, 0x3f800000, 0x3f800000, 0x40a00000, 0xbe800000};
  for (const glsl::UniformSource& uniform : stage.uniform_sources) {
    std::vector<std::uint32_t>& words = resources.uniforms[uniform.name];
    while (words.size() < 32) words.push_back(likely_words[random() % likely_words.size()]);
  }
  for (const glsl::SamplerSlot& slot : stage.samplers) {
    // Six squares, so that it is a cube map too.
    const int side = 1 + static_cast<int>(random() % 4);
    std::vector<std::uint32_t> texels(6 * side * side);
    for (std::uint32_t& texel : texels) texel = random();
    const auto filter = static_cast<Filter>(random() % 2);
    resources.samplers.try_emplace(
        slot.name, Texture::from_words(Format::Rgba8, side, 6 * side, texels),
        SamplerState{
            .min_filter = filter, .mag_filter = filter, .wrap_s = static_cast<Wrap>(random() % 4)});
  }
}

void lower_stage(const glsl::LinkedStage& stage, const glsl::ir::Variant& variant,
                 bool is_sanitized) {
  glsl::ir::Function function;
  if (is_sanitized) {
    glsl::ir::FaultPlan plan{.seeks_nan = true};
    const std::vector sites = glsl::ir::lower_sanitized(stage, variant, plan).layout.sites;
    plan.followed = {sites.begin(), sites.begin() + std::min<std::size_t>(sites.size(), 40)};
    function = glsl::ir::lower_sanitized(stage, variant, plan).function;
  } else {
    function = glsl::ir::lower(stage, variant);
  }
  glsl::ir::analyze(function);
  static_cast<void>(glsl::ir::Prologue(function));
}

std::vector<std::uint32_t> pixels_of(const Program& program, const Resources& resources,
                                     Format format, decltype(draw)& rasterize) {
  static const Mesh triangle = [] {
    const auto corners =
        std::bit_cast<std::array<std::byte, 24>>(std::array{0.0F, 0.0F, 2.0F, 0.0F, 0.0F, 2.0F});
    return Mesh{{{"Position", AttributeType::Float32, 2}, {"UV0", AttributeType::Float32, 2}},
                8,
                3,
                {corners.begin(), corners.end()},
                {0, 1, 2}};
  }();
  Texture target(format, 5, 3);
  const std::array calls{DrawCall{&program, &triangle, resources}};
  rasterize({.colors = {&target}}, calls);
  return target.to_words();
}

void require_oracles_bits(const ProgramSource& source, const Resources& resources,
                          std::mt19937& random) {
  const Format format = random() % 4 == 0 ? Format::Rgba8 : Format::Rgba32f;
  const std::shared_ptr<const Program> compiled =
      compile_glsl_with(source, {.max_vector_bits = 128 << random() % 3});
  const std::vector actual = pixels_of(*compiled, resources, format, draw);
  const std::vector expected =
      pixels_of(*interpret_glsl(source), resources, format, reference_draw);
  if (actual != expected) {
    throw std::logic_error(fmt::format("the JIT gives\n{:x}\nand the oracle\n{:x}",
                                       fmt::join(actual, " "), fmt::join(expected, " ")));
  }
}

void run_lowering(const Parts& parts, std::uint64_t dice) {
  const ProgramSource source{{parts[0], {"own.vsh"}}, {parts[1], {"own.fsh"}}};
  const std::vector fragment_words = reviewed_words(source.fragment, glsl::Stage::Fragment);
  const std::vector vertex_words = reviewed_words(source.vertex, glsl::Stage::Vertex);
  glsl::review_link(source, vertex_words, fragment_words);
  const glsl::LinkedProgram linked = glsl::link(source, vertex_words, fragment_words);

  std::mt19937 random(dice);
  Resources resources{.limits = {.iterations_per_invocation = 200}};
  add_resources_of(linked.vertex, random, resources);
  add_resources_of(linked.fragment, random, resources);
  const bool is_sanitized = dice % 8 == 1;
  const Latitude latitude = dice % 16 == 2 ? Latitude::Fine : Latitude::None;
  lower_stage(
      linked.vertex,
      {.samplers = glsl::ir::sampler_variants(linked.vertex, resources), .latitude = latitude},
      is_sanitized);
  lower_stage(linked.fragment,
              {.samplers = glsl::ir::sampler_variants(linked.fragment, resources),
               .constant_varyings = std::vector<bool>(linked.interface.varyings.size()),
               .latitude = latitude},
              is_sanitized);
  if (dice % 8 == 0) require_oracles_bits(source, resources, random);
}

std::vector<Parts> lowering_examples() {
  std::vector<Parts> examples;
  const auto add = [&](const Shaders& shaders) {
    const Parts parts{shaders.glsl->vertex.text, shaders.glsl->fragment.text};
    if (std::ranges::count(examples, parts) == 0) examples.push_back(parts);
  };
  Assets assets({.packs = {in_checkout("bench/styles"), in_checkout("bench/workloads")},
                 .game = parse_game_version("1.21.10")},
                ignore_warning);
  for (const PackEntry& effect : all_effects(assets.packs())) {
    for (const ChainPass& pass : load_post_chain(assets, {effect.id}).passes) add(*pass.shaders);
  }
  for (const char* name : {"entity_cutout", "clouds", "lines"}) {
    add(*load_core_program(assets, core_program(assets.packs().game(), name)).shaders);
  }
  return examples;
}

}  // namespace

Target lowering_target() { return {"lowering", 2, run_lowering, lowering_examples}; }

}  // namespace ingot::fuzz
