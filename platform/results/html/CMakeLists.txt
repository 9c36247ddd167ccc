add_library(ringvp_html STATIC html_report.cpp row_cells.cpp row_command.cpp)
target_link_libraries(ringvp_html PUBLIC ringvp_design Boost::json)
target_compile_definitions(ringvp_html PRIVATE RINGVP_VERSION="${PROJECT_VERSION}")
ringvp_build_as_one(ringvp_html)

file(REAL_PATH ${CHART_JS} chart_js)
ringvp_share(html page.html page.css page.js figures.js filter.js scatter.js table.js detail.js
             ${chart_js})
