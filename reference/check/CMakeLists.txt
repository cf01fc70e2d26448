find_package(nlohmann_json REQUIRED)

ingot_add_library(ingot_findings finding.cpp)
target_link_libraries(ingot_findings PUBLIC ingot_passes PRIVATE nlohmann_json::nlohmann_json)
# nlohmann/json takes longer to optimise than to run.
target_compile_options(ingot_findings PRIVATE $<$<CONFIG:Release>:-O1>)
