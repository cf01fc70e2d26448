add_subdirectory(front)
add_subdirectory(ir)
add_subdirectory(jit)
