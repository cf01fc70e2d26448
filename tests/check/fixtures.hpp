// Small packs for `check`, and matchers for what it finds.
#pragma once

#include <map>
#include <ostream>
#include <string>

#include "reference/check/check.hpp"
#include "tests/pack/fixtures.hpp"

namespace ingot {

inline void PrintTo(const Finding& finding, std::ostream* stream) {
  *stream << findings_text({&finding, 1});
}

/// `place` is the end of "file:line". The pieces may be anywhere in the printed finding.
template <class... Pieces>
auto is_finding(Severity severity, const std::string& place, const Pieces&... pieces) {
  const auto place_of = [](const Finding& finding) {
    return fmt::format("{}:{}", finding.location.file, finding.location.line);
  };
  const auto text_of = [](const Finding& finding) { return findings_text({&finding, 1}); };
  return testing::AllOf(testing::Field(&Finding::severity, severity),
                        testing::ResultOf(place_of, testing::EndsWith(place)),
                        testing::ResultOf(text_of, Says(pieces...)));
}

auto is_error(const std::string& place, const auto&... pieces) {
  return is_finding(Severity::Error, place, pieces...);
}

auto is_warning(const std::string& place, const auto&... pieces) {
  return is_finding(Severity::Warning, place, pieces...);
}

using PackFiles = std::map<std::string, std::string>;

inline constexpr const char* triangle_vertex = R"(#version 330
out vec2 texCoord;
void main() {
  texCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);
})";

/// Its declarations start on line 2.
inline std::string fragment_of(const std::string& declarations, const std::string& color) {
  return fmt::format("#version 330\n{}\nout vec4 fragColor;\nvoid main() {{ fragColor = {}; }}\n",
                     declarations, color);
}

/// The effect "t:e", with one pass to main, for 1.21.10.
inline PackFiles one_pass(const std::string& fragment,
                          const std::string& vertex = triangle_vertex) {
  return {{"pack.mcmeta", R"({"pack": {"description": "", "min_format": 69, "max_format": 69}})"},
          {"assets/t/post_effect/e.json",
           R"({"passes": [{"vertex_shader": "t:a", "fragment_shader": "t:a", "output": "main"}]})"},
          {"assets/t/shaders/a.vsh", vertex},
          {"assets/t/shaders/a.fsh", fragment}};
}

}  // namespace ingot
