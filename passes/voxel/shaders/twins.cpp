#include <string>
#include <utility>

#include "passes/pack/store/file_tree.hpp"
#include "passes/pack/text.hpp"
#include "passes/voxel/shaders/shaders.hpp"
#include "raster/support/limits.hpp"

namespace ingot::voxel {
namespace {

/// Appends a file, with each `#include "name"` replaced by include/name.
void append_twin(FileTree& files, const std::string& name, ShaderSource& source) {
  constexpr std::string_view directive = "#include \"";
  const std::size_t number = source.files.size();
  source.files.push_back("data/voxel/shaders/" + name);
  const std::string text = files.read("shaders/" + name, Limit::FileBytes);
  int line_number = 1;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    ++line_number;
    if (!line.starts_with(directive)) {
      source.text.append(line).push_back('\n');
      continue;
    }
    line.remove_prefix(directive.size());
    source.text += fmt::format("#line 1 {}\n", source.files.size());
    append_twin(files, fmt::format("include/{}", take_until(line, '"')), source);
    source.text += fmt::format("#line {} {}\n", line_number, number);
  }
}

}  // namespace

SharedShaders with_twins(NativeProgram native, std::string_view vertex, std::string_view fragment) {
  const std::unique_ptr<FileTree> files = open_built_in("voxel");
  ProgramSource glsl;
  append_twin(*files, fmt::format("{}.vsh", vertex), glsl.vertex);
  append_twin(*files, fmt::format("{}.fsh", fragment), glsl.fragment);
  return std::make_shared<const Shaders>(Shaders{std::move(glsl), std::move(native)});
}

}  // namespace ingot::voxel
