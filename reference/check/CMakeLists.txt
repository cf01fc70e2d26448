ingot_add_library(ingot_findings finding.cpp)
target_link_libraries(ingot_findings PUBLIC ingot_passes PRIVATE nlohmann_json::nlohmann_json)
# nlohmann/json takes longer to optimise than to run.
ingot_optimize(ingot_findings 1)

ingot_add_library(ingot_check builds.cpp check.cpp compile.cpp corpus.cpp finding_list.cpp
                              interface.cpp replacements.cpp resources.cpp)
target_link_libraries(ingot_check PUBLIC ingot_findings ingot_golden ingot_judge
                                  PRIVATE ingot_glsl_front)
