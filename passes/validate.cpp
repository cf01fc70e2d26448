#include <algorithm>
#include <set>

#include "passes/blame.hpp"
#include "passes/frame.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

void validate_targets(const Frame& frame) {
  std::set<std::string_view> names;
  std::int64_t bytes = 0;
  for (const Target& target : frame.targets) {
    if (!names.insert(target.name).second) {
      throw InputError({}, "two targets are named '{}'", target.name);
    }
    check_target_size({}, fmt::format("target '{}'", target.name), target.width, target.height);
    bytes += std::int64_t{4} * words_per_texel(target.format) * target.width * target.height;
  }
  check_limit(Limit::TargetBytes, bytes, {}, "the frame, for its targets,");
}

class PassValidator {
 public:
  PassValidator(const Frame& frame, const Pass& pass) : frame_(frame), pass_(pass) {}

  void operator()(const ClearPass& work) const { require_target(work.target); }

  void operator()(const CopyPass& work) const {
    require(shape_of(work.source) == shape_of(work.target),
            "it copies between images that differ in size or format");
  }

  void operator()(const DrawPass& work) const {
    const std::vector<TargetId> outputs = outputs_of(pass_);
    require(!outputs.empty(), "it has no target");
    require(work.colors.size() <= max_color_targets, "it has too many colour targets");
    require(std::set(outputs.begin(), outputs.end()).size() == outputs.size(),
            "it names one target twice");
    const Shape first = shape_of(outputs.front());
    for (const TargetId output : outputs) {
      const Shape shape = shape_of(output);
      require(shape.width == first.width && shape.height == first.height,
              "its targets differ in size");
      require(is_depth(shape.format) == (work.depth == output) && shape.format != Format::R32i,
              "a target's format does not suit its use");
    }
    for (const Draw& draw : work.draws) {
      require(draw.mesh != nullptr, "a draw has no mesh");
      require(draw.shaders && (draw.shaders->glsl || draw.shaders->native),
              "a draw has no shaders");
      blaming(pass_, [&] { return draw.state.viewport_in({}); });
      for (const Input& input : draw.inputs) require_image(input.image);
    }
  }

 private:
  struct Shape {
    int width;
    int height;
    Format format;
    int levels;

    bool operator==(const Shape&) const = default;
  };

  void require(bool holds, const char* otherwise) const {
    if (!holds) throw InputError(pass_.location, "pass '{}': {}", pass_.name, otherwise);
  }

  void require_target(TargetId id) const {
    require(static_cast<std::size_t>(id) < frame_.targets.size(), "a target is not of this frame");
  }

  void require_image(const ImageSource& image) const {
    if (const auto* id = std::get_if<TargetId>(&image)) {
      require_target(*id);
    } else {
      require(std::get<1>(image) != nullptr, "a texture is null");
    }
  }

  [[nodiscard]] Shape shape_of(const ImageSource& image) const {
    require_image(image);
    if (const auto* id = std::get_if<TargetId>(&image)) {
      const Target& target = frame_.target(*id);
      return {target.width, target.height, target.format, 1};
    }
    const Texture& texture = *std::get<1>(image);
    return {texture.width(), texture.height(), texture.format(), texture.levels()};
  }

  const Frame& frame_;
  const Pass& pass_;
};

}  // namespace

void validate(const Frame& frame) {
  if (is_past_limit(Limit::FramePasses, frame.passes.size())) {
    throw limit_error(Limit::FramePasses, frame.passes.size(),
                      frame.passes[limit_value(Limit::FramePasses)].location, "the frame");
  }
  validate_targets(frame);
  for (const Pass& pass : frame.passes) std::visit(PassValidator(frame, pass), pass.work);
}

}  // namespace ingot
