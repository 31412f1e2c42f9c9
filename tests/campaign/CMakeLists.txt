# The part of scripts/campaign that calls the compiler. It stands beside quadc, so that it finds the same resources.
add_executable(campaign_runner runner.cpp)
target_link_libraries(campaign_runner PRIVATE machines courses libmimalloc)
set_target_properties(campaign_runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
