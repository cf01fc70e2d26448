#include "glsl/front/review.hpp"

#include <algorithm>

#include "glsl/front/compilation.hpp"
#include "glsl/front/link.hpp"
#include "glsl/front/outline.hpp"
#include "glsl/front/portability.hpp"
#include "glsl/front/varyings.hpp"
#include "raster/support/compile_watch.hpp"

namespace ingot::glsl {
namespace {

Finding to_finding(const InputError& error, std::string_view code) {
  return {.is_error = true,
          .code = std::string(error.kind() == ErrorKind::Unsupported ? "glsl-unsupported" : code),
          .location = error.location(),
          .message = error.message(),
          .hint = error.hint()};
}

/// SPIR-V has lines only for code, so an unused variable is looked up in the text.
class DeclarationFinder {
 public:
  explicit DeclarationFinder(const ShaderSource& source) : source_(source) {}

  SourceLocation place_of(const Module& module, const Variable& variable) {
    if (variable.used) return module.location(variable.first_use);
    if (!text_) declarations_ = outline(text_.emplace(source_).tokens());
    const Token* name = find_declared(declarations_, link_name(module, variable));
    return name == nullptr ? module.location() : locate(source_.files, name->line, name->column);
  }

 private:
  const ShaderSource& source_;
  std::optional<Preprocessed> text_;
  std::vector<Declaration> declarations_;
};

std::string_view interpolation_of(const Variable& variable) {
  if (variable.decorations.flat) return "flat";
  return variable.decorations.no_perspective ? "noperspective" : "smooth";
}

class LinkReview {
 public:
  LinkReview(const ProgramSource& source, const Module& vertex, const Module& fragment)
      : vertex_(vertex),
        fragment_(fragment),
        by_location_(links_by_location(source)),
        in_vertex_(source.vertex),
        in_fragment_(source.fragment) {}

  Findings run() && {
    if (by_location_) {
      check_locations(vertex_, in_vertex_);
      check_locations(fragment_, in_fragment_);
    }
    for (const Variable& variable : fragment_.globals()) {
      if (variable.decorations.built_in) continue;
      if (variable.storage == Storage::Input) check_varying(variable);
      if (variable.storage == Storage::Uniform) check_uniform(variable);
    }
    return std::move(found_);
  }

 private:
  void add(bool is_error, std::string code, const Variable& variable, std::string message,
           std::string hint) {
    found_.push_back({is_error, std::move(code), in_fragment_.place_of(fragment_, variable),
                      std::move(message), std::move(hint)});
  }

  void check_locations(const Module& module, DeclarationFinder& finder) {
    for (const Variable& variable : module.globals()) {
      if (const auto fault = missing_location(module, variable)) {
        found_.push_back(to_finding(*fault, "glsl-missing-location"));
        found_.back().location = finder.place_of(module, variable);
      }
    }
  }

  void check_varying(const Variable& input) {
    const auto [output, fault] = match_varying(vertex_, fragment_, input, by_location_);
    const std::string& name = link_name(fragment_, input);
    const std::string vertex_file = vertex_.location().file;
    if (fault) {
      add(input.used, output == nullptr ? "glsl-missing-varying" : "glsl-varying-type", input,
          fault->message(),
          input.used ? fault->hint() : "it is never read, so remove it; some drivers refuse it");
      return;
    }
    if (output == nullptr || !input.used) return;
    if (!output->used) {
      add(false, "glsl-unwritten-varying", input,
          fmt::format("'{}' is read here, but {} never sets it; some drivers refuse that", name,
                      vertex_file),
          "set it in the vertex stage");
    }
    if (!by_location_ && interpolation_of(input) != interpolation_of(*output)) {
      add(false, "glsl-interpolation", input,
          fmt::format("'{}' is {} here, but {} in {}; some drivers refuse that", name,
                      interpolation_of(input), interpolation_of(*output), vertex_file),
          "give it one qualifier in both stages");
    }
  }

  void check_uniform(const Variable& uniform) {
    const std::string& name = link_name(fragment_, uniform);
    for (const Variable& twin : vertex_.globals()) {
      if (twin.storage != Storage::Uniform || link_name(vertex_, twin) != name) continue;
      const std::string here = spell_type(fragment_, uniform.type);
      const std::string there = spell_type(vertex_, twin.type);
      if (here == there) continue;
      // An array with no length gets one from its use, in each stage. Vulkan compares nothing.
      const bool is_certain = uniform.used && twin.used && !by_location_ &&
                              here.substr(0, here.find('[')) != there.substr(0, there.find('['));
      add(is_certain, "glsl-uniform-type", uniform,
          fmt::format("the uniform '{}' is {} in {}, but {} in {}", name, here,
                      fragment_.location().file, there, vertex_.location().file),
          "give it one type in both stages");
    }
  }

  const Module& vertex_;
  const Module& fragment_;
  bool by_location_;
  DeclarationFinder in_vertex_;
  DeclarationFinder in_fragment_;
  Findings found_;
};

}  // namespace

StageReview review_stage(const ShaderSource& source, Stage stage) {
  const CompileWatch watch(locate(source.files, {}));
  StageReview review;
  Findings& findings = review.findings;
  try {
    Compilation compilation(source, stage);
    findings = compilation.warnings;
    for (const InputError& error : compilation.errors) {
      findings.push_back(to_finding(error, "glsl-error"));
    }
    if (!compilation.errors.empty()) return review;
    std::ranges::move(portability_warnings(compilation), std::back_inserter(findings));
    const Module checked(compilation.words, source.files);
    review.words = std::move(compilation.words);
  } catch (const InputError& error) {
    findings.push_back(to_finding(error, "glsl-error"));
  }
  return review;
}

Findings review_link(const ProgramSource& source, std::span<const std::uint32_t> vertex_words,
                     std::span<const std::uint32_t> fragment_words) {
  const CompileWatch watch(locate(source.fragment.files, {}));
  try {
    const LinkedProgram program = link(source, vertex_words, fragment_words);
    return LinkReview(source, program.vertex.module, program.fragment.module).run();
  } catch (const InputError& error) {
    const Module vertex(vertex_words, source.vertex.files);
    const Module fragment(fragment_words, source.fragment.files);
    Findings findings = LinkReview(source, vertex, fragment).run();
    if (std::ranges::count(findings, error.message(), &Finding::message) == 0) {
      findings.push_back(to_finding(error, "glsl-link"));
    }
    return findings;
  }
}

}  // namespace ingot::glsl
