# ingot::ingot, the one target that users link: the parts in one archive, and the public headers.
include(${CMAKE_CURRENT_LIST_DIR}/PublicHeaders.cmake)

get_property(objects GLOBAL PROPERTY INGOT_PARTS)
list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_library(ingot_library STATIC ${objects})
add_library(ingot::ingot ALIAS ingot_library)
set_target_properties(ingot_library PROPERTIES OUTPUT_NAME ingot EXPORT_NAME ingot
                                               LINKER_LANGUAGE CXX)

set(ingot_header_folder ${PROJECT_BINARY_DIR}/include)
ingot_gather_public_headers(${ingot_header_folder})
target_include_directories(ingot_library SYSTEM INTERFACE $<BUILD_INTERFACE:${ingot_header_folder}>)

target_link_libraries(ingot_library
  PUBLIC ingot_stage_options
  PRIVATE ingot_glslang ingot_llvm TBB::tbb
          PkgConfig::ingot_pack_libraries PkgConfig::ingot_output_libraries
          PkgConfig::ingot_openexr ${CMAKE_DL_LIBS})
