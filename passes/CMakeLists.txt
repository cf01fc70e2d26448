# Each folder adds its own sources.
ingot_add_library(ingot_passes blame.cpp executor.cpp frame.cpp transform.cpp validate.cpp)
target_link_libraries(ingot_passes PUBLIC ingot_raster)

add_subdirectory(core)
add_subdirectory(items)
add_subdirectory(keydisplay)
add_subdirectory(pack)
add_subdirectory(post)
add_subdirectory(raycaster)
add_subdirectory(scenario)
add_subdirectory(voxel)
add_subdirectory(world)
