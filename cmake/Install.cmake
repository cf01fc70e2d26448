# What `cmake --install` installs. Nothing in it depends on the prefix, so it may be moved.
include(CMakePackageConfigHelpers)

# The component `command`.
install(TARGETS ingot EXPORT Ingot COMPONENT command)
install(DIRECTORY data/ DESTINATION ${CMAKE_INSTALL_DATADIR}/ingot COMPONENT command
        # The base pack is compiled in.
        REGEX "/data/base$" EXCLUDE)
foreach(folder zsh/site-functions zsh/vendor-completions)
  # Debian's zsh reads the first under /usr/local, and the second under /usr.
  install(FILES cli/shells/_ingot DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} COMPONENT command)
endforeach()
install(FILES cli/shells/ingot.bash RENAME ingot COMPONENT command
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES cli/shells/ingot.fish COMPONENT command
        DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ingot COMPONENT command)
install(DIRECTORY examples/ci DESTINATION ${CMAKE_INSTALL_DATADIR}/ingot/examples COMPONENT command)

# The component `library`.
install(TARGETS ingot_library ingot_stage_options ingot_glslang ingot_llvm EXPORT Ingot
        COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${ingot_header_folder}/ TYPE INCLUDE COMPONENT library)
install(DIRECTORY examples/orb DESTINATION ${CMAKE_INSTALL_DATADIR}/ingot/examples COMPONENT library
        REGEX "/orb/build$" EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Ingot)
install(EXPORT Ingot NAMESPACE ingot:: FILE IngotTargets.cmake DESTINATION ${package_folder}
        COMPONENT library)
configure_file(cmake/IngotConfig.cmake.in package/IngotConfig.cmake @ONLY)
write_basic_package_version_file(package/IngotConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/IngotConfig.cmake
              ${PROJECT_BINARY_DIR}/package/IngotConfigVersion.cmake
              cmake/LinkedPackages.cmake cmake/ListScenarios.cmake cmake/Scenarios.cmake
        DESTINATION ${package_folder} COMPONENT library)
