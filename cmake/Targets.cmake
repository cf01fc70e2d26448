# What all of Ingot's own targets share.

# With CMAKE_UNITY_BUILD, each folder's sources are one translation unit. Headers cost most of the
# time of both the compiler and clang-tidy, and are then read once a folder.
function(ingot_group_by_folder target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(home ${target} SOURCE_DIR)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${home} NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

function(ingot_target_defaults target)
  # Deferred, since subfolders add sources later.
  cmake_language(EVAL CODE
    "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]] CALL ingot_group_by_folder ${target})")
  target_include_directories(${target} BEFORE PRIVATE ${PROJECT_SOURCE_DIR})
  # Designated initialisers leave out fields on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                                           -Wno-missing-field-initializers)
  # g++ takes a source file in a unity build for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${INGOT_WARNINGS_AS_ERRORS})
endfunction()

# ingot_add_library(NAME SOURCES...): a part of ingot::ingot. Parts link the parts below them, so a
# test of one builds no more than it needs.
function(ingot_add_library name)
  add_library(${name} STATIC ${ARGN})
  ingot_target_defaults(${name})
  set_property(GLOBAL APPEND PROPERTY INGOT_PARTS ${name})
endfunction()

# ingot_add_executable(NAME SOURCES...)
function(ingot_add_executable name)
  add_executable(${name} ${ARGN})
  ingot_target_defaults(${name})
endfunction()

# ingot_start_quickly(EXECUTABLE): trades link time for a shorter way to the first frame.
function(ingot_start_quickly name)
  set_target_properties(${name} PROPERTIES INGOT_STATIC_LLVM ON)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # At a fixed address, the pages of LLVM's tables need no relocation and are read only if used.
    target_link_options(${name} PRIVATE -no-pie LINKER:--as-needed)
  endif()
  if(TARGET ingot_lean_built_ins)
    target_link_libraries(${name} PRIVATE ingot_lean_built_ins)
  endif()
endfunction()
