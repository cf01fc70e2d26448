# Only the headers of EGL and OpenGL are needed: the libraries are loaded at run time.
ingot_add_library(ingot_gl
  context.cpp
  driver_log.cpp
  framebuffers.cpp
  gl_backend.cpp
  image.cpp
  loose_layout.cpp
  mesh_buffers.cpp
  program.cpp
  renderer.cpp
  state.cpp
  strict_glsl.cpp
  uniform_blocks.cpp)
target_include_directories(ingot_gl SYSTEM PRIVATE ${INGOT_EGL_HEADERS} ${INGOT_GL_HEADERS})
target_link_libraries(ingot_gl PUBLIC ingot_gpu PRIVATE ingot_glsl_front ${CMAKE_DL_LIBS})
