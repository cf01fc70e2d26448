// OpenGL's entry points under their usual names, and ownership of its objects.
// Everything in `ingot::gl` needs a current `Context`.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <utility>

// clang-format off
#define INGOT_GL_FUNCTIONS(X) \
  X(glAttachShader) X(glBindBufferRange) X(glBindFramebuffer) X(glBindSampler) \
  X(glBindTextureUnit) X(glBindVertexArray) X(glBlendColor) X(glBlendEquationSeparatei) \
  X(glBlendFuncSeparatei) X(glCheckNamedFramebufferStatus) X(glClearBufferfv) X(glClearBufferiv) \
  X(glColorMaski) X(glCompileShader) X(glCopyImageSubData) X(glCreateBuffers) \
  X(glCreateFramebuffers) X(glCreateProgram) X(glCreateQueries) X(glCreateSamplers) \
  X(glCreateShader) X(glCreateTextures) X(glCreateVertexArrays) X(glCullFace) X(glDeleteBuffers) \
  X(glDeleteFramebuffers) X(glDeleteProgram) X(glDeleteQueries) X(glDeleteSamplers) \
  X(glDeleteShader) X(glDeleteTextures) X(glDeleteVertexArrays) X(glDepthFunc) X(glDepthMask) \
  X(glClipControl) X(glDisable) X(glDisablei) X(glEnable) X(glEnablei) \
  X(glEnableVertexArrayAttrib) X(glFinish) X(glGetError) X(glGetInteger64v) X(glGetIntegerv) \
  X(glGetProgramInfoLog) X(glGetProgramInterfaceiv) X(glGetProgramiv) X(glGetProgramResourceiv) \
  X(glGetProgramResourceName) X(glGetQueryObjecti64v) X(glGetShaderInfoLog) X(glGetShaderiv) \
  X(glGetString) X(glGetTextureImage) X(glGetUniformfv) X(glGetUniformiv) X(glGetUniformLocation) \
  X(glGetUniformuiv) X(glLinkProgram) X(glMultiDrawElements) \
  X(glNamedBufferData) X(glNamedFramebufferDrawBuffers) \
  X(glNamedFramebufferTexture) X(glPixelStorei) X(glPolygonOffset) X(glProgramUniform1i) \
  X(glQueryCounter) X(glSamplerParameterfv) X(glSamplerParameteri) X(glScissor) X(glShaderSource) \
  X(glTextureBuffer) X(glTextureParameteri) X(glTextureStorage2D) X(glTextureSubImage2D) \
  X(glTextureSubImage3D) X(glUniform1fv) X(glUniform1iv) X(glUniform1uiv) X(glUniform2fv) \
  X(glUniform2iv) X(glUniform2uiv) X(glUniform3fv) X(glUniform3iv) X(glUniform3uiv) \
  X(glUniform4fv) X(glUniform4iv) X(glUniform4uiv) X(glUniformBlockBinding) X(glUniformMatrix2fv) \
  X(glUniformMatrix2x3fv) X(glUniformMatrix2x4fv) X(glUniformMatrix3fv) X(glUniformMatrix3x2fv) \
  X(glUniformMatrix3x4fv) X(glUniformMatrix4fv) X(glUniformMatrix4x2fv) X(glUniformMatrix4x3fv) \
  X(glUseProgram) X(glVertexArrayAttribBinding) X(glVertexArrayAttribFormat) \
  X(glVertexArrayAttribIFormat) X(glVertexArrayElementBuffer) X(glVertexArrayVertexBuffer) \
  X(glVertexAttrib4f) X(glVertexAttribI4i) X(glViewport)
// clang-format on

namespace ingot::gl {

// These hide the header's prototypes, which nothing links. EGL's addresses suit every context.
#define INGOT_DECLARE(name) inline decltype(&::name) name = nullptr;  // NOLINT(*-macro-parentheses)
INGOT_GL_FUNCTIONS(INGOT_DECLARE)  // NOLINT(readability-identifier-naming)
#undef INGOT_DECLARE

/// Owns one object's name.
class Object {
 public:
  using Deleter = void (*)(GLuint);

  Object() = default;
  Object(GLuint id, Deleter deleter) : id_(id), deleter_(deleter) {}
  Object(Object&& other) noexcept { *this = std::move(other); }
  Object& operator=(Object&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(deleter_, other.deleter_);
    return *this;
  }
  ~Object() {
    if (id_ != 0) deleter_(id_);
  }

  [[nodiscard]] GLuint id() const { return id_; }

 private:
  GLuint id_ = 0;
  Deleter deleter_ = nullptr;
};

/// As in `create<glCreateTextures, glDeleteTextures>(GL_TEXTURE_2D)`.
template <auto& Create, auto& Delete, class... Target>
Object create(Target... target) {
  GLuint id = 0;
  Create(target..., 1, &id);
  return {id, [](GLuint old) { Delete(1, &old); }};
}

inline int get_integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

}  // namespace ingot::gl
