ingot_add_executable(ingot
  command.cpp
  console.cpp
  files.cpp
  main.cpp
  memory.cpp
  options.cpp
  place_options.cpp
  process.cpp
  source.cpp
  verdicts.cpp)
# The commands. Each registers itself.
target_sources(ingot PRIVATE
  check.cpp
  completion.cpp
  corpus.cpp
  devices.cpp
  diff.cpp
  examples.cpp
  export.cpp
  init.cpp
  inspect.cpp
  limits.cpp
  merge.cpp
  profile.cpp
  render.cpp
  renderers.cpp
  sanitize.cpp
  test.cpp
  trace.cpp
  view.cpp
)
target_link_libraries(ingot PRIVATE ingot::ingot CLI11::CLI11 TBB::tbb)
add_executable(ingot::command ALIAS ingot)
set_target_properties(ingot PROPERTIES EXPORT_NAME command INSTALL_RPATH_USE_LINK_PATH ON)
ingot_start_quickly(ingot)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE data_from_command)
target_compile_definitions(ingot PRIVATE
  INGOT_VERSION="${PROJECT_VERSION}"
  "INGOT_JIT_NAME=\"$<IF:$<BOOL:${INGOT_JIT}>,LLVM ${LLVM_PACKAGE_VERSION},no JIT>\""
  INGOT_DATA_FROM_COMMAND="${data_from_command}/ingot")
# All of this runs once, and takes longer to optimise than to run.
ingot_optimize(ingot 1)

if(INGOT_ISA MATCHES "^x86-64" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # A target of its own, so that it does not inherit -march.
  add_library(ingot_cpu_check OBJECT cpu_check.cpp)
  ingot_target_defaults(ingot_cpu_check)
  target_compile_definitions(ingot_cpu_check PRIVATE INGOT_ISA="${INGOT_ISA}")
  target_link_libraries(ingot PRIVATE ingot_cpu_check)
endif()
