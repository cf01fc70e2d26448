ingot_add_library(ingot_export export.cpp export_folder.cpp)
target_link_libraries(ingot_export PUBLIC ingot_golden PRIVATE nlohmann_json::nlohmann_json)
# nlohmann/json takes longer to optimise than to run.
ingot_optimize(ingot_export 1)
