#include "glsl/front/uniforms.hpp"

#include <algorithm>

#include "raster/support/limits.hpp"

namespace ingot::glsl {
namespace {

/// Walks each uniform's scalars in flattened order, noting where each one comes from.
class UniformBinder {
 public:
  explicit UniformBinder(LinkedStage& stage) : stage_(stage), module_(stage.module) {}

  void bind(const Variable& variable, std::span<const std::uint32_t> initial) {
    std::vector<std::uint32_t>& words = stage_.default_uniform_words;
    use_ = variable.first_use;
    next_word_ = static_cast<std::uint32_t>(words.size());
    check_limit(Limit::VariableBytes, 4 * (words.size() + module_.type(variable.type).size),
                module_.location(use_), "for its uniforms, the shader");
    stage_.uniforms.push_back({variable.id, next_word_});
    words.resize(next_word_ + module_.type(variable.type).size);
    std::ranges::copy(initial, words.begin() + next_word_);

    const Type& element = module_.without_arrays(variable.type);
    if (element.decorations.is_block) {
      add_blocks(variable.type, element.name);
    } else {
      stage_.uniform_sources.push_back({.name = variable.name});
      add_loose(variable.type, variable.name);
    }
  }

 private:
  void add_word(std::size_t from, ScalarKind kind) {
    stage_.uniform_sources.back().words.push_back(
        {static_cast<std::uint32_t>(from), next_word_++, kind == ScalarKind::Bool});
  }

  void add_loose(Id id, const std::string& name) {
    const Type& type = module_.type(id);
    if (type.type_class == TypeClass::Struct) {
      for (const Member& member : type.members) add_loose(member.type, name + "." + member.name);
    } else if (type.type_class == TypeClass::Array) {
      for (std::uint32_t i = 0; i < type.length; ++i) {
        add_loose(type.element, fmt::format("{}[{}]", name, i));
      }
    } else if (type.kind == ScalarKind::Sampler) {
      check_limit(Limit::Samplers, stage_.samplers.size() + 1, module_.location(use_),
                  "the shader");
      stage_.samplers.push_back({name, type.sampler});
      stage_.default_uniform_words[next_word_++] =
          static_cast<std::uint32_t>(stage_.samplers.size());
    } else {
      for (std::uint32_t i = 0; i < type.size; ++i) {
        add_word(stage_.uniform_sources.back().words.size(), type.kind);
      }
    }
  }

  void add_blocks(Id id, const std::string& name) {
    const Type& type = module_.type(id);
    for (std::uint32_t i = 0; i < type.length; ++i) {
      add_blocks(type.element, fmt::format("{}[{}]", name, i));
    }
    if (type.type_class == TypeClass::Struct) {
      stage_.uniform_sources.push_back({.name = name});
      add_laid_out(id, 0, {});
    }
  }

  /// `member` is the nearest one that holds the value, since it carries the matrix layout.
  void add_laid_out(Id id, std::size_t byte, const Decorations& member) {
    const Type& type = module_.type(id);
    if (type.type_class == TypeClass::Struct) {
      for (const Member& inner : type.members) {
        add_laid_out(inner.type, byte + inner.decorations.offset_bytes, inner.decorations);
      }
    } else if (type.type_class == TypeClass::Array) {
      for (std::size_t i = 0; i < type.length; ++i) {
        add_laid_out(type.element, byte + i * type.decorations.stride_bytes, member);
      }
    } else if (type.type_class == TypeClass::Matrix) {
      const std::size_t rows = type.size / type.length;
      const std::size_t stride = member.stride_bytes / 4;
      for (std::size_t i = 0; i < type.size; ++i) {
        const std::size_t column = i / rows;
        const std::size_t row = i % rows;
        add_word(byte / 4 + (member.row_major ? row * stride + column : column * stride + row),
                 type.kind);
      }
    } else {
      for (std::size_t i = 0; i < type.size; ++i) add_word(byte / 4 + i, type.kind);
    }
  }

  LinkedStage& stage_;
  const Module& module_;
  std::uint32_t next_word_ = 0;
  Line use_;
};

std::span<const std::uint32_t> initial_words(const Variable& uniform, const Module& own,
                                             const Module& other) {
  if (uniform.initializer != 0) return own.constant(uniform.initializer);
  for (const Variable& twin : other.globals()) {
    if (twin.initializer != 0 && twin.storage == Storage::Uniform && twin.name == uniform.name &&
        other.type(twin.type).size == own.type(uniform.type).size) {
      return other.constant(twin.initializer);
    }
  }
  return {};
}

}  // namespace

void bind_uniforms(LinkedStage& stage, const Module& other_stage) {
  UniformBinder binder(stage);
  for (const Variable& variable : stage.module.globals()) {
    if (!variable.used || variable.storage != Storage::Uniform) continue;
    binder.bind(variable, initial_words(variable, stage.module, other_stage));
  }
}

std::vector<std::uint32_t> uniform_words(const LinkedStage& stage, const Resources& resources) {
  std::vector<std::uint32_t> words = stage.default_uniform_words;
  for (const UniformSource& source : stage.uniform_sources) {
    const auto found = resources.uniforms.find(source.name);
    if (found == resources.uniforms.end()) continue;
    const std::vector<std::uint32_t>& supplied = found->second;
    for (const auto [from, to, is_bool] : source.words) {
      if (from < supplied.size())
        words[to] = is_bool ? std::min(supplied[from], 1U) : supplied[from];
    }
  }
  return words;
}

}  // namespace ingot::glsl
