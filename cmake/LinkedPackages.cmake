# The packages that libingot.a is linked with. Both Ingot's own build and find_package(Ingot) read
# this file.
include(CMakeFindDependencyMacro)

find_dependency(Threads)
find_dependency(fmt)
find_dependency(TBB)
find_dependency(glslang)

find_dependency(xsimd)
# Debian's package asks for xtl, which only its complex numbers use.
get_target_property(ingot_xsimd_libraries xsimd INTERFACE_LINK_LIBRARIES)
if(ingot_xsimd_libraries STREQUAL xtl AND NOT TARGET xtl)
  set_target_properties(xsimd PROPERTIES INTERFACE_LINK_LIBRARIES "")
endif()

find_dependency(PkgConfig)
# ingot_find_modules(NAME MODULE...): defines the target PkgConfig::NAME.
macro(ingot_find_modules name)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET ${ARGN})
  if(NOT ${name}_FOUND)
    string(JOIN ", " Ingot_NOT_FOUND_MESSAGE "Ingot needs these, and pkg-config lacks one" ${ARGN})
    set(Ingot_FOUND FALSE)
  endif()
endmacro()
ingot_find_modules(ingot_pack_libraries libdeflate libpcre2-8 libpng libzip)
ingot_find_modules(ingot_output_libraries libcrypto libisal pugixml zlib)
ingot_find_modules(ingot_openexr OpenEXR>=3)
