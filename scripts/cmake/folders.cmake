# add_folder(PATH [IN_PARTS] USES libraries... [GRAMMARS names...] [EXECUTABLE program]) builds src/PATH, without the
# subfolders that were added before it. The library is named after the last part of the path.
#
# A unity build joins a folder's files into one, so a name that is private to a file must be unique in its folder.
# IN_PARTS joins each subfolder by itself, for the folders that are large or often edited.

# Sets a variable to the libraries of the named folders. CMake keeps the target name `codegen` for itself.
function(libraries_of variable)
  list(TRANSFORM ARGN REPLACE "^codegen$" codegen_library OUTPUT_VARIABLE libraries)
  set(${variable} ${libraries} PARENT_SCOPE)
endfunction()

function(group_sources target folder in_parts)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    file(RELATIVE_PATH path ${folder} ${source})
    file(STRINGS ${source} parser_includes REGEX "^#include .*\\.tab\\.h")
    if(parser_includes) # apart, so that an edit to a grammar rebuilds little
      set(group parsing)
    elseif(in_parts AND path MATCHES "^([a-z_]+)/")
      set(group ${CMAKE_MATCH_1})
    else()
      set(group ${target})
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Parsing the libraries' headers again for each file is slow, so they are precompiled. The targets that are named
# together share one copy, which the first of them makes. From version 13, g++ cannot share it between -O1 and -O2.
function(share_library_headers first)
  target_precompile_headers(${first} PRIVATE
    <algorithm> <array> <charconv> <cmath> <deque> <filesystem> <functional> <map> <memory> <optional> <set> <span>
    <string> <unordered_map> <unordered_set> <vector> <fmt/format.h> <nlohmann/json.hpp>)
  foreach(target ${ARGN})
    target_precompile_headers(${target} REUSE_FROM ${first})
  endforeach()
endfunction()

function(add_folder path)
  cmake_parse_arguments(PARSE_ARGV 1 folder IN_PARTS EXECUTABLE "USES;GRAMMARS")
  set(directory ${PROJECT_SOURCE_DIR}/src/${path})
  cmake_path(GET path FILENAME folder_name)
  libraries_of(name ${folder_name})
  libraries_of(used_libraries ${folder_USES})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  get_property(added_sources GLOBAL PROPERTY added_sources)
  list(REMOVE_ITEM sources ${added_sources} "")
  set_property(GLOBAL APPEND PROPERTY added_sources ${sources})
  if(folder_EXECUTABLE)
    set(name ${folder_EXECUTABLE})
    add_executable(${name} ${sources})
  else()
    add_library(${name} STATIC ${sources})
  endif()
  target_link_libraries(${name} PUBLIC ${used_libraries})
  # The compiler's stages are included by their own names, as in "opt/passes.h".
  target_include_directories(${name} PUBLIC src src/compiler)
  target_include_directories(${name} SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
  group_sources(${name} ${directory} ${folder_IN_PARTS} ${sources})
  set_property(GLOBAL APPEND PROPERTY folder_targets ${name})
  foreach(grammar ${folder_GRAMMARS})
    add_grammar(${name} ${grammar})
  endforeach()
endfunction()
