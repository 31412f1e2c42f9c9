# unit/ has one Catch2 program for each folder of src/. cli/ has Python tests that use quadc as a user does.

# Optimising the unit tests would take longer than running them.
add_compile_options(-O0)

add_library(test_main STATIC unit/main.cpp)
target_include_directories(test_main PUBLIC unit)
target_link_libraries(test_main PUBLIC Catch2::Catch2 support)

file(GLOB unit_folders LIST_DIRECTORIES true CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit
     unit/* unit/compiler/*)
list(FILTER unit_folders EXCLUDE REGEX "\\.")
foreach(folder ${unit_folders})
  cmake_path(GET folder FILENAME library)
  if(folder STREQUAL compiler) # its subfolders have programs of their own
    file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/*.cpp)
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/${folder}/*.cpp)
  endif()
  if(NOT sources)
    continue()
  endif()
  add_executable(test_${library} ${sources})
  libraries_of(tested_library ${library})
  target_link_libraries(test_${library} PRIVATE test_main ${tested_library})
  if(library MATCHES "^(ast|sema|lower)$") # these parse programs and run them
    target_link_libraries(test_${library} PRIVATE syntax lower opt)
  endif()
  target_compile_definitions(test_${library} PRIVATE QUADC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Beside quadc, so that they find the same resources.
  set_target_properties(test_${library} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_test(NAME unit/${folder} COMMAND test_${library})
endforeach()

# Two grammars that use what the builder offers beyond the languages in grammar/.
foreach(language pascal small_c)
  set(grammar ${CMAKE_CURRENT_SOURCE_DIR}/unit/compiler/lower/languages/${language}.y)
  add_custom_command(OUTPUT ${language}.tab.cpp ${language}.tab.h DEPENDS ${grammar} VERBATIM
                     COMMAND ${BISON_EXECUTABLE} -Werror --header=${language}.tab.h -o ${language}.tab.cpp ${grammar})
  set_source_files_properties(${language}.tab.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                             COMPILE_OPTIONS -Wno-unused-but-set-variable)
  target_sources(test_lower PRIVATE ${language}.tab.cpp ${language}.tab.h)
endforeach()
target_include_directories(test_lower SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(campaign)

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(script ${cli_tests})
  string(REGEX REPLACE ".*/test_(.*)\\.py" "cli/\\1" name ${script})
  cmake_path(GET script STEM module)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest -v ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT QUADC=$<TARGET_FILE:quadc>)
endforeach()
# CTest starts the tests with the highest COST first, so that no long test is left to run alone at the end.
set_tests_properties(cli/labs cli/programs cli/own_language cli/planted_faults PROPERTIES COST 100)

add_subdirectory(browser)
