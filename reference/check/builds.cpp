#include "reference/check/builds.hpp"

#include <algorithm>
#include <span>

#include "passes/core/program_loader.hpp"
#include "passes/pack/effects.hpp"
#include "passes/pack/post_chain.hpp"
#include "raster/support/limits.hpp"

namespace ingot::check {
namespace {

bool is_stage(const ResourceId& file) {
  return file.path.ends_with(".vsh") || file.path.ends_with(".fsh");
}

class BuildGatherer {
 public:
  BuildGatherer(Assets& assets, Builds& builds, FindingList& findings)
      : assets_(assets), packs_(assets.packs()), builds_(builds), findings_(findings) {}

  void run() {
    const std::vector<PackEntry> effects = all_effects(packs_);
    const auto is_started = [&](const PackEntry& effect) {
      return is_started_by_game(effect.id, packs_.game());
    };
    const bool starts_own = std::ranges::any_of(effects, [&](const PackEntry& effect) {
      return effect.origin == Origin::Pack && is_started(effect);
    });
    for (const PackEntry& effect : effects) {
      // Authors keep spare copies of a chain beside it, which no player can run.
      const bool is_spare = (starts_own || effect.origin != Origin::Pack) &&
                            effect.id.is_vanilla() && !is_started(effect) &&
                            !packs_.game().has_post_effect_command;
      add_effect(effect.id, is_spare ? Severity::Warning : Severity::Error);
    }
    const std::vector<PackEntry> files = packs_.list("shaders/", "");
    if (std::ranges::count(files, Origin::Pack, &PackEntry::origin) == 0) return;
    for (const CoreProgram& program : core_programs(packs_.game())) add_pipeline(program);
    for (const PackEntry& entry : files) {
      if (is_stage(entry.id) && entry.origin == Origin::Pack)
        check_if_unused(entry.id.file("shaders/", ""));
    }
  }

 private:
  [[nodiscard]] bool is_packs(const ResourceId& file) const {
    return packs_.origin_of(file) == Origin::Pack;
  }

  [[nodiscard]] Occasion occasion_of(std::string program, Severity worst = Severity::Error) const {
    return {packs_.game().name, std::move(program), worst};
  }

  /// Unless all of its files are the game's.
  void add(Build build) {
    std::vector<std::string> own;
    for (const ShaderSource* stage : {&build.source->vertex, &build.source->fragment}) {
      for (const std::string& file : stage->files) {
        if (findings_.is_authors(file)) own.push_back(file);
      }
    }
    used_.insert(own.begin(), own.end());
    SourceLocation& culprit = build.occasion.culprit;
    if (!own.empty()) culprit = {own.front()};
    if (findings_.is_authors(culprit.file)) builds_.list.push_back(std::move(build));
  }

  void add_program(const std::shared_ptr<const Shaders>& shaders, Occasion occasion,
                   ShaderDefines defines, Supply supply) {
    add({packs_.game(), std::move(occasion), std::move(defines),
         std::shared_ptr<const ProgramSource>(shaders, &shaders->glsl.value()), std::move(supply)});
  }

  /// So that one stage's fault hides none of the other's.
  void add_lone_stage(const ResourceId& file, const ShaderDefines& defines, Occasion occasion) {
    if (!is_packs(file)) return;
    occasion.culprit = {name_of(file)};
    used_.insert(occasion.culprit.file);
    try {
      ProgramSource source;
      (file.path.ends_with(".vsh") ? source.vertex : source.fragment) =
          preprocess_shader(packs_, file, defines, {}, assets_.warning_sink());
      add({packs_.game(), occasion, defines, std::make_shared<ProgramSource>(std::move(source))});
    } catch (const InputError& error) {
      findings_.add(error, "shader-load", occasion);
    }
  }

  /// Empty for a file that cannot be read, which is reported where it is used.
  [[nodiscard]] std::string name_of(const ResourceId& file) const {
    try {
      return packs_.read(file, {}, Limit::ShaderBytes).name;
    } catch (const InputError&) {
      return {};
    }
  }

  static const char* code_for(const InputError& error, const char* json_code) {
    return error.location().file.ends_with(".json") ? json_code : "shader-load";
  }

  void add_effect(const ResourceId& effect, Severity worst) {
    const bool is_own = is_packs(effect_file(effect, packs_.game()));
    bool has_failed = false;
    const auto on_error = [&](const InputError& error) {
      has_failed = true;
      if (!is_own && !findings_.is_authors(error.location().file)) return;
      findings_.add(error, code_for(error, "chain"), occasion_of("", worst));
    };
    const std::size_t before = builds_.list.size();
    try {
      const PostChain chain = load_post_chain(assets_, {effect}, on_error);
      for (const ChainPass& pass : chain.passes) add_pass(chain, pass, worst);
    } catch (const InputError& error) {
      on_error(error);
    }
    if (has_failed) {
      std::set<std::string> loaded;
      for (const Build& build : std::span(builds_.list).subspan(before)) {
        loaded.insert({build.source->vertex.files.front(), build.source->fragment.files.front()});
      }
      for (const ResourceId& file : shader_files_of(packs_, effect)) {
        if (!is_stage(file) || !is_packs(file) || loaded.contains(name_of(file))) continue;
        add_lone_stage(file, {}, occasion_of(effect.short_name(), worst));
      }
    }
    if (is_own || builds_.list.size() > before) builds_.effects.insert(effect);
  }

  void add_pass(const PostChain& chain, const ChainPass& pass, Severity worst) {
    Occasion occasion = occasion_of(pass.name, worst);
    occasion.culprit = pass.location;
    Supply supply;
    for (const VertexAttribute& given : chain.mesh->attributes)
      supply.attributes.insert(given.name);
    if (chain.game.has_uniform_blocks) supply.blocks = pass.uniforms;
    add_program(pass.shaders, std::move(occasion), {}, std::move(supply));
  }

  void add_pipeline(const CoreProgram& program) {
    Occasion occasion = occasion_of(program.name);
    try {
      const LoadedCoreProgram loaded = load_core_program(assets_, program);
      if (loaded.file) occasion.culprit = loaded.file->location;
      Supply supply{.attributes = {loaded.attributes.begin(), loaded.attributes.end()},
                    .uniforms = std::set(loaded.uniforms.begin(), loaded.uniforms.end())};
      supply.uniforms->insert(loaded.samplers.begin(), loaded.samplers.end());
      // The file's own names for them count too.
      if (loaded.file) {
        supply.attributes.insert(loaded.file->attributes.begin(), loaded.file->attributes.end());
      }
      add_program(loaded.shaders, occasion, loaded.defines, std::move(supply));
    } catch (const InputError& error) {
      if (is_replaced(packs_, program) || findings_.is_authors(error.location().file)) {
        add_broken_pipeline(program, error, std::move(occasion));
      }
    }
  }

  void add_broken_pipeline(CoreProgram program, const InputError& error, Occasion occasion) {
    const ResourceId json = program_file_of(program.file_id());
    if (packs_.game().has_program_files && is_packs(json)) {
      try {
        const ProgramFile file = load_program_file(assets_, {program.file_id()});
        program.vertex = file.vertex.id;
        program.fragment = file.fragment.id;
        program.defines = file.defines;
      } catch (const InputError&) {
        // It is `error`, and the usual shaders are the likeliest.
        occasion.culprit = {name_of(json)};
      }
    }
    for (const ResourceId& file :
         {fragment_shader_file(program.fragment), vertex_shader_file(program.vertex)}) {
      add_lone_stage(file, program.defines, occasion);
      if (is_packs(file)) occasion.culprit = {name_of(file)};
    }
    findings_.add(error, code_for(error, "program-file"), occasion);
  }

  void check_if_unused(const ResourceId& file) {
    const std::string name = name_of(file);
    if (name.empty() || used_.contains(name)) return;
    const GameVersion& game = packs_.game();
    findings_.add({.severity = Severity::Warning,
                   .code = "shader-unused",
                   .location = {name},
                   .message = "no pipeline or effect uses this shader, so it is not compiled",
                   .hint = "check its name, and that it is for this version of the game"},
                  occasion_of(""));
    // These games expand the imports of every shader as they load a pack.
    if (!game.has_shader_ids || game.dialect != GlslDialect::OpenGl) return;
    try {
      preprocess_shader(packs_, file, {}, {}, ignore_warning);
    } catch (const InputError& error) {
      if (error.message().starts_with("no pack has")) {
        findings_.add(error, "shader-load", occasion_of(""));
      }
    }
  }

  Assets& assets_;
  const PackStack& packs_;
  Builds& builds_;
  FindingList& findings_;
  /// The pack's files that something loads or imports.
  std::set<std::string> used_;
};

}  // namespace

void add_builds(Assets& assets, Builds& builds, FindingList& findings) {
  BuildGatherer(assets, builds, findings).run();
}

}  // namespace ingot::check
