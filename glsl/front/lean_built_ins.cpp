// Before its first shader, glslang parses the prototypes of all built-in functions, which takes
// longer than all else in a small shader's first frame. Two thirds belong to extensions that Ingot
// never turns on. glslang has no option to leave them out, so the linker sends the one call that
// constructs their list here (see CMakeLists.txt). An executable without this is only slower.
#include <glslang/MachineIndependent/Initialize.h>

#include <algorithm>
#include <array>
#include <new>
#include <string_view>

namespace ingot::glsl {
namespace {

/// Subgroup operations, and every overload for an 8-, 16- or 64-bit type.
bool is_out_of_reach(std::string_view prototype) {
  static constexpr auto marks = std::to_array<std::string_view>(
      {" subgroup", "8_t", "16_t", "64_t", "8vec", "16vec", "64vec", "f16"});
  return std::ranges::any_of(
      marks, [&](std::string_view mark) { return prototype.find(mark) != std::string_view::npos; });
}

/// Variables and types stay, since glslang goes on to refer to them.
void drop_prototypes(glslang::TString& declarations, const auto& is_unwanted) {
  glslang::TString kept;
  for (std::string_view rest = declarations; !rest.empty();) {
    const std::string_view statement =
        rest.substr(0, std::min(rest.find(';'), rest.size() - 1) + 1);
    if (!statement.ends_with(");") || !is_unwanted(statement)) kept += statement;
    rest.remove_prefix(statement.size());
  }
  declarations = kept;
}

class LeanBuiltIns final : public glslang::TBuiltIns {
 public:
  using TBuiltIns::initialize;

  void initialize(int version, EProfile profile, const glslang::SpvVersion& spirv) override {
    TBuiltIns::initialize(version, profile, spirv);
    drop_prototypes(commonBuiltins, is_out_of_reach);
    drop_prototypes(stageBuiltins[EShLangFragment], is_out_of_reach);
    drop_prototypes(stageBuiltins[EShLangCompute], [](std::string_view /*any*/) { return true; });
  }
};

}  // namespace

// NOLINTNEXTLINE(misc-use-internal-linkage): the linker refers to it.
void construct_built_ins(void* place) asm("__wrap__ZN7glslang9TBuiltInsC1Ev");

void construct_built_ins(void* place) {
  static_assert(sizeof(LeanBuiltIns) == sizeof(glslang::TBuiltIns));
  ::new (place) LeanBuiltIns;
}

}  // namespace ingot::glsl
