# The tests check the pictures of these too.
ingot_add_library(ingot_workloads chains.cpp geometry.cpp images.cpp)
target_link_libraries(ingot_workloads PUBLIC ingot_passes)
target_compile_definitions(ingot_workloads PRIVATE INGOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

ingot_add_executable(ingot_bench_worker bandwidth.cpp worker.cpp)
target_link_libraries(ingot_bench_worker PRIVATE ingot::ingot ingot_workloads)
# As the command is linked, so that its first frames and memory are the command's.
ingot_start_quickly(ingot_bench_worker)
