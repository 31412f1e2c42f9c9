# add_grammar(TARGET NAME) makes NAME.tab.h, NAME.tab.cpp and NAME.lex.cpp from grammar/NAME.y and NAME.l.
# A conflict stops the build with an example, unless QUADC_ALLOW_CONFLICTS is on.

set(generate_parser ${PROJECT_SOURCE_DIR}/scripts/lib/generate_parser.sh)

function(add_grammar target name)
  set(grammar ${PROJECT_SOURCE_DIR}/grammar/${name})
  set(made ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(
    OUTPUT ${made}.tab.cpp ${made}.tab.h
    COMMAND bash ${generate_parser} ${BISON_EXECUTABLE} ${grammar}.y ${made} $<BOOL:${QUADC_ALLOW_CONFLICTS}>
            ${PROJECT_BINARY_DIR}/quadc
    DEPENDS ${grammar}.y ${generate_parser}
    VERBATIM)
  add_custom_command(
    OUTPUT ${made}.lex.cpp
    COMMAND ${FLEX_EXECUTABLE} -o ${made}.lex.cpp ${grammar}.l
    DEPENDS ${grammar}.l
    VERBATIM)
  target_sources(${target} PRIVATE ${made}.tab.cpp ${made}.tab.h ${made}.lex.cpp)
  set_source_files_properties(${made}.tab.cpp ${made}.lex.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_source_files_properties(${made}.lex.cpp PROPERTIES COMPILE_OPTIONS "-Wno-unused-function;-Wno-sign-compare")
endfunction()
