find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)

# The tests check the pictures of these too.
ingot_add_library(ingot_workloads chains.cpp geometry.cpp images.cpp)
target_link_libraries(ingot_workloads PUBLIC ingot_passes)
target_compile_definitions(ingot_workloads PRIVATE
  INGOT_WORKLOADS_PACK="${CMAKE_CURRENT_SOURCE_DIR}/workloads"
  INGOT_SCENARIOS="${PROJECT_SOURCE_DIR}/data/scenarios")

ingot_add_executable(ingot_bench main.cpp race.cpp table.cpp)
target_link_libraries(ingot_bench PRIVATE ingot::ingot ingot_workloads benchmark::benchmark
                                          CLI11::CLI11)
# Nothing in it is timed, and CLI11 is slow to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)
