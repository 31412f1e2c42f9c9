# add_folder(NAME USES libraries... [GRAMMARS names...] [EXECUTABLE program]) builds src/NAME with its subfolders.

# A unity build joins the files of one directory, so names private to a file need only be unique among its neighbours.
function(group_by_directory target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH directory)
    cmake_path(GET directory FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Parsing the libraries' headers again for each directory is slow, so it is done once.
function(share_library_headers target)
  if(target STREQUAL support)
    target_precompile_headers(support PRIVATE
      <algorithm> <array> <charconv> <cmath> <deque> <filesystem> <functional> <map> <memory> <optional> <set> <span>
      <string> <unordered_map> <unordered_set> <vector> <fmt/format.h> <nlohmann/json.hpp>)
  else()
    target_precompile_headers(${target} REUSE_FROM support)
  endif()
endfunction()

function(add_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 folder "" EXECUTABLE "USES;GRAMMARS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  if(folder_EXECUTABLE)
    set(name ${folder_EXECUTABLE})
    add_executable(${name} ${sources})
  else()
    add_library(${name} STATIC ${sources})
  endif()
  target_link_libraries(${name} PUBLIC ${folder_USES})
  target_include_directories(${name} PUBLIC src)
  target_include_directories(${name} SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
  group_by_directory(${name} ${sources})
  share_library_headers(${name})
  foreach(grammar ${folder_GRAMMARS})
    add_grammar(${name} ${grammar})
  endforeach()
endfunction()
