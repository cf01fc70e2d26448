# Only Vulkan's headers are needed: its loader is opened at run time.
ingot_add_library(ingot_vulkan
  descriptors.cpp
  device.cpp
  image.cpp
  instance.cpp
  memory.cpp
  mesh_buffers.cpp
  pass_clock.cpp
  program.cpp
  renderer.cpp
  samplers.cpp
  shader_interface.cpp
  shader_uniforms.cpp
  spirv_writer.cpp
  state.cpp
  translate.cpp
  vulkan_backend.cpp)
target_include_directories(ingot_vulkan SYSTEM PRIVATE ${INGOT_VULKAN_HEADERS})
target_link_libraries(ingot_vulkan PUBLIC ingot_gpu PRIVATE ingot_glsl_front ${CMAKE_DL_LIBS})
