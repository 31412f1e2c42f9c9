# unit/ has one Catch2 program for each folder of src/. cli/ has Python tests that use quadc as a user does.

# Tests are compiled far more often than they are waited for.
add_compile_options(-O0)

add_library(test_main STATIC unit/main.cpp)
target_include_directories(test_main PUBLIC unit)
target_link_libraries(test_main PUBLIC Catch2::Catch2 support)

file(GLOB unit_entries LIST_DIRECTORIES true CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
list(FILTER unit_entries EXCLUDE REGEX "\\.")
foreach(folder ${unit_entries})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_main ${folder})
  target_compile_definitions(test_${folder} PRIVATE QUADC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Beside quadc, so that they find the same resources.
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_test(NAME unit/${folder} COMMAND test_${folder})
endforeach()

add_subdirectory(campaign)

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(script ${cli_tests})
  string(REGEX REPLACE ".*/test_(.*)\\.py" "cli/\\1" name ${script})
  cmake_path(GET script STEM module)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest -v ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT QUADC=$<TARGET_FILE:quadc>)
endforeach()
add_subdirectory(browser)
