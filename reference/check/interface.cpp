#include "reference/check/interface.hpp"

#include <algorithm>

#include "glsl/front/module.hpp"
#include "passes/pack/shader_needs.hpp"
#include "passes/pack/text.hpp"
#include "reference/check/replacements.hpp"

namespace ingot::check {
namespace {

using Kind = StageInput::Kind;

/// The game keeps the state of so many texture units, and throws at one more.
constexpr std::size_t games_texture_units = 12;

Finding replaced_uniform(const std::string& name, bool is_block, const Replacement& replacement) {
  return {.code = "uniform-replaced",
          .message = fmt::format("the game does not set the {} '{}'; {}",
                                 is_block ? "block" : "loose uniform", name, replacement.advice)};
}

class InputChecker {
 public:
  InputChecker(const Build& build, std::span<const StageInput> inputs, FindingList& findings)
      : build_(build), inputs_(inputs), findings_(findings) {}

  void run() {
    std::set<std::string> samplers;
    for (const StageInput& input : inputs_) {
      if (input.kind == Kind::VertexId) continue;
      if (input.kind == Kind::Attribute) {
        check_attribute(input);
      } else if (!check_replaced(input) && input.is_used) {
        check_supplied(input);
        check_block_size(input);
      }
      if (input.kind == Kind::Sampler && input.is_used && samplers.insert(input.name).second &&
          samplers.size() == games_texture_units + 1) {
        warn(input, "too-many-samplers",
             fmt::format("'{}' is the program's {}th sampler, but the game has {} texture units",
                         input.name, samplers.size(), games_texture_units),
             "pack several images into one, or split the pass");
      }
    }
  }

 private:
  [[nodiscard]] bool uses(Kind kind, std::string_view name) const {
    return std::ranges::any_of(inputs_, [&](const StageInput& input) {
      return input.kind == kind && input.is_used && input.name == name;
    });
  }

  [[nodiscard]] bool is_pass() const { return !build_.supply.uniforms; }

  void report(const StageInput& input, Finding finding) {
    if (!needs_) needs_ = find_shader_needs(*build_.source);
    const auto declared = needs_->declared.find(input.name);
    finding.location = declared == needs_->declared.end() ? input.first_use : declared->second;
    findings_.add(std::move(finding), build_.occasion);
  }

  void warn(const StageInput& input, const char* code, std::string message, std::string hint) {
    report(input, {Severity::Warning, code, {}, std::move(message), std::move(hint)});
  }

  void check_attribute(const StageInput& input) {
    const std::set<std::string>& given = build_.supply.attributes;
    if (!input.is_used || given.contains(input.name)) return;
    if (is_pass() && given.empty()) {
      // With nothing else to tell them apart, its three vertices are one.
      report(input,
             {.severity = uses(Kind::VertexId, "") ? Severity::Warning : Severity::Error,
              .code = "attribute-replaced",
              .message =
                  fmt::format("from 1.21.9 a post pass has no attribute '{}': it is one triangle, "
                              "placed by the vertex index",
                              input.name),
              .hint = R"(use "minecraft:core/screenquad" as the vertex shader, or do as it does)"});
    } else if (!is_pass() || !build_.game.has_program_files) {
      const std::vector<std::string> names(given.begin(), given.end());
      warn(input, "attribute-missing",
           fmt::format("the vertices have no attribute '{}', so it reads (0, 0, 0, 1)", input.name),
           names.empty() ? "they have none" : suggest(input.name, names));
    }
  }

  /// Whether it is a name of another version's.
  bool check_replaced(const StageInput& input) {
    const bool is_block = input.kind == Kind::Block;
    // A pass of those games may call its own uniforms anything.
    if (!is_block && is_pass() && !build_.game.has_uniform_blocks) return false;
    const std::optional<Replacement> replacement =
        find_replacement(is_block ? NameKind::Block : NameKind::Loose, input.name, build_.game);
    if (!replacement || build_.supply.blocks.contains(input.name)) return false;
    if (uses(Kind::Loose, replacement->successor)) return true;
    Finding finding = replaced_uniform(input.name, is_block, *replacement);
    if (!input.is_used || input.has_initializer || replacement->is_harmless) {
      finding.severity = Severity::Warning;
    }
    report(input, std::move(finding));
    return true;
  }

  void check_supplied(const StageInput& input) {
    if (input.has_initializer) return;
    if (input.kind == Kind::Loose && build_.game.has_uniform_blocks) {
      warn(input, "uniform-missing",
           fmt::format("from 1.21.6 the game sets no loose uniform, so '{}' is zero", input.name),
           is_pass() ? R"(put it in a block, and give its value in the pass's "uniforms")"
                     : "make it a constant");
    } else if (!is_pass() && !build_.supply.uniforms->contains(input.name)) {
      const std::vector<std::string> names(build_.supply.uniforms->begin(),
                                           build_.supply.uniforms->end());
      warn(input, "uniform-missing", fmt::format("the game does not set '{}' here", input.name),
           build_.game.has_program_files && !closest_match(input.name, names)
               ? "list it in the program's JSON file"
               : suggest(input.name, names));
    }
  }

  void check_block_size(const StageInput& input) {
    const auto given = build_.supply.blocks.find(input.name);
    if (input.kind != Kind::Block || given == build_.supply.blocks.end()) return;
    const auto past = std::ranges::find_if(input.members, [&](const StageInput::Member& member) {
      return member.offset_bytes >= 4 * given->second.size();
    });
    if (past == input.members.end()) return;
    warn(input, "block-too-short",
         fmt::format("the pass's values for the block '{}' end before its member '{}'", input.name,
                     past->name),
         R"(give "uniforms" one entry for each member, in their order; names do not count)");
  }

  const Build& build_;
  std::span<const StageInput> inputs_;
  FindingList& findings_;
  std::optional<ShaderNeeds> needs_;
};

}  // namespace

std::vector<StageInput> inputs_of(std::span<const std::uint32_t> words, const ShaderSource& stage) {
  const glsl::Module module(words, stage.files);
  std::vector<StageInput> inputs;
  for (const glsl::Variable& variable : module.globals()) {
    StageInput input{.name = variable.name,
                     .is_used = variable.used,
                     .has_initializer = variable.initializer != 0,
                     .first_use = module.location(variable.first_use)};
    const glsl::Type& type = module.without_arrays(variable.type);
    if (variable.decorations.built_in) {
      if (variable.decorations.built_in != spv::BuiltIn::VertexId) continue;
      input.kind = Kind::VertexId;
      input.name.clear();
    } else if (variable.storage == glsl::Storage::Input && module.stage() == glsl::Stage::Vertex) {
      // One with a location of its own is not bound by its name.
      if (variable.decorations.location) continue;
      input.kind = Kind::Attribute;
    } else if (variable.storage != glsl::Storage::Uniform) {
      continue;
    } else if (type.decorations.is_block) {
      input.kind = Kind::Block;
      input.name = type.name;
      for (const glsl::Member& member : type.members) {
        input.members.push_back({member.name, member.decorations.offset_bytes});
      }
    } else if (type.kind == glsl::ScalarKind::Sampler) {
      input.kind = Kind::Sampler;
    }
    inputs.push_back(std::move(input));
  }
  return inputs;
}

void check_inputs(const Build& build, std::span<const StageInput> inputs, FindingList& findings) {
  InputChecker(build, inputs, findings).run();
}

void check_declarations(const Build& build, FindingList& findings) {
  if (!build.game.has_uniform_blocks) return;
  const ShaderNeeds needs = find_shader_needs(*build.source);
  for (const std::string& name : needs.loose) {
    const std::optional<Replacement> replacement =
        find_replacement(NameKind::Loose, name, build.game);
    if (!replacement || !needs.declared.contains(name)) continue;
    Finding finding = replaced_uniform(name, false, *replacement);
    finding.location = needs.declared.at(name);
    findings.add(std::move(finding), build.occasion);
  }
}

}  // namespace ingot::check
