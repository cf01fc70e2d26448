# The tests check the pictures of these too.
add_library(ingot_workloads STATIC chains.cpp geometry.cpp images.cpp)
ingot_target_defaults(ingot_workloads)
target_link_libraries(ingot_workloads PUBLIC ingot::ingot)
target_compile_definitions(ingot_workloads PRIVATE INGOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

ingot_add_executable(ingot_bench_worker bandwidth.cpp worker.cpp)
target_link_libraries(ingot_bench_worker PRIVATE ingot::ingot ingot_workloads TBB::tbb)
# As the command is linked, so that its first frames and memory are the command's.
ingot_start_quickly(ingot_bench_worker)

# That every part but the long run gives its table, not how fast.
add_test(NAME Bench.EveryPartRuns
         COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/runner --build ${PROJECT_BINARY_DIR}
                 --out ${CMAKE_CURRENT_BINARY_DIR}/trial --size 64x48 --seconds 0.01
                 --filter chain/copy --part frames --part first --part commands --part scaling)
set_tests_properties(Bench.EveryPartRuns PROPERTIES FAIL_REGULAR_EXPRESSION "left out: (glsl|Mesa|ingot|[0-9])"
                                                    FIXTURES_REQUIRED bench_trial)
add_test(NAME Bench.ForgetsTheLastTrial
         COMMAND ${CMAKE_COMMAND} -E rm -rf ${CMAKE_CURRENT_BINARY_DIR}/trial)
set_tests_properties(Bench.ForgetsTheLastTrial PROPERTIES FIXTURES_SETUP bench_trial)
