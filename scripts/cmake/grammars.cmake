# Runs Bison and Flex on the pairs in grammar/. A conflict stops the build with an example, unless QUADC_ALLOW_CONFLICTS
# is on.

set(generate_parser ${PROJECT_SOURCE_DIR}/scripts/lib/generate_parser.sh)

# generate_pair(NAME [BISON options...] [FLEX options...]) makes NAME.tab.h, NAME.tab.cpp and NAME.lex.cpp.
function(generate_pair name)
  cmake_parse_arguments(PARSE_ARGV 1 options "" "" "BISON;FLEX")
  set(grammar ${PROJECT_SOURCE_DIR}/grammar/${name})
  if(NOT EXISTS ${grammar}.y) # the pairs for assembly and intermediate code stand apart
    set(grammar ${PROJECT_SOURCE_DIR}/grammar/code/${name})
  endif()
  set(made ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(
    OUTPUT ${made}.tab.cpp ${made}.tab.h
    COMMAND bash ${generate_parser} ${BISON_EXECUTABLE} ${grammar}.y ${made} $<BOOL:${QUADC_ALLOW_CONFLICTS}>
            ${PROJECT_BINARY_DIR}/quadc ${options_BISON}
    DEPENDS ${grammar}.y ${generate_parser}
    VERBATIM)
  add_custom_command(
    OUTPUT ${made}.lex.cpp
    COMMAND ${FLEX_EXECUTABLE} ${options_FLEX} -o ${made}.lex.cpp ${grammar}.l
    DEPENDS ${grammar}.l
    VERBATIM)
endfunction()

function(add_generated_sources target parser scanner)
  target_sources(${target} PRIVATE ${parser} ${scanner})
  set_source_files_properties(${parser} ${scanner} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  # The code of Bison and Flex themselves gives these warnings.
  set_source_files_properties(${parser} PROPERTIES COMPILE_OPTIONS -Wno-unused-but-set-variable)
  set_source_files_properties(${scanner} PROPERTIES COMPILE_OPTIONS "-Wno-unused-function;-Wno-sign-compare")
endfunction()

# For a pair that does not build the shared syntax tree. It states all its own options.
function(add_grammar target name)
  set(made ${PROJECT_BINARY_DIR}/generated/${name})
  generate_pair(${name})
  target_sources(${target} PRIVATE ${made}.tab.h)
  add_generated_sources(${target} ${made}.tab.cpp ${made}.lex.cpp)
endfunction()
