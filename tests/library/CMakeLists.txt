add_test(NAME Package.WorksOnceInstalledAndMoved
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/use-package --install ${PROJECT_BINARY_DIR})
set_tests_properties(Package.WorksOnceInstalledAndMoved PROPERTIES
  ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR};CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}"
  # It is the longest, so it starts first.
  COST 100)

# That test builds the example. This only gives the linter its compile commands.
set(orb ${PROJECT_SOURCE_DIR}/examples/orb)
add_library(ingot_orb_example OBJECT EXCLUDE_FROM_ALL ${orb}/orb.cpp ${orb}/orb_test.cpp)
ingot_target_defaults(ingot_orb_example)
target_link_libraries(ingot_orb_example PRIVATE ingot::ingot)
