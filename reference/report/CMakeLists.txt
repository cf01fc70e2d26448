# The page is compiled in, with its style and script.
set(page_parts page.html page.css page.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_parts})
file(READ page.css STYLE)
file(READ page.js SCRIPT)
file(READ page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT page.inc CONTENT [[R"page(@page@)page"]] @ONLY)

ingot_add_library(ingot_report html.cpp json_value.cpp junit.cpp report.cpp)
target_include_directories(ingot_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(ingot_report PUBLIC ingot_golden
                                   PRIVATE nlohmann_json::nlohmann_json PkgConfig::ingot_output_libraries)
# nlohmann/json takes longer to optimise than to run.
ingot_optimize(ingot_report 1)
