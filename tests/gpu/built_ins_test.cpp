// GLSL's built-in functions and operators against the drivers', where GLSL defines their results.
#include <string>

#include "tests/gpu/agreement.hpp"

namespace ingot {
namespace {

class BuiltIns : public CpuAndGpu {
 protected:
  /// Row r of the target shows expression r. It can use the vec4s `a` and `b` in (-1, 1), `p` in
  /// (0.1, 1.1), the ivec4s `i` and `j`, the uvec4s `u` and `v`, and a well conditioned mat4 `m`.
  Frame table_of(const std::vector<std::string>& expressions) {
    std::string cases;
    for (std::size_t row = 0; row < expressions.size(); ++row) {
      cases += fmt::format("case {}: color = vec4({}); break;\n", row, expressions[row]);
    }
    const auto shaders = glsl(R"(
      uniform sampler2D In;
      out vec4 color;
      vec4 given(int row) { return texelFetch(In, ivec2(gl_FragCoord.x, row), 0); }
      vec4 halves(uvec4 words) { return vec4(words.xy >> 16, words.xy & 0xffffu); }
      void main() {
        vec4 a = given(0) * 2 - 1, b = given(1) * 2 - 1, p = given(2) + 0.1;
        ivec4 i = ivec4(a * 65536), j = ivec4(p * 14);
        uvec4 u = floatBitsToUint(given(3)) * 2654435761u, v = uvec4(j);
        mat4 m = mat4(a, b, p, given(3)) + mat4(5);
        switch (int(gl_FragCoord.y)) {)" +
                              cases + "}}");
    return frame_of({"", 64, static_cast<int>(expressions.size()), Format::Rgba32f},
                    {{shaders, screen(), {{"In", random_texture(Format::Rgba32f, 64, 4)}}}});
  }
};

TEST_P(BuiltIns, ThoseWithOneResultAreExact) {
  EXPECT_TRUE(agree(table_of({
      "floor(a.x * 4), ceil(a.y * 4), trunc(a.z * 4), fract(a.w * 4)",
      "roundEven(floor(a.xy * 8) * 0.5), sign(a.z), step(a.w, b.w)",
      "min(a.x, b.x), max(a.y, b.y), clamp(a.z, -0.25, p.z), mix(a.w, b.w, p.w < 0.5)",
      "modf(a.x * 4, b.x), b.x, frexp(a.y, j.y), j.y",
      "ldexp(a, j - 7)",
      "i.x / j.x, abs(i.y) % j.y, i.z >> j.z, (i.w << j.w) >> 8",
      "halves(u / v + u % v)",
      "halves(bitfieldReverse(u) ^ bitfieldInsert(u, ~u.yxwz, j.x, j.y))",
      "bitfieldExtract(i.x, j.x, j.y), bitfieldExtract(u.y, j.z, j.w), bitCount(u.z), sign(i.w)",
      "findMSB(i.xy), findMSB(u.z >> v.z), findLSB(i.w)",
      "halves(uvec4(uaddCarry(u.x, u.y, v.x), usubBorrow(u.z, u.w, v.y), 0, 0)) + vec4(v)",
      "halves(uvec4(packUnorm4x8(a * 1.5), packSnorm4x8(b * 1.5), 0, 0))",
      "any(lessThan(a, b)), all(greaterThan(p, a)), not(notEqual(j.xy, j.zw))",
      "transpose(mat4(a, b, p, given(3)))[j.x & 3]",
      "outerProduct(a.xyz, b.xy)[1], matrixCompMult(mat2(a), mat2(b))[1].x",
  })));
}

TEST_P(BuiltIns, TheRestAreClose) {
  // llvmpipe's inverse trigonometric functions are the least exact.
  EXPECT_TRUE(agree(table_of({
                        "sin(a.x * 9), cos(a.y * 9), tan(a.z), atan(a.w * 9)",
                        "asin(a.x), acos(a.y), atan(a.zw, b.zw)",
                        "sinh(a.x * 3), cosh(a.y * 3), tanh(a.z * 3), asinh(a.w * 3)",
                        "acosh(p.x + 1), atanh(a.y * 0.9), radians(a.z * 90), degrees(a.w)",
                        "exp(a.x * 5), exp2(a.y * 5), log(p.z), log2(p.w)",
                        "pow(p.xy, a.xy * 3), sqrt(p.z), inversesqrt(p.w)",
                        "mod(a.xy * 5, b.xy), smoothstep(-0.5, p.z, a.z), fma(a.w, b.w, p.w)",
                        "cross(a.xyz, b.xyz), distance(a, b)",
                        "reflect(a, normalize(b))",
                        "refract(normalize(a.xyz), normalize(b.xyz), p.x * 2), length(p)",
                        "faceforward(a, b, p)",
                        "m * a + b * inverse(m)",
                        "(mat3x2(m) * mat2x3(m))[1], determinant(m), determinant(mat3(m))",
                        "inverse(mat3(m))[1], inverse(mat2(m))[0].y",
                        "unpackUnorm4x8(u.x) + unpackSnorm4x8(u.y)",
                    }),
                    {5e-4F}));
}

INGOT_ON_BOTH_APIS(BuiltIns);

}  // namespace
}  // namespace ingot
