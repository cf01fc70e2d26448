#include "reference/sanitize/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <map>
#include <string_view>

namespace ingot::sanitizing {
namespace {

using Words = std::span<const std::uint32_t>;

std::int64_t whole(std::uint32_t word) { return static_cast<std::int32_t>(word); }

std::vector<std::string> reals(Words words) {
  std::vector<std::string> numbers;
  for (const std::uint32_t word : words) {
    numbers.push_back(fmt::format("{}", std::bit_cast<float>(word)));
  }
  return numbers;
}

/// "a * b" or "pow(a, b)".
std::string spelt_with(const std::string& operation, Words operands) {
  const bool is_operator = operation.size() <= 2;
  if (is_operator) return fmt::format("{}", fmt::join(reals(operands), " " + operation + " "));
  return fmt::format("{}({})", operation, fmt::join(reals(operands), ", "));
}

std::string quoted(const std::string& variable, std::string_view otherwise) {
  return variable.empty() ? std::string(otherwise) : fmt::format("'{}'", variable);
}

Finding worded(std::string code, std::string message, std::string hint,
               std::vector<FindingDetail> details = {}) {
  return {.code = std::move(code),
          .message = std::move(message),
          .hint = std::move(hint),
          .details = std::move(details)};
}

/// For a fault that the desktop drivers we know of mostly agree on.
Finding as_warning(Finding finding) {
  finding.severity = Severity::Warning;
  return finding;
}

std::vector<FindingDetail> unset_components(Words details) {
  std::string letters;
  for (int i = 0; i < 4; ++i) {
    if ((details[0] >> i & 1U) != 0) letters += "xyzw"[i];
  }
  if (letters.empty()) return {};
  return {{"components", letters}};
}

Finding domain_error(const std::string& function, Words arguments) {
  static const std::map<std::string_view, std::string_view> hints{
      {"pow", "pow needs x > 0, or x = 0 and y > 0: use max(x, 0.0), or x * x for a square"},
      {"sqrt", "sqrt needs x >= 0: use max(x, 0.0)"},
      {"inversesqrt", "inversesqrt needs x > 0: use max(x, 1e-20)"},
      {"log", "log needs x > 0: use max(x, 1e-20)"},
      {"log2", "log2 needs x > 0: use max(x, 1e-20)"},
      {"asin", "use clamp(x, -1.0, 1.0)"},
      {"acos", "use clamp(x, -1.0, 1.0)"},
      {"acosh", "acosh needs x >= 1"},
      {"atanh", "atanh needs -1 < x < 1"},
      {"atan", "test for x = y = 0 first"},
      {"clamp", "keep the lower bound at or below the upper"},
      {"smoothstep", "keep edge0 below edge1; a falling curve is 1.0 - smoothstep(low, high, x)"},
      {"mod", "test for a zero divisor first"},
      {"normalize", "test the length first"},
      {"inverse", "test the determinant first"}};
  std::string what = spelt_with(function, arguments);
  if (function == "normalize") what = "normalize of a zero vector";
  if (function == "inverse") what = "inverse of a singular matrix";
  if (function == "clamp" && arguments.empty()) what = "clamp with its bounds reversed";
  Finding finding = worded("domain-error", what + " is undefined", std::string(hints.at(function)));
  return function == "smoothstep" || function == "clamp" ? as_warning(finding) : finding;
}

Finding fetch_error(const std::string& sampler, Words details) {
  const std::int64_t x = whole(details[0]);
  const std::int64_t y = whole(details[1]);
  const std::int64_t width = whole(details[2]);
  const std::int64_t height = whole(details[3]);
  const std::int64_t level = whole(details[4]);
  const std::string name = quoted(sampler, "a texture");
  std::vector<FindingDetail> facts{{"coordinate", std::vector{x, y}},
                                   {"size", std::vector{width, height}}};
  if (level != 0) facts.push_back({"level", level});
  if (width == 0) {
    return worded("fetch-out-of-range",
                  fmt::format("texelFetch reads level {}, which {} lacks", level, name),
                  "read level 0", facts);
  }
  return worded("fetch-out-of-range",
                fmt::format("texelFetch at ({}, {}) is outside {}, which is {}x{}", x, y, name,
                            width, height),
                "clamp the coordinate to textureSize - 1, or test it first", facts);
}

Finding wording_of(const glsl::ir::FaultSite& site, Words details) {
  using enum glsl::ir::Fault;
  const std::string& operation = site.operation;
  const auto name = [&](std::string_view otherwise) { return quoted(site.variable, otherwise); };
  switch (site.fault) {
    case UnsetVariable:
      return worded("uninitialised-variable", name("a value") + " is read before it is set",
                    "give it a value where it is declared: only some drivers start it at zero",
                    unset_components(details));
    case UnsetVarying:
      return worded("uninitialised-varying",
                    fmt::format("{} is read, but {} leaves it unset", name("a varying"), operation),
                    "set it on every path of the vertex stage", unset_components(details));
    case UnsetOutput:
      return worded("uninitialised-output", name("the colour output") + " is left unset",
                    "set all of it on every path that does not discard", unset_components(details));
    case MissingReturn:
      return worded("missing-return", name("a function") + " ends without returning a value",
                    "add a return at its end");
    case UnboundBlock:
      return worded("unbound-uniform-block",
                    fmt::format("{} is read from the block '{}', but the pass does not supply it",
                                name("a uniform"), operation),
                    "give the pass every member of the block, in the shader's order");
    case Domain:
      return domain_error(operation, details);
    case NotANumber:
      return worded(
          "nan", (operation.empty() ? "a formula" : spelt_with(operation, details)) + " gives NaN",
          "test for the zero or the infinity first: GPUs differ on what a NaN becomes");
    case InfinitePosition:
      return worded("infinite-position", "gl_Position is infinite",
                    "to hide a vertex, give it a finite position outside the view");
    case Conversion:
      return worded("conversion-out-of-range", spelt_with(operation, details) + " is out of range",
                    "clamp the float first");
    case Index:
      return worded("index-out-of-range",
                    fmt::format("index {} is outside {}, which has {} elements", whole(details[0]),
                                name("an array"), details[1]),
                    "clamp the index, or test it first",
                    {{"index", whole(details[0])}, {"size", whole(details[1])}});
    case Fetch:
      return fetch_error(site.variable, details);
    case DivisionByZero:
      return worded("division-by-zero",
                    fmt::format("integer {} by zero", operation == "/" ? "division" : "%"),
                    "test the divisor first");
    case DivisionOverflow:
      return worded("division-overflow", "-2147483648 / -1 overflows", "test the divisor first");
    case NegativeRemainder:
      return worded(
          "negative-remainder",
          fmt::format("{} % {} has a negative operand", whole(details[0]), whole(details[1])),
          "add a multiple of the divisor first, or use & with a power of two less one");
    case Shift:
      return worded("shift-out-of-range",
                    fmt::format("{} by {} is outside 0 to 31", operation, whole(details[0])),
                    "test the count first");
    case BitRange:
      return worded("shift-out-of-range",
                    fmt::format("{} of {} bits from bit {} is outside the word", operation,
                                whole(details[1]), whole(details[0])),
                    "keep offset + bits at or below 32");
    case Derivative:
      return worded(
          "divergent-derivative",
          fmt::format(
              "{} is taken while a neighbouring pixel has branched away or discarded",
              operation.empty() ? "a derivative" : "the level of detail of " + name("a texture")),
          operation.empty() ? "take it before the branch or the discard"
                            : "sample before the branch or the discard, or use textureLod");
    case Feedback:
      return worded("feedback-loop", name("a sampler") + " reads the target that the pass draws to",
                    "draw to a second target, and copy it back");
    default:
      return as_warning(worded(
          "float-equality",
          fmt::format("the result of {} hangs on one ulp", spelt_with(operation, details)),
          "GPUs round the operands differently: compare round(x * 255.0), or allow a tolerance"));
  }
}

}  // namespace

Finding describe_fault(const glsl::ir::FaultSite& site, std::span<const std::uint32_t> details) {
  Finding finding = wording_of(site, details);
  finding.location = {site.file, site.line};
  finding.details.insert(finding.details.begin(), {"variable", site.variable});
  return finding;
}

}  // namespace ingot::sanitizing
