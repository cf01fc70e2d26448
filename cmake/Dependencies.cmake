# Finds all that the library and the command are built from.
include(GNUInstallDirs)

# A compiler from conda goes with conda's libraries, but CMake would look in /usr first.
get_filename_component(compiler_prefix ${CMAKE_CXX_COMPILER}/../.. ABSOLUTE)
if(IS_DIRECTORY ${compiler_prefix}/conda-meta)
  list(APPEND CMAKE_PREFIX_PATH ${compiler_prefix})
endif()

# As under find_package(Ingot REQUIRED).
set(CMAKE_FIND_PACKAGE_NAME Ingot)
set(Ingot_FIND_REQUIRED ON)
include(${CMAKE_CURRENT_LIST_DIR}/LinkedPackages.cmake)
unset(CMAKE_FIND_PACKAGE_NAME)
if(Ingot_NOT_FOUND_MESSAGE)
  message(FATAL_ERROR ${Ingot_NOT_FOUND_MESSAGE})
endif()

if(INGOT_JIT)
  # Asked for a version, LLVM's package takes no later one.
  find_package(LLVM CONFIG QUIET HINTS /usr/lib/llvm-19)
  if(NOT LLVM_FOUND OR LLVM_VERSION_MAJOR LESS 19)
    message(FATAL_ERROR
      "LLVM 19 or later was not found. Install it (Debian: llvm-19-dev), or name its CMake folder "
      "with -DLLVM_DIR. With -DINGOT_JIT=OFF Ingot builds without it, and runs GLSL only in the "
      "oracle and on GPUs.")
  endif()
endif()

# Headers only, which no public header includes.
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
find_package(SPIRV-Headers REQUIRED)
# Its CMake target was renamed in version 4.
find_path(INGOT_UTFCPP_HEADERS utf8/unchecked.h PATH_SUFFIXES utf8cpp REQUIRED)
# These libraries are loaded when they are used, so Ingot starts without them.
find_path(INGOT_EGL_HEADERS EGL/egl.h REQUIRED)
find_path(INGOT_GL_HEADERS GL/glcorearb.h REQUIRED)
find_path(INGOT_SDL2_HEADERS SDL2/SDL.h REQUIRED)
find_path(INGOT_VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
