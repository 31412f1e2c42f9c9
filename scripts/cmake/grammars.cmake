# add_grammar(TARGET NAME) makes NAME.tab.h, NAME.tab.cpp and NAME.lex.cpp from grammar/NAME.y and NAME.l.
# A conflict, or input that no scanner rule matches, stops the build.

function(add_grammar target name)
  set(grammar ${PROJECT_SOURCE_DIR}/grammar/${name})
  set(made ${PROJECT_BINARY_DIR}/generated/${name})
  if(NOT EXISTS ${grammar}.y)
    return()
  endif()
  add_custom_command(
    OUTPUT ${made}.tab.cpp ${made}.tab.h ${made}.names.def
    COMMAND ${BISON_EXECUTABLE} -Wall -Wno-precedence --header=${made}.tab.h -o ${made}.tab.cpp ${grammar}.y
    # Bison's tables keep only a token's alias. Its name, which listings print, survives in the header.
    COMMAND sed -n "s/^ *S_\\([A-Za-z0-9_]*\\) = [0-9].*/\"\\1\",/w ${made}.names.def" ${made}.tab.h
    DEPENDS ${grammar}.y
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
