# The languages that build the shared syntax tree: those in grammar/ now, and those that `--grammar` compiles later.
# Both are compiled with the files in src/compiler/syntax/pair/, in which @NAME@ stands for the name of the pair.

set(pair_files ${PROJECT_SOURCE_DIR}/src/compiler/syntax/pair)

function(add_language NAME)
  set(made ${PROJECT_BINARY_DIR}/generated/${NAME})
  foreach(tool bison flex)
    configure_file(${pair_files}/${tool}.options ${made}.${tool}.options @ONLY)
    file(STRINGS ${made}.${tool}.options ${tool}_options)
  endforeach()
  generate_pair(${NAME} BISON ${bison_options} FLEX ${flex_options})
  configure_file(${pair_files}/parser.cpp.in ${made}.parser.cpp @ONLY)
  configure_file(${pair_files}/scanner.cpp.in ${made}.scanner.cpp @ONLY)
  set_source_files_properties(${made}.parser.cpp PROPERTIES OBJECT_DEPENDS ${made}.tab.cpp)
  set_source_files_properties(${made}.scanner.cpp PROPERTIES OBJECT_DEPENDS "${made}.tab.h;${made}.lex.cpp")
  set_source_files_properties(${made}.tab.cpp ${made}.lex.cpp PROPERTIES HEADER_FILE_ONLY ON)
  target_sources(syntax PRIVATE ${made}.tab.cpp ${made}.tab.h ${made}.lex.cpp)
  # With the precompiled header, g++ does not inline the operations on the parser's stack. With scalar replacement, it
  # writes each value in two halves and reads it whole, which stalls the processor at every reduction.
  set_source_files_properties(${made}.parser.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                                                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-sra>)
  add_generated_sources(syntax ${made}.parser.cpp ${made}.scanner.cpp)
endfunction()

# A grammar is such a language if its parser takes a BisonLink.
file(GLOB grammar_files CONFIGURE_DEPENDS grammar/*.y)
set(pair_list "")
foreach(file ${grammar_files})
  file(STRINGS ${file} link_lines REGEX "BisonLink")
  if(link_lines)
    cmake_path(GET file STEM name)
    add_language(${name})
    string(APPEND pair_list "QUADC_PAIR(${name})\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT generated/pairs.def CONTENT "${pair_list}")

# Puts a source file, and all that it includes, in share/quadc/include. In the build folder they are links.
function(share_source name)
  set(link ${PROJECT_BINARY_DIR}/share/quadc/include/${name})
  set(file ${PROJECT_SOURCE_DIR}/src/compiler/${name})
  if(NOT EXISTS ${file})
    set(file ${PROJECT_SOURCE_DIR}/src/${name})
  endif()
  if(EXISTS ${link} OR NOT EXISTS ${file})
    return()
  endif()
  cmake_path(GET name PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/quadc/include/${folder})
  file(CREATE_LINK ${file} ${link} SYMBOLIC)
  install(FILES ${file} DESTINATION share/quadc/include/${folder})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} includes REGEX "^#include ")
  foreach(line ${includes})
    if(line MATCHES "\"(.*)\"")
      share_source(${CMAKE_MATCH_1})
    elseif(line MATCHES "/")
      message(FATAL_ERROR "Users compile ${name} without any library's headers, but it has: ${line}")
    endif()
  endforeach()
endfunction()

file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/share/quadc/include)
file(GLOB shared_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src/compiler
     ${pair_files}/* src/compiler/syntax/handwritten/*)
foreach(name ${shared_sources})
  share_source(${name})
endforeach()

# A module finds the builder in the executable, so it must be compiled for the same C++ library.
set_target_properties(quadc PROPERTIES ENABLE_EXPORTS ON)
cmake_path(GET CMAKE_CXX_COMPILER FILENAME module_compiler)
string(REGEX MATCHALL "-stdlib=[^ ]+|-D_GLIBCXX_[^ ]+" module_flags "${CMAKE_CXX_FLAGS}")
list(JOIN module_flags " " module_flags)
target_compile_definitions(lab PRIVATE QUADC_CXX="${module_compiler}" QUADC_CXX_FLAGS="${module_flags}")
