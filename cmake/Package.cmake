# What `cpack` makes: a tarball of everything, and a Debian package of each component.
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME ingot)
set(CPACK_PACKAGE_CONTACT "The Ingot project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
set(CPACK_PACKAGE_FILE_NAME ingot-${PROJECT_VERSION}-${platform}-${INGOT_ISA})
set(CPACK_STRIP_FILES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_ENABLE_COMPONENT_DEPENDS ON)

set(CPACK_DEBIAN_COMMAND_PACKAGE_NAME ingot)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_COMMAND_DESCRIPTION
    "The command and its examples, for the instruction set ${INGOT_ISA}.")
set(CPACK_DEBIAN_COMMAND_PACKAGE_SHLIBDEPS ON)
# For `view`, and the GPU back ends.
set(CPACK_DEBIAN_COMMAND_PACKAGE_RECOMMENDS libsdl2-2.0-0)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SUGGESTS "libegl1, libgl1-mesa-dri, libvulkan1, mesa-vulkan-drivers")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libingot-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
    "The C++ library and its CMake package, for the instruction set ${INGOT_ISA}.")
set(CPACK_COMPONENT_LIBRARY_DEPENDS command)
# Those of LinkedPackages.cmake. glslang's CMake package does not load without its tools.
set(depends pkg-config libfmt-dev libtbb-dev libxsimd-dev glslang-dev glslang-tools spirv-tools
            libdeflate-dev libpcre2-dev libpng-dev libzip-dev libopenexr-dev libisal-dev
            libpugixml-dev libssl-dev zlib1g-dev)
if(INGOT_JIT)
  list(APPEND depends libllvm${LLVM_VERSION_MAJOR})
endif()
list(JOIN depends ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS "cmake, g++, make")

include(CPack)
