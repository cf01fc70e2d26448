#include "glsl/front/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "glsl/front/finding.hpp"
#include "glsl/front/legacy.hpp"
#include "glsl/front/shim.hpp"

namespace ingot::glsl {
namespace {

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool take(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

bool take(std::string_view& text, int& number) {
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(stop - text.data());
  return error == std::errc{};
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string tidy(std::string_view message) {
  take(message, "'' : ");
  std::string text;
  for (const char c : with_authors_names(message)) {
    const bool after_space = text.empty() || text.back() == ' ';
    if (c == ':' && text.ends_with("' ")) text.pop_back();
    if (c != ' ' || !after_space) text += c;
  }
  return text.erase(text.find_last_not_of(" :") + 1);
}

std::string_view hint_for(std::string_view message) {
  // clang-format off
  static constexpr auto hints = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"'gl_VertexIndex'", "OpenGL's GLSL, which the game uses before 26.3, spells it gl_VertexID"},
      {"'gl_InstanceIndex'", "OpenGL's GLSL, which the game uses before 26.3, spells it gl_InstanceID"},
      {"'gl_", "this stage has no such built-in; docs/glsl.md lists those that it has"},
      {"undeclared identifier", "check its spelling, and that its declaration or import comes first"},
      {"no matching overloaded function", "check its name and its arguments' types, and that its definition or import comes first"},
      {"parser's limit", "split long else-if chains, or use a switch"},
      {"syntax error", "look here and just before for a missing ';' or a misspelt type"},
      {"qualified as flat", "integers are not interpolated: write `flat` before `in` and `out`"},
      {"cannot convert", "convert the value with a constructor, such as int(x) or vec3(x)"},
      {"wrong operand types", "give both operands one size and type, with a constructor or a swizzle"},
      {"redefinition", "rename one of the two; an import may declare it too"},
      {"already has a body", "rename one of the two; an import may define it too"},
      {"l-value required", "inputs, uniforms and constants are read-only: copy it to a variable"},
      {"eserved word", "choose another name"},
      {"no main function", "add `void main() { ... }`"},
      {"never defined", "give it a body, or import the file that does"},
      {"stage", "only vertex and fragment shaders are supported; check which this file is"},
      {"unrecognized layout", "check its spelling; only vertex and fragment shaders are supported"},
      {"extension", "docs/glsl.md lists the supported extensions"}});
  // clang-format on
  const auto* found =
      std::ranges::find_if(hints, [&](const auto& hint) { return contains(message, hint.first); });
  return found == hints.end() ? "correct this line; docs/glsl.md says what is accepted"
                              : found->second;
}

Diagnostic missing_body(std::string_view signature, const Tokens& tokens) {
  while (take(signature, " ")) {
  }
  const std::string name = with_authors_names(signature.substr(0, signature.find('(')));
  const auto declaration = std::ranges::find(tokens, name, &Token::text);
  return {.line = declaration == tokens.end() ? Line{} : declaration->line,
          .message = fmt::format("the function '{}' is called, but never defined", name)};
}

}  // namespace

std::vector<Diagnostic> read_log(std::string_view log, const Tokens& tokens) {
  std::vector<Diagnostic> diagnostics;
  while (!log.empty()) {
    std::string_view text = take_line(log);
    const bool is_warning =
        contains(text, "conversion on return values") && take(text, "WARNING: ");
    if (!(is_warning || take(text, "ERROR: ")) || contains(text, "compilation errors") ||
        contains(text, "compilation terminated")) {
      continue;
    }
    Diagnostic diagnostic{.is_warning = is_warning};
    if (take(text, diagnostic.line.file)) {
      if (take(text, ".")) take(text, diagnostic.constant);
      if (take(text, ":") && take(text, diagnostic.line.line)) take(text, ": ");
    }
    diagnostic.message = tidy(text);
    if (contains(text, "Missing entry point"))
      diagnostic.message = "the shader has no main function";
    if (contains(text, "memory exhausted")) {
      diagnostic.message = "statements nest deeper than the parser's limit";
      diagnostic.kind = ErrorKind::Unsupported;
    }
    if (contains(text, "undeclared") && is_missing_legacy(quoted_word(diagnostic.message))) {
      diagnostic.message = fmt::format("'{}' is not supported", quoted_word(diagnostic.message));
      diagnostic.kind = ErrorKind::Unsupported;
    }
    if (contains(text, "No function definition")) diagnostic = missing_body(take_line(log), tokens);
    diagnostics.push_back(std::move(diagnostic));
  }
  return diagnostics;
}

std::string_view quoted_word(std::string_view message) {
  return take(message, "'") ? message.substr(0, message.find('\'')) : "";
}

std::vector<Diagnostic> first_of_each_line(std::vector<Diagnostic> diagnostics) {
  std::set<std::pair<int, int>> lines;
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    return !lines.emplace(diagnostic.line.file, diagnostic.line.line).second;
  });
  return diagnostics;
}

std::vector<InputError> to_errors(std::vector<Diagnostic> diagnostics,
                                  std::span<const std::string> files) {
  std::vector<InputError> errors;
  for (const Diagnostic& diagnostic : first_of_each_line(std::move(diagnostics))) {
    errors.push_back(InputError(locate(files, diagnostic.line), "{}", diagnostic.message)
                         .with_hint("{}", hint_for(diagnostic.message))
                         .with_kind(diagnostic.kind));
    // Later lines that use the same feature give errors that only follow from this one.
    if (diagnostic.kind == ErrorKind::Unsupported || errors.size() == max_listed_findings) break;
  }
  if (errors.empty()) return {InputError(locate(files, {}), "the shader does not compile")};
  return errors;
}

}  // namespace ingot::glsl
