#include "passes/core/core_programs.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <utility>

#include "passes/core/program_table.hpp"
#include "passes/pack/text.hpp"

namespace ingot {
namespace {

void add_words(std::string_view words, std::vector<std::string>& list) {
  while (!words.empty()) {
    const std::string_view word = take_until(words, ' ');
    if (std::ranges::count(list, word) == 0) list.emplace_back(word);
  }
}

bool has_word(std::string_view words, std::string_view word) {
  while (!words.empty()) {
    if (take_until(words, ' ') == word) return true;
  }
  return false;
}

void add_defines(std::string_view words, ShaderDefines& defines) {
  while (!words.empty()) {
    std::string_view value = take_until(words, ' ');
    const std::string name(take_until(value, '='));
    defines[name] = value;
    if (name == "OIT") {
      add_defines("OIT_WAVELET_RANK=2 OIT_COEFF_COUNT=8 OIT_COEFF_ATTACHMENT_COUNT=2", defines);
    }
  }
}

bool names_a_sampler(std::string_view input) {
  return input.starts_with("Sampler") || input.ends_with("Sampler") || input.ends_with("Sprite") ||
         input.starts_with("Coeff") || input == "CloudFaces";
}

std::string_view loose_uniforms_for(std::string_view input, CoreShaderSet set) {
  if (input == "Fog") {
    return set < CoreShaderSet::Format8 ? "FogStart FogEnd FogColor"
                                        : "FogStart FogEnd FogColor FogShape";
  }
  if (input == "Lighting") return "Light0_Direction Light1_Direction";
  if (input == "Offset") return set < CoreShaderSet::Format42 ? "ChunkOffset" : "ModelOffset";
  const bool has_inverse_view = set >= CoreShaderSet::Format8 && set < CoreShaderSet::Format32;
  return input == "Bare" || (input == "IViewRotMat" && !has_inverse_view) ? "" : input;
}

std::string_view blocks_for(std::string_view input, const CoreProgram& program, CoreShaderSet set) {
  if (input != "Sections") return has_word("Bare Offset IViewRotMat", input) ? "" : input;
  if (set < CoreShaderSet::Format97) return "Projection ChunkSection";
  return program.defines.contains("MULTIDRAW_TERRAIN") ? "Projection TerrainUniform"
                                                       : "Projection TerrainUniform ChunkSection";
}

/// What a program has whatever its row says.
void add_usual_uniforms(std::string_view inputs, const GameRules& game, CoreProgram& program) {
  const bool has_transforms = !has_word(inputs, "Bare") && !has_word(inputs, "Sections");
  if (game.has_uniform_blocks) {
    add_words(game.dialect == GlslDialect::Vulkan ? "Globals" : "Globals Projection Fog Lighting",
              program.uniforms);
    if (has_transforms) add_words("Projection DynamicTransforms", program.uniforms);
  } else if (!game.has_program_files) {
    add_words(
        "ModelViewMat ProjMat TextureMat ColorModulator ModelOffset ScreenSize GameTime GlintAlpha "
        "LineWidth FogStart FogEnd FogColor FogShape Light0_Direction Light1_Direction",
        program.uniforms);
  } else if (has_transforms) {
    add_words("ModelViewMat ProjMat ColorModulator", program.uniforms);
  }
}

CoreProgram program_in(const ProgramRow& row, std::string_view name, const GameRules& game) {
  std::string_view fragment = row.shaders.empty() ? name : row.shaders;
  const std::string_view vertex = take_until(fragment, ' ');
  CoreProgram program{std::string(name),
                      {.path = fmt::format("core/{}", vertex)},
                      {.path = fmt::format("core/{}", fragment.empty() ? vertex : fragment)}};
  add_words(row.attributes, program.attributes);
  add_defines(row.defines, program.defines);
  if (!game.per_face_lighting) program.defines.erase("PER_FACE_LIGHTING");
  add_usual_uniforms(row.inputs, game, program);
  for (std::string_view inputs = row.inputs; !inputs.empty();) {
    const std::string_view input = take_until(inputs, ' ');
    if (names_a_sampler(input)) {
      program.samplers.emplace_back(input);
    } else {
      add_words(game.has_uniform_blocks ? blocks_for(input, program, game.core_shaders)
                                        : loose_uniforms_for(input, game.core_shaders),
                program.uniforms);
    }
  }
  return program;
}

std::vector<const ProgramRow*> rows_of(const GameRules& game) {
  std::vector<const ProgramRow*> rows;
  const auto add = [&](std::span<const ProgramRow> table) {
    for (const ProgramRow& row : table) {
      if (game.core_shaders >= row.first && game.core_shaders <= row.last) rows.push_back(&row);
    }
  };
  add(program_rows());
  if (!game.has_layers) add(oit_screen_rows());
  return rows;
}

std::optional<CoreProgram> find_program(const GameRules& game, std::string_view name) {
  for (const ProgramRow* row : rows_of(game)) {
    if (has_word(row->names, name)) return program_in(*row, name, game);
  }
  return std::nullopt;
}

struct PhaseRow {
  std::string_view name;
  std::string_view defines;
  std::string_view samplers;
};

/// In the order of `OitPhase`.
constexpr auto phase_rows = std::to_array<PhaseRow>({
    {"depth_bounds", "OIT OIT_ALPHA_ONLY OIT_DEPTH_BOUNDS", ""},
    {"transmittance", "OIT OIT_ALPHA_ONLY OIT_TRANSMITTANCE", "DepthBoundsSampler"},
    {"accumulate", "OIT OIT_ACCUMULATE", "DepthBoundsSampler Coeff0 Coeff1"},
});

CoreProgram in_phase(CoreProgram program, const OitRow& row, const PhaseRow& phase) {
  program.name = fmt::format("oit_{}_{}", phase.name, row.suffix);
  add_defines(row.defines, program.defines);
  add_defines(phase.defines, program.defines);
  const std::string& shader = program.fragment.path;
  if (program.defines.contains("OIT_ALPHA_ONLY") && !shader.starts_with("core/text") &&
      shader != "core/particle") {
    // What only changes the colour is left to the last phase.
    std::erase_if(program.samplers, [](const std::string& sampler) {
      return has_word("Sampler1 Sampler2 GlintSampler", sampler);
    });
    std::erase_if(program.defines, [](const auto& define) {
      return has_word("PER_FACE_LIGHTING GLINT GLINT_SPECIAL", define.first);
    });
  }
  add_words(phase.samplers, program.samplers);
  return program;
}

}  // namespace

std::vector<CoreProgram> core_programs(const GameRules& game) {
  std::vector<CoreProgram> programs;
  for (const ProgramRow* row : rows_of(game)) {
    for (std::string_view names = row->names; !names.empty();) {
      programs.push_back(program_in(*row, take_until(names, ' '), game));
    }
  }
  if (game.has_layers) return programs;
  for (const OitRow& row : oit_rows()) {
    const std::optional<CoreProgram> direct = find_program(game, row.pipeline);
    if (!direct) continue;
    for (const PhaseRow& phase : phase_rows) programs.push_back(in_phase(*direct, row, phase));
  }
  return programs;
}

CoreProgram core_program(const GameRules& game, std::string_view name) {
  std::optional<CoreProgram> program = find_program(game, name);
  if (!program) throw std::logic_error(fmt::format("the game has no core program '{}'", name));
  return std::move(*program);
}

bool has_oit_programs(std::string_view name) {
  return std::ranges::count(oit_rows(), name, &OitRow::pipeline) > 0;
}

CoreProgram oit_program(const GameRules& game, std::string_view name, OitPhase phase) {
  const auto row = std::ranges::find(oit_rows(), name, &OitRow::pipeline);
  if (row == oit_rows().end()) throw std::logic_error(fmt::format("'{}' is opaque", name));
  return in_phase(core_program(game, name), *row, phase_rows[static_cast<std::size_t>(phase)]);
}

}  // namespace ingot
