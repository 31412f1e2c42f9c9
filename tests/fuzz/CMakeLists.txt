# A project of its own, since it needs clang, and needs all of quadc built with sanitizers. scripts/fuzz builds it.
cmake_minimum_required(VERSION 3.22)
project(quadc_fuzzers LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_BUILD_TYPE Fuzz)
set(CMAKE_CXX_FLAGS_FUZZ "-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all")
add_compile_options(-fsanitize=fuzzer-no-link)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_subdirectory(../.. quadc EXCLUDE_FROM_ALL)

# Each NAME.cpp is the program fuzz_NAME. It is linked with just those folders of src/ that it names in an #include, or
# with the front end's if it names none.
file(GLOB fuzzers CONFIGURE_DEPENDS *.cpp)
foreach(source ${fuzzers})
  cmake_path(GET source STEM name)
  file(STRINGS ${source} folders REGEX "^#include \"[a-z]+/")
  list(TRANSFORM folders REPLACE "^#include \"([a-z]+)/.*" "\\1")
  if(NOT folders)
    set(folders syntax lower)
  endif()
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE support ${folders})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  # Where quadc would be, so that they find the same resources.
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${quadc_BINARY_DIR})
endforeach()
