# What the OpenGL and Vulkan back ends share.
ingot_add_library(ingot_gpu devices.cpp inputs.cpp)
target_link_libraries(ingot_gpu PUBLIC ingot_passes)
