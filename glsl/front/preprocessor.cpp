#include "glsl/front/preprocessor.hpp"

#include <algorithm>
#include <array>

#include "glsl/front/condition.hpp"

namespace ingot::glsl {
namespace {

/// What these add is accepted whether or not a shader enables them.
constexpr auto extensions = std::to_array<std::string_view>(
    {"GL_ARB_arrays_of_arrays", "GL_ARB_conservative_depth", "GL_ARB_derivative_control",
     "GL_ARB_draw_buffers", "GL_ARB_enhanced_layouts", "GL_ARB_explicit_attrib_location",
     "GL_ARB_explicit_uniform_location", "GL_ARB_gpu_shader5", "GL_ARB_separate_shader_objects",
     "GL_ARB_shader_bit_encoding", "GL_ARB_shader_texture_lod", "GL_ARB_shading_language_420pack",
     "GL_ARB_shading_language_packing", "GL_ARB_texture_gather", "GL_ARB_texture_query_levels",
     "GL_ARB_texture_query_lod", "GL_ARB_uniform_buffer_object", "GL_EXT_gpu_shader4",
     "GL_EXT_shader_integer_mix"});

constexpr auto vendors = std::to_array<std::string_view>(
    {"GL_AMD_", "GL_ARB_", "GL_ATI_", "GL_EXT_", "GL_INTEL_", "GL_KHR_", "GL_NV_", "GL_OES_"});

constexpr std::array desktop_versions{110, 120, 130, 140, 150, 330, 400,
                                      410, 420, 430, 440, 450, 460};
constexpr std::array embedded_versions{100, 300, 310, 320};

bool is_of_vendor(std::string_view extension) {
  return std::ranges::any_of(vendors, [&](auto vendor) { return extension.starts_with(vendor); });
}

bool is_stray(const Token& token) {
  return token.kind == TokenKind::Stray || token.kind == TokenKind::OpenComment || token == "#" ||
         token == "##";
}

/// For a message, which must stay valid UTF-8.
std::string spell(std::span<const Token> tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (token.follows_space) text += ' ';
    const auto first = static_cast<unsigned char>(token.text[0]);
    const bool is_raw_byte = token.text.size() == 1 && (first < ' ' || first >= 0x7f);
    text += is_raw_byte ? fmt::format("\\x{:02x}", first) : std::string(token.text);
  }
  return text;
}

}  // namespace

Preprocessed::Preprocessed(const ShaderSource& source)
    : files_(source.files), lexer_(source.text), macros_(source.files) {
  macros_.define("__VERSION__", version_);
  for (const std::string_view extension : extensions) macros_.define(extension, 1);

  Tokens line;
  while (!lexer_.at_end()) {
    line.clear();
    for (Token token = lexer_.next(); token.kind != TokenKind::EndOfLine; token = lexer_.next()) {
      if (token.kind == TokenKind::OpenComment) refuse_stray(token, files_);
      macros_.spend(1, token);
      line.push_back(token);
    }
    if (line.empty() || line[0] != "#") {
      if (is_active()) unexpanded_.insert(unexpanded_.end(), line.begin(), line.end());
    } else if (line.size() > 1) {
      run_directive(std::span(line).subspan(1));
    }
  }
  if (!conditionals_.empty()) {
    throw InputError(conditionals_.back().start, "this conditional has no #endif")
        .with_hint("add one where it should end");
  }
  flush();
  const std::optional<Line> continued = lexer_.continued_line();
  if (continued && version_ < 420 && profile_ != Profile::Embedded &&
      std::ranges::count(enabled_, "GL_ARB_shading_language_420pack") == 0) {
    warn({.line = *continued}, "glsl-line-continuation",
         "before #version 420, some drivers refuse a backslash that continues a line",
         "join the lines, here and below");
  }
}

SourceLocation Preprocessed::location(const Token& token) const {
  return locate(files_, token.line);
}

void Preprocessed::flush() {
  for (const Token& token : macros_.expand(std::exchange(unexpanded_, {}))) {
    if (is_stray(token)) refuse_stray(token, files_);
    tokens_.push_back(token);
  }
}

void Preprocessed::warn(const Token& at, std::string code, std::string message, std::string hint) {
  add_warning(warnings_, location(at), std::move(code), std::move(message), std::move(hint));
}

const Token& Preprocessed::macro_name(std::span<const Token> line) const {
  if (line.size() > 1 && line[1].is_identifier()) return line[1];
  if (line.size() > 1 && is_stray(line[1])) refuse_stray(line[1], files_);
  throw InputError(location(line[0]), "#{} needs a name", line[0].text)
      .with_hint("write #{} NAME", line[0].text);
}

void Preprocessed::run_directive(std::span<const Token> line) {
  const Token& name = line[0];
  if (name == "line") {
    set_line(line);
  } else if (run_conditional(line) || !is_active() || name == "pragma") {
    return;
  } else if (name == "define") {
    define(line);
  } else if (name == "undef") {
    flush();
    macros_.undefine(macro_name(line).text);
  } else if (name == "version") {
    set_version(line);
  } else if (name == "extension") {
    use_extension(line);
  } else if (name == "error") {
    throw InputError(location(name), "#error{}", spell(line.subspan(1)))
        .with_hint("the shader stops itself here; see the conditions around this line");
  } else if (is_stray(name)) {
    refuse_stray(name, files_);
  } else {
    const bool is_import = name == "include" || name == "moj_import";
    throw InputError(location(name), "#{} is not a directive of GLSL", name.text)
        .with_hint(
            "{}", is_import ? "import with #moj_import <namespace:file.glsl> at the start of a line"
                            : "check its spelling");
  }
}

void Preprocessed::define(std::span<const Token> line) {
  flush();
  const std::string_view name = macro_name(line).text;
  if (!macros_.define(line.subspan(1))) return;
  warn(line[0], "glsl-macro-redefined",
       fmt::format("the macro '{}' already has another value, which some drivers refuse", name),
       fmt::format("put `#undef {}` before this line", name));
}

bool Preprocessed::run_conditional(std::span<const Token> line) {
  const Token& name = line[0];
  if (name == "if" || name == "ifdef" || name == "ifndef") {
    conditionals_.push_back(
        {.start = location(name), .is_in_dead_branch = !is_active(), .is_settled = !is_active()});
  } else if (name != "elif" && name != "else" && name != "endif") {
    return false;
  } else if (conditionals_.empty() || (conditionals_.back().has_else && name != "endif")) {
    throw InputError(location(name), "this #{} belongs to no #if", name.text)
        .with_hint("remove it, or look for an extra #else or #endif above");
  }
  const std::size_t length = name == "ifdef" || name == "ifndef" ? 2 : 1;
  if (name != "if" && name != "elif" && line.size() > length &&
      !conditionals_.back().is_in_dead_branch) {
    warn(name, "glsl-directive-text",
         fmt::format("some drivers refuse the text after this #{}; others ignore it", name.text),
         length == 1 ? "make it a comment" : "to test several macros, write #if defined(A) && ...");
  }
  if (name == "endif") {
    conditionals_.pop_back();
    return true;
  }
  const auto holds = [&] {
    if (name == "else") return true;
    if (name == "ifdef" || name == "ifndef") {
      return macros_.is_defined(macro_name(line).text) == (name == "ifdef");
    }
    const Tokens condition = macros_.expand(line.subspan(1), true);
    if (const auto stray = std::ranges::find_if(condition, is_stray); stray != condition.end()) {
      refuse_stray(*stray, files_);
    }
    return evaluate_condition(condition, location(name)) != 0;
  };
  Conditional& conditional = conditionals_.back();
  conditional.has_else = name == "else";
  conditional.is_active = !conditional.is_settled && holds();
  conditional.is_settled |= conditional.is_active;
  return true;
}

// Imports are expanded before conditions are, so a #line counts in a dead branch too.
void Preprocessed::set_line(std::span<const Token> line) {
  const Tokens numbers = macros_.expand(line.subspan(1));
  const bool is_plain = !numbers.empty() && numbers[0].kind == TokenKind::Number;
  if (!is_active() && !is_plain) return;
  const bool has_file = is_plain && numbers.size() == 2;
  const auto value = [&](std::span<const Token> tokens) {
    const std::int64_t number = evaluate_condition(tokens, location(line[0]));
    return static_cast<int>(std::clamp<std::int64_t>(number, 0, 1 << 30));
  };
  const std::span<const Token> all(numbers);
  lexer_.set_line({.file = has_file ? value(all.last(1)) : line[0].line.file,
                   .line = value(has_file ? all.first(1) : all)});
}

void Preprocessed::set_version(std::span<const Token> line) {
  if (std::exchange(has_version_, true)) {
    throw InputError(location(line[0]), "this is the shader's second #version")
        .with_hint("keep the first one only");
  }
  if (const auto stray = std::ranges::find_if(line, is_stray); stray != line.end()) {
    refuse_stray(*stray, files_);
  }
  const auto is_declared = [&](int version) {
    return line.size() > 1 && line[1] == std::to_string(version);
  };
  const std::string_view profile = line.size() > 2 ? line[2].text : "";
  const auto* desktop = std::ranges::find_if(desktop_versions, is_declared);
  const auto* embedded = std::ranges::find_if(embedded_versions, is_declared);
  if (desktop != desktop_versions.end() &&
      (profile.empty() || profile == "core" || profile == "compatibility")) {
    version_ = *desktop;
    if (version_ >= 130) macros_.define("GL_FRAGMENT_PRECISION_HIGH", 1);
    if (version_ >= 150) macros_.define("GL_core_profile", 1);
    if (profile == "compatibility") {
      profile_ = Profile::Compatibility;
      macros_.define("GL_compatibility_profile", 1);
    }
  } else if (embedded != embedded_versions.end() && (profile == "es") == (*embedded != 100)) {
    version_ = *embedded;
    profile_ = Profile::Embedded;
    macros_.define("GL_ES", 1);
    macros_.define("GL_FRAGMENT_PRECISION_HIGH", 1);
  } else {
    throw InputError(location(line[0]), "#version{} is no version of GLSL", spell(line.subspan(1)))
        .with_hint("write, for instance, #version 150 or #version 330");
  }
  macros_.define("__VERSION__", version_);
}

void Preprocessed::use_extension(std::span<const Token> line) {
  const std::string_view behavior = line.size() == 4 && line[2] == ":" ? line[3].text : "";
  if (behavior != "require" && behavior != "enable" && behavior != "warn" &&
      behavior != "disable") {
    throw InputError(location(line[0]), "this #extension is malformed")
        .with_hint("write #extension NAME : enable");
  }
  if (!tokens_.empty() || !unexpanded_.empty()) {
    warn(line[0], "glsl-late-extension", "some drivers refuse an #extension that follows code",
         "move it to just after the #version line of the stage's own file");
  }
  if (behavior == "disable") return;
  const std::string_view name = line[1].text;
  if (name == "GL_ARB_gpu_shader5") version_ = std::max(version_, 400);
  if (std::ranges::count(extensions, name) > 0) {
    enabled_.push_back(name);
  } else if (behavior == "require") {
    require_foreign_extension(line[1]);
  } else if (line[1].is_identifier() && is_of_vendor(name)) {
    ignored_extension_ = name;
  }
}

// Authors often require more than they use, so the shader is tried without it.
void Preprocessed::require_foreign_extension(const Token& name) {
  const std::string spelling = spell({&name, 1});
  if (!is_of_vendor(name.text)) {
    throw InputError(location(name), "no driver has the extension{}", spelling)
        .with_hint("check its spelling; with `enable`, a missing extension is ignored");
  }
  warn(name, "glsl-required-extension",
       fmt::format("drivers without the extension{} refuse this shader", spelling),
       "Ingot lacks it too; with `enable`, the shader can test for it");
  unsupported_extension_ =
      InputError(location(name), "the extension{} is not supported", spelling)
          .with_hint("docs/glsl.md lists those that are; with `enable`, the shader can test for it")
          .with_kind(ErrorKind::Unsupported);
}

}  // namespace ingot::glsl
