find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

ingot_add_executable(ingot
  arguments.cpp
  checks.cpp
  commands.cpp
  console.cpp
  json_reports.cpp
  main.cpp
  source.cpp
  text_reports.cpp)
target_link_libraries(ingot PRIVATE ingot::ingot CLI11::CLI11
                                    nlohmann_json::nlohmann_json)
target_compile_definitions(ingot PRIVATE INGOT_VERSION="${PROJECT_VERSION}")
# These run once, and their libraries take longer to optimise than the rest of the command.
set_source_files_properties(arguments.cpp json_reports.cpp PROPERTIES COMPILE_OPTIONS -O1)

if(INGOT_ISA MATCHES "^x86-64" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # A target of its own, so that it does not inherit -march.
  add_library(ingot_cpu_check OBJECT cpu_check.cpp)
  ingot_target_defaults(ingot_cpu_check)
  target_compile_definitions(ingot_cpu_check PRIVATE INGOT_ISA="${INGOT_ISA}")
  target_link_libraries(ingot PRIVATE ingot_cpu_check)
endif()
