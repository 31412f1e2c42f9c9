# The page of `quadc explain`, in Chromium. scripts/test installs what package.json names.
add_test(NAME browser/explain COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/explain.test.js)
set_tests_properties(browser/explain PROPERTIES SKIP_RETURN_CODE 77
  ENVIRONMENT "QUADC=$<TARGET_FILE:quadc>;NODE_PATH=${PROJECT_BINARY_DIR}/node/node_modules")

# The page of `quadc serve`.
add_test(NAME browser/workbench COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/workbench.test.js)
set_tests_properties(browser/workbench PROPERTIES SKIP_RETURN_CODE 77
  ENVIRONMENT "QUADC=$<TARGET_FILE:quadc>;NODE_PATH=${PROJECT_BINARY_DIR}/node/node_modules")
