# The pages of `quadc explain` and `quadc serve`, in Chromium. scripts/test installs what package.json names.
foreach(page explain workbench)
  add_test(NAME browser/${page} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${page}.test.js)
  set_tests_properties(browser/${page} PROPERTIES SKIP_RETURN_CODE 77 COST 100
    ENVIRONMENT "QUADC=$<TARGET_FILE:quadc>;NODE_PATH=${PROJECT_BINARY_DIR}/node/node_modules")
endforeach()
