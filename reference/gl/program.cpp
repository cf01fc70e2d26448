#include "reference/gl/program.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <type_traits>

#include "glsl/front/shim.hpp"
#include "reference/gl/driver_log.hpp"
#include "reference/gl/loose_layout.hpp"
#include "reference/gl/strict_glsl.hpp"

namespace ingot::gl {

/// A type of plain values, and how its words travel to and from a program.
struct UniformType {
  GLenum type;
  int words;
  int columns;
  bool is_integer;
  void (*get)(GLuint program, GLint location, std::uint32_t* words);
  void (*set)(GLint location, GLsizei elements, const std::uint32_t* words);
};

namespace {

template <class T, auto& Set>
constexpr UniformType uniform_type(GLenum type, int words, int columns = 1) {
  const auto get = [](GLuint program, GLint location, std::uint32_t* data) {
    if constexpr (std::is_same_v<T, GLfloat>) {
      glGetUniformfv(program, location, reinterpret_cast<GLfloat*>(data));
    } else if constexpr (std::is_same_v<T, GLint>) {
      glGetUniformiv(program, location, reinterpret_cast<GLint*>(data));
    } else {
      glGetUniformuiv(program, location, data);
    }
  };
  const auto set = [](GLint location, GLsizei elements, const std::uint32_t* data) {
    const auto* values = reinterpret_cast<const T*>(data);
    if constexpr (std::is_invocable_v<decltype(Set), GLint, GLsizei, const T*>) {
      Set(location, elements, values);
    } else {
      Set(location, elements, GL_FALSE, values);
    }
  };
  return {type, words, columns, std::is_integral_v<T>, get, set};
}

/// Null for doubles and opaque types.
const UniformType* find_type(GLenum type) {
  static constexpr std::array types{
      uniform_type<GLfloat, glUniform1fv>(GL_FLOAT, 1),
      uniform_type<GLfloat, glUniform2fv>(GL_FLOAT_VEC2, 2),
      uniform_type<GLfloat, glUniform3fv>(GL_FLOAT_VEC3, 3),
      uniform_type<GLfloat, glUniform4fv>(GL_FLOAT_VEC4, 4),
      uniform_type<GLint, glUniform1iv>(GL_INT, 1),
      uniform_type<GLint, glUniform2iv>(GL_INT_VEC2, 2),
      uniform_type<GLint, glUniform3iv>(GL_INT_VEC3, 3),
      uniform_type<GLint, glUniform4iv>(GL_INT_VEC4, 4),
      uniform_type<GLint, glUniform1iv>(GL_BOOL, 1),
      uniform_type<GLint, glUniform2iv>(GL_BOOL_VEC2, 2),
      uniform_type<GLint, glUniform3iv>(GL_BOOL_VEC3, 3),
      uniform_type<GLint, glUniform4iv>(GL_BOOL_VEC4, 4),
      uniform_type<GLuint, glUniform1uiv>(GL_UNSIGNED_INT, 1),
      uniform_type<GLuint, glUniform2uiv>(GL_UNSIGNED_INT_VEC2, 2),
      uniform_type<GLuint, glUniform3uiv>(GL_UNSIGNED_INT_VEC3, 3),
      uniform_type<GLuint, glUniform4uiv>(GL_UNSIGNED_INT_VEC4, 4),
      uniform_type<GLfloat, glUniformMatrix2fv>(GL_FLOAT_MAT2, 4, 2),
      uniform_type<GLfloat, glUniformMatrix2x3fv>(GL_FLOAT_MAT2x3, 6, 2),
      uniform_type<GLfloat, glUniformMatrix2x4fv>(GL_FLOAT_MAT2x4, 8, 2),
      uniform_type<GLfloat, glUniformMatrix3x2fv>(GL_FLOAT_MAT3x2, 6, 3),
      uniform_type<GLfloat, glUniformMatrix3fv>(GL_FLOAT_MAT3, 9, 3),
      uniform_type<GLfloat, glUniformMatrix3x4fv>(GL_FLOAT_MAT3x4, 12, 3),
      uniform_type<GLfloat, glUniformMatrix4x2fv>(GL_FLOAT_MAT4x2, 8, 4),
      uniform_type<GLfloat, glUniformMatrix4x3fv>(GL_FLOAT_MAT4x3, 12, 4),
      uniform_type<GLfloat, glUniformMatrix4fv>(GL_FLOAT_MAT4, 16, 4),
  };
  const auto* found = std::ranges::find(types, type, &UniformType::type);
  return found == types.end() ? nullptr : found;
}

std::optional<SamplerSlot> sampler_of_type(GLenum type) {
  switch (type) {
    case GL_SAMPLER_2D:
    case GL_INT_SAMPLER_2D:
    case GL_UNSIGNED_INT_SAMPLER_2D:
      return SamplerSlot{.shape = Shape::Plane};
    case GL_SAMPLER_2D_SHADOW:
      return SamplerSlot{.shape = Shape::Plane, .is_shadow = true};
    case GL_SAMPLER_CUBE:
    case GL_INT_SAMPLER_CUBE:
    case GL_UNSIGNED_INT_SAMPLER_CUBE:
      return SamplerSlot{.shape = Shape::Cube};
    case GL_SAMPLER_CUBE_SHADOW:
      return SamplerSlot{.shape = Shape::Cube, .is_shadow = true};
    case GL_SAMPLER_BUFFER:
    case GL_INT_SAMPLER_BUFFER:
    case GL_UNSIGNED_INT_SAMPLER_BUFFER:
      return SamplerSlot{.shape = Shape::Buffer};
    default:
      return std::nullopt;
  }
}

/// One active input, output, uniform or block of a program.
struct Resource {
  GLuint program;
  GLenum interface;
  GLuint index;

  [[nodiscard]] int property(GLenum name) const {
    GLint value = 0;
    glGetProgramResourceiv(program, interface, index, 1, &name, 1, nullptr, &value);
    return value;
  }

  /// An array's ends in "[0]".
  [[nodiscard]] std::string name() const {
    std::string text(property(GL_NAME_LENGTH), '\0');
    GLsizei length = 0;
    glGetProgramResourceName(program, interface, index, static_cast<GLsizei>(text.size()), &length,
                             text.data());
    text.resize(length);
    return text;
  }
};

std::vector<Resource> resources_of(const Object& program, GLenum interface) {
  GLint count = 0;
  glGetProgramInterfaceiv(program.id(), interface, GL_ACTIVE_RESOURCES, &count);
  std::vector<Resource> resources;
  resources.reserve(count);
  for (GLuint index = 0; std::cmp_less(index, count); ++index) {
    resources.push_back({program.id(), interface, index});
  }
  return resources;
}

/// The log of a shader or program, if it failed. The two kinds have calls of one signature.
std::optional<std::string> failure_log(const Object& object, GLenum status,
                                       PFNGLGETSHADERIVPROC get,
                                       PFNGLGETSHADERINFOLOGPROC get_log) {
  GLint succeeded = 0;
  get(object.id(), status, &succeeded);
  if (succeeded != 0) return std::nullopt;
  GLint length = 0;
  get(object.id(), GL_INFO_LOG_LENGTH, &length);
  std::string log(length, '\0');
  get_log(object.id(), length, &length, log.data());
  log.resize(length);
  return log;
}

Object compile(GLenum stage, const ShaderSource& written) {
  const ShaderSource source = with_extensions_first(written);
  Object shader(glCreateShader(stage), glDeleteShader);
  const auto try_text = [&](const std::string& text) {
    const char* characters = text.c_str();
    glShaderSource(shader.id(), 1, &characters, nullptr);
    glCompileShader(shader.id());
    return failure_log(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
  };
  if (const std::optional<std::string> log = try_text(source.text)) {
    throw error_from_log(source, try_text(without_line_directives(source.text)).value_or(*log));
  }
  return shader;
}

SourceLocation file_of(const ShaderSource& source) {
  return {source.files.empty() ? "" : source.files.front()};
}

Object compile_and_link(const ProgramSource& source) {
  Object program(glCreateProgram(), glDeleteProgram);
  glAttachShader(program.id(), compile(GL_VERTEX_SHADER, source.vertex).id());
  glAttachShader(program.id(), compile(GL_FRAGMENT_SHADER, source.fragment).id());
  glLinkProgram(program.id());
  if (const auto log = failure_log(program, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog)) {
    throw InputError(file_of(source.fragment), "the OpenGL driver cannot link this with '{}': {}",
                     file_of(source.vertex).file, log->substr(0, log->find_last_not_of(" \n") + 1));
  }
  return program;
}

}  // namespace

Program::Program(const ProgramSource& source)
    : mentions_primitive_id_(source.fragment.text.find("gl_PrimitiveID") != std::string::npos) {
  try {
    program_ = compile_and_link(source);
  } catch (const InputError& refusal) {
    const std::optional<ProgramSource> standard = in_standard_glsl(source);
    if (!standard) throw;
    try {
      program_ = compile_and_link(*standard);
      is_renamed_ = true;
    } catch (const InputError&) {
      // Only the first is about the author's text.
      throw InputError(refusal);
    }
  }
  find_attributes();
  find_blocks();
  find_uniforms(source);
  find_outputs();
}

void Program::use(const Uniforms& uniforms) {
  glUseProgram(program_.id());
  for (LooseUniform& uniform : loose_uniforms_) {
    scratch_ = uniform.initial;
    const auto given = uniforms.find(uniform.name);
    if (given != uniforms.end() && given->second.size() > uniform.first_word) {
      const auto words = std::span(given->second).subspan(uniform.first_word);
      std::copy_n(words.begin(), std::min(words.size(), scratch_.size()), scratch_.begin());
    }
    if (scratch_ == uniform.current) continue;
    uniform.current = scratch_;
    uniform.type->set(uniform.location, uniform.elements, scratch_.data());
  }
}

std::string Program::authors_name(const std::string& name) const {
  return is_renamed_ ? glsl::with_authors_names(name) : name;
}

void Program::find_attributes() {
  for (const Resource& input : resources_of(program_, GL_PROGRAM_INPUT)) {
    const int location = input.property(GL_LOCATION);
    if (location < 0) continue;  // A built-in.
    const UniformType* type = find_type(input.property(GL_TYPE));
    // A matrix or an array takes an attribute for each column or element.
    const int count = input.property(GL_ARRAY_SIZE) * (type != nullptr ? type->columns : 1);
    const std::string name = authors_name(input.name().substr(0, input.name().find('[')));
    for (int i = 0; i < count; ++i) {
      attributes_.push_back({count == 1 ? name : fmt::format("{}[{}]", name, i),
                             static_cast<GLuint>(location + i),
                             type != nullptr && type->is_integer});
    }
  }
}

void Program::find_blocks() {
  for (const Resource& block : resources_of(program_, GL_UNIFORM_BLOCK)) {
    glUniformBlockBinding(program_.id(), block.index, block.index);
    blocks_.push_back({block.name(), block.property(GL_BUFFER_DATA_SIZE)});
  }
}

void Program::find_uniforms(const ProgramSource& source) {
  std::map<std::string, std::size_t> layout;
  for (const Resource& uniform : resources_of(program_, GL_UNIFORM)) {
    const int location = uniform.property(GL_LOCATION);
    if (location < 0) continue;  // A built-in, or a member of a block.
    const int elements = uniform.property(GL_ARRAY_SIZE);
    std::string name = uniform.name();
    const bool is_array = name.ends_with("[0]");
    if (is_array) name.resize(name.size() - 3);
    const auto element_name = [&](int i) {
      return is_array ? fmt::format("{}[{}]", name, i) : name;
    };
    const auto element_location = [&](int i) {
      return glGetUniformLocation(program_.id(), element_name(i).c_str());
    };

    const bool in_fragment = uniform.property(GL_REFERENCED_BY_FRAGMENT_SHADER) != 0;
    const SourceLocation file = file_of(in_fragment ? source.fragment : source.vertex);

    if (const UniformType* type = find_type(uniform.property(GL_TYPE))) {
      const std::string whole = name.substr(0, name.find_first_of(".["));
      if (whole != name && layout.empty()) layout = loose_layout(source);
      const std::size_t first_word = whole == name ? 0 : layout[name];
      std::vector<std::uint32_t> initial(static_cast<std::size_t>(elements) * type->words);
      for (int i = 0; i < elements; ++i) {
        type->get(program_.id(), element_location(i),
                  initial.data() + std::ptrdiff_t{i} * type->words);
      }
      loose_uniforms_.push_back(
          {authors_name(whole), first_word, type, location, elements, initial, initial});
    } else if (std::optional<SamplerSlot> sampler = sampler_of_type(uniform.property(GL_TYPE))) {
      for (int i = 0; i < elements; ++i) {
        glProgramUniform1i(program_.id(), element_location(i), static_cast<int>(samplers_.size()));
        sampler->name = authors_name(element_name(i));
        samplers_.push_back(*sampler);
      }
    } else {
      throw InputError(file, "uniform '{}' has a type that a frame cannot supply", name)
          .with_hint("use 32-bit values, or a 2D, cube or buffer sampler");
    }
  }
}

void Program::find_outputs() {
  for (const Resource& output : resources_of(program_, GL_PROGRAM_OUTPUT)) {
    const std::string name = output.name();
    const bool is_old_style = name == "gl_FragColor" || name.starts_with("gl_FragData");
    const int location = is_old_style ? 0 : output.property(GL_LOCATION);
    if (location < 0) continue;
    color_outputs_ |= ((1U << output.property(GL_ARRAY_SIZE)) - 1) << location;
  }
}

}  // namespace ingot::gl
