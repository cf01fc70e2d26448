#include "tests/oracle/random_shader.hpp"

#include <fmt/format.h>

#include <bit>
#include <map>
#include <random>
#include <string_view>
#include <vector>

namespace ingot {
namespace {

// In a pattern, $t is an expression of type t, @t a place of that type to write to, and #n an
// index that is mostly below n. The types are f float, i int, u uint, b bool, 2 3 4 vectors,
// m mat3, s Item, a float[4] and l int[70].
using Patterns = std::vector<std::string_view>;

struct TypeRules {
  std::string_view name;
  /// The same in every lane.
  Patterns uniform_leaves;
  Patterns varying_leaves;
  Patterns expressions;
  /// Parts of larger variables.
  Patterns places;
};

// clang-format off
const std::map<char, TypeRules>& rules() {
  static const std::map<char, TypeRules> table{
      {'f', {"float",
             {"0.0", "1.0", "0.5", "(-2.25)", "3.0", "scale", "weights[#4]", "tint.y", "(-0.0 * scale)"},
             {"uv.x", "uv.y", "gl_FragCoord.x", "(uv.x * 4.0 - 2.0)", "(1.0 / float(x - 3))", "sqrt(uv.y - 0.3)"},
             {"($f + $f)", "($f - $f)", "($f * $f)", "($f / $f)", "(-$f)", "($b ? $f : $f)", "float($i)",
              "float($u & 1023u)", "float($b)", "min($f, $f)", "max($f, $f)", "clamp($f, $f, $f)", "abs($f)",
              "floor($f)", "fract($f)", "round($f)", "sign($f)", "mod($f, $f)", "mix($f, $f, $f)", "step($f, $f)",
              "smoothstep($f, $f, $f)", "sin($f)", "exp2($f)", "log($f)", "pow($f, $f)", "atan($f, $f)",
              "fma($f, $f, $f)", "dot($3, $3)", "length($2)", "$4[#4]", "$3.z", "$m[#3][#3]", "$s.weight",
              "$a[#4]", "table[#5]", "dFdx($f)", "dFdy($f)", "fwidth($f)", "modf($f, @f)", "(@f += $f)",
              "uintBitsToFloat($u)"},
             {"@3.y", "@4[#4]", "@m[#3][#3]", "@s.weight", "@a[#4]", "@s.parts[#2].x"}}},
      {'i', {"int",
             {"0", "1", "2", "(-1)", "7", "count", "zero", "(count - 5)"},
             {"x", "y", "(x + y)", "(x / 2)", "(x / 8)", "(x - 5)"},
             {"($i + $i)", "($i - $i)", "($i * $i)", "($i / $i)", "($i % $i)", "($i / count)", "($i % 3)",
              "($i << $i)", "($i >> $i)", "($i & $i)", "($i ^ $i)", "(~$i)", "($b ? $i : $i)", "int($f * 4.0)",
              "int($f)", "int($u)", "min($i, $i)", "abs($i)", "findMSB($i)", "bitfieldExtract($i, $i, $i)",
              "floatBitsToInt($f)", "$l[#9]", "$l[#70]", "$s.id", "(@i++)", "textureSize(image, #3).x"},
             {"@s.id", "@l[#9]", "@l[#70]"}}},
      {'u', {"uint",
             {"1u", "0x80000001u", "uint(count)"},
             {"uint(x)", "hash"},
             {"($u * $u)", "($u / $u)", "($u % $u)", "($u >> $i)", "($u | $u)", "uint($i)", "uint($f)",
              "max($u, $u)", "packUnorm4x8($4)"},
             {}}},
      {'b', {"bool",
             {"flag", "(count > 2)", "(scale < 1.0)", "true"},
             {"(x < 9)", "((x & 1) == 0)", "(y == 1)", "((x + y) % 3 == 0)", "(uv.x > uv.y)", "(x == 2 && y == 0)"},
             {"($f < $f)", "($f >= $f)", "($f != $f)", "($i < $i)", "($i == $i)", "(($i & 1) == 0)", "($u > $u)",
              "($b && $b)", "($b || $b)", "($b ^^ $b)", "(!$b)", "($b ? $b : $b)", "isnan($f)", "$s.on",
              "($b && noted($b))", "($b || ++@i > 2)", "any(lessThan($3, $3))", "($2 == $2)"},
             {"@s.on"}}},
      {'2', {"vec2",
             {"vec2(0.25, 0.75)", "tint.zw"},
             {"uv", "(gl_FragCoord.xy / 16.0)"},
             {"vec2($f, $f)", "($2 + $2)", "($2 * $f)", "$4.wx", "$s.parts[#2]", "unpackHalf2x16($u)"},
             {"@4.zx", "@s.parts[#2]"}}},
      {'3', {"vec3",
             {"vec3(1, -2, 0.5)", "tint.xyz"},
             {"vec3(uv, x)"},
             {"vec3($2, $f)", "($3 - $3)", "($m * $3)", "cross($3, $3)", "normalize($3)", "$m[#3]", "$4.zyx",
              "mix($3, $3, bvec3($b, $b, $b))", "($b ? $3 : $3)"},
             {"@m[#3]"}}},
      {'4', {"vec4",
             {"tint", "texelFetch(image, ivec2(count, 1), 0)"},
             {"texture(image, uv)", "texelFetch(image, ivec2(x, y), 0)"},
             {"vec4($3, $f)", "($4 * $4)", "texture(image, $2)", "texture(floats, $2, $f)",
              "textureLod(image, $2, $f)", "texelFetch(floats, ivec2(#9, #5), #2)", "read(image, $2)",
              "texelFetch(image, ivec2(x + $i, y), 0)", "textureOffset(image, $2, ivec2(-1, 2))"},
             {}}},
      {'m', {"mat3",
             {"mat3(2)", "turn"},
             {"mat3(uv.x)"},
             {"mat3($3, $3, $3)", "transpose($m)", "($m * $f)"},
             {}}},
      {'s', {"Item",
             {"Item(scale, count, flag, vec2[](tint.xy, tint.zw))"},
             {"Item(uv.x, x, y > 0, vec2[](uv, -uv))"},
             {"Item($f, $i, $b, vec2[]($2, $2))", "($b ? $s : $s)"},
             {}}},
      {'a', {"float[4]", {"weights"}, {"float[](uv.x, uv.y, 1.0, 2.0)"}, {"float[]($f, $f, $f, $f)"}, {}}},
      {'l', {"int[70]", {"global_l"}, {"global_l"}, {"global_l"}, {}}}};
  return table;
}
// clang-format on

constexpr std::string_view prelude = R"(#version 400
in vec2 uv;
out vec4 color;
uniform sampler2D image, floats;
uniform int zero, count;
uniform bool flag;
uniform float scale, weights[4];
layout(std140) uniform Block { vec4 tint; mat3 turn; };
const float table[5] = float[](0.5, -1.0, 2.0, 8.0, 0.125);
struct Item { float weight; int id; bool on; vec2 parts[2]; };
int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
uint hash = 1u;
float global_f; int global_i = count; uint global_u; bool global_b; vec2 global_2 = uv;
vec3 global_3; vec4 global_4 = tint; mat3 global_m; Item global_s; float global_a[4];
int global_l[70];
void note(uint v) { hash = (hash ^ v ^ (hash >> 15)) * 0x9e3779b1u; }
void note(int v) { note(uint(v)); }
void note(bool v) { note(v ? 5u : 3u); }
void note(float v) { note(floatBitsToUint(v)); }
void note(vec2 v) { note(v.x); note(v.y); }
void note(vec3 v) { note(v.xy); note(v.z); }
void note(vec4 v) { note(v.xy); note(v.zw); }
void note(mat3 v) { for (int i = 0; i < 3; ++i) note(v[i]); }
void note(Item v) { note(v.weight); note(v.id); note(v.on); note(vec4(v.parts[0], v.parts[1])); }
void note(float v[4]) { note(vec4(v[0], v[1], v[2], v[3])); }
void note(int v[70]) { for (int i = 0; i < 70; ++i) note(v[i]); }
bool noted(bool v) { note(v); return v; }
vec4 read(sampler2D from, vec2 at) { return texture(from, at); }
)";

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_(seed) {}

  std::string shader() {
    std::string text(prelude);
    for (int i = 0, functions = below(3); i < functions; ++i) text += function(i);
    variables_.clear();
    budget_ = 14;
    leave_ = "return;";
    text += fmt::format("void body() {}\nvoid main() {{\nbody();\n", block(0));
    for (const char type : written_globals_) text += fmt::format("note(global_{});\n", type);
    return text + "color = vec4(hash & 0xffffu, hash >> 16, global_f, global_i);\n}\n";
  }

 private:
  struct Variable {
    char type;
    std::string name;
    bool is_writable = true;
  };

  /// Not a standard distribution, since those differ between libraries.
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  bool one_in(std::size_t odds) { return below(odds) == 0; }
  template <class List>
  typename List::value_type pick(const List& list) {
    return list[below(list.size())];
  }
  char any_type() { return pick(std::string_view("ffffiiiiubb234msa")); }

  std::string expand(std::string_view pattern, int depth) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] == '$') {
        text += expression(pattern[++i], depth);
      } else if (pattern[i] == '@') {
        text += place(pattern[++i], depth);
      } else if (pattern[i] == '#') {
        const std::size_t end = pattern.find_first_not_of("0123456789", i + 1);
        text += index(std::stoi(std::string(pattern.substr(i + 1, end - i - 1))), depth);
        i = end - 1;
      } else {
        text += pattern[i];
      }
    }
    return text;
  }

  /// `zero` keeps it from being a constant, which must be in range.
  std::string index(int length, int depth) {
    if (one_in(4)) return std::to_string(below(length));
    const std::string value = expression('i', depth);
    return one_in(4) ? value + " + zero" : fmt::format("({} + zero) % {}", value, length + 1);
  }

  std::string variable(char type, bool to_write) {
    std::vector<std::string> names;
    for (const Variable& candidate : variables_) {
      if (candidate.type == type && (candidate.is_writable || !to_write))
        names.push_back(candidate.name);
    }
    if (!names.empty() && !one_in(6)) return pick(names);
    if (to_write && written_globals_.find(type) == std::string::npos) written_globals_ += type;
    return fmt::format("global_{}", type);
  }

  std::string place(char type, int depth) {
    const Patterns& parts = rules().at(type).places;
    return parts.empty() || !one_in(3) ? variable(type, true) : expand(pick(parts), depth - 1);
  }

  std::string expression(char type, int depth) {
    const TypeRules& rule = rules().at(type);
    if (depth > 0 && !one_in(4)) {
      const bool calls = !calls_[type].empty() && one_in(3);
      return expand(calls ? pick(calls_[type]) : std::string(pick(rule.expressions)), depth - 1);
    }
    if (one_in(2)) return variable(type, false);
    return expand(pick(is_uniform_ || one_in(3) ? rule.uniform_leaves : rule.varying_leaves), 0);
  }

  std::string condition() { return expand("$b", below(3)); }
  std::string new_name() { return fmt::format("v{}", ++names_); }

  std::string declaration() {
    const char type = one_in(30) ? 'l' : any_type();
    const std::string value = one_in(6) ? "" : " = " + expression(type, 2);
    variables_.push_back({type, new_name()});
    return fmt::format("{} {}{};", rules().at(type).name, variables_.back().name, value);
  }

  std::string loop(int depth) {
    const std::string counter = new_name();
    const std::string bound =
        expand(pick(Patterns{"3", "count", "($i & 3)", "(x & 3)", "y + 1"}), 1);
    const std::string test =
        fmt::format("{} < {}{}", counter, bound, one_in(3) ? " && " + condition() : "");
    variables_.push_back({'i', counter, false});
    const Patterns outer_jumps = std::exchange(jumps_, {"break;", "continue;"});
    const std::string body = block(depth + 1);
    jumps_ = outer_jumps;
    variables_.pop_back();
    switch (below(4)) {
      case 0:
        return fmt::format("int {0} = -1; while (++{1}) {2}", counter, test, body);
      case 1:
        return fmt::format("int {0} = 0; do {2} while (++{1});", counter, test, body);
      case 2:
        return fmt::format("for (int {0} = 0;; ++{0}) {{ if (!({1})) break; {2} }}", counter, test,
                           body);
      default:
        return fmt::format("for (int {0} = 0; {1}; ++{0}) {2}", counter, test, body);
    }
  }

  std::string switch_statement(int depth) {
    std::string text = expand("switch ($i & 3) {\n", 1);
    jumps_.emplace_back("break;");
    const int default_case = below(5);
    for (int i = 0; i < 4; ++i) {
      text += i == default_case ? "default: " : fmt::format("case {}: ", (i + 1) % 4);
      if (i < 3 && one_in(4)) continue;
      text += block(depth + 2);
      if (!one_in(3)) text += "break;\n";
    }
    jumps_.pop_back();
    return text + "}";
  }

  std::string jump() {
    if (!jumps_.empty() && !one_in(4)) return std::string(pick(jumps_));
    return one_in(4) ? "if (x % 5 == 2) discard;" : expand(leave_, 1);
  }

  std::string statement(int depth) {
    is_uniform_ = one_in(3);
    const int kind = below(--budget_ > 0 && depth < 4 ? 12 : 6);
    if (kind < 2) return declaration();
    if (kind < 5) {
      const char type = any_type();
      return expand(kind < 4 ? fmt::format("@{0} = ${0};", type) : fmt::format("note(${});", type),
                    2);
    }
    if (kind == 11) return switch_statement(depth);
    if (kind >= 9) return loop(depth);
    if (depth == 0 && kind == 5) return expand("note($f);", 3);
    std::string text = fmt::format("if ({}) ", condition());
    if (kind == 5) return text + "{ " + jump() + " }";
    text += block(depth + 1);
    return one_in(2) ? text : text + "else " + block(depth + 1);
  }

  /// Notes its own variables as it ends.
  std::string block(int depth, std::string_view ending = "") {
    const std::size_t outer = variables_.size();
    std::string text = "{\n";
    for (int i = depth == 0 ? 5 + below(4) : 1 + below(3); i > 0; --i)
      text += statement(depth) + "\n";
    for (std::size_t i = outer; i < variables_.size(); ++i) {
      text += fmt::format("note({});\n", variables_[i].name);
    }
    text += depth > 0 && one_in(8) ? jump() : expand(ending, 1);
    variables_.resize(outer);
    return text + "}\n";
  }

  std::string function(int number) {
    const char result = pick(std::string_view("ffiib3s"));
    std::string parameters;
    std::string call = fmt::format("f{}(", number);
    variables_.clear();
    for (int i = 0, count = 1 + below(3); i < count; ++i) {
      const char type = any_type();
      const std::string_view direction = pick(Patterns{"in", "in", "out", "inout"});
      const std::string_view comma = i > 0 ? ", " : "";
      variables_.push_back({type, new_name()});
      parameters += fmt::format("{}{} {} {}", comma, direction, rules().at(type).name,
                                variables_.back().name);
      call += fmt::format("{}{}{}", comma, direction == "in" ? '$' : '@', type);
    }
    budget_ = 5;
    leave_ = fmt::format("return ${};", result);
    const std::string body = block(1, leave_);
    calls_[result].push_back(call + ")");
    // The last return is never reached, unless the block ends in a conditional discard.
    return fmt::format("{} f{}({}) {{ {} return global_{}; }}\n", rules().at(result).name, number,
                       parameters, body, result);
  }

  std::mt19937 random_;
  std::vector<Variable> variables_;
  std::string written_globals_;
  std::map<char, std::vector<std::string>> calls_;
  /// What can leave the enclosing loop or switch, and the function.
  Patterns jumps_;
  std::string leave_;
  /// Statements until no more of them nest.
  int budget_ = 0;
  int names_ = 0;
  /// Whether new leaves are the same in every lane.
  bool is_uniform_ = false;
};

}  // namespace

std::string random_fragment_shader(std::uint32_t seed) { return Generator(seed).shader(); }

Resources random_shader_resources(std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto below = [&](std::uint32_t limit) {
    return static_cast<std::uint32_t>(random() % limit);
  };
  const auto floats = [&](std::size_t count) {
    std::vector<std::uint32_t> words(count);
    for (auto& word : words)
      word = std::bit_cast<std::uint32_t>(static_cast<float>(below(400)) / 100 - 1);
    return words;
  };
  const auto sampler = [&](const Texture& texture) {
    return Sampler2D{texture.with_mipmaps(),
                     {.min_filter = static_cast<Filter>(below(2)),
                      .mag_filter = static_cast<Filter>(below(2)),
                      .mip_filter = static_cast<MipFilter>(below(3)),
                      .wrap_s = static_cast<Wrap>(below(4)),
                      .wrap_t = static_cast<Wrap>(below(4))}};
  };
  std::vector<std::uint32_t> texels(std::size_t{48} * 6);
  for (std::uint32_t& texel : texels) texel = static_cast<std::uint32_t>(random());
  return {
      .uniforms = {{"count", {below(5)}},
                   {"flag", {below(2)}},
                   {"scale", floats(1)},
                   {"weights", floats(4)},
                   {"Block", floats(16)}},
      .samplers = {{"image", sampler(Texture::from_words(Format::Rgba8, 48, 6, texels))},
                   {"floats", sampler(Texture::from_words(Format::Rgba32f, 8, 4, floats(128)))}}};
}

}  // namespace ingot
