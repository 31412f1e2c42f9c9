# embed(TARGET NAME PATTERN) writes the files that match the pattern, one after another, as one C++ string in
# generated/NAME.inc. The build runs this same file as a script to do the writing.

if(CMAKE_SCRIPT_MODE_FILE)
  set(joined "")
  foreach(part ${FILES})
    file(READ ${part} text)
    string(APPEND joined "${text}")
  endforeach()
  file(WRITE ${OUTPUT} "R\"embedded(${joined})embedded\"\n")
  return()
endif()

function(embed target name pattern)
  file(GLOB parts CONFIGURE_DEPENDS ${pattern})
  add_custom_command(
    OUTPUT generated/${name}.inc
    COMMAND ${CMAKE_COMMAND} "-DFILES=${parts}" -DOUTPUT=generated/${name}.inc -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${parts}
    VERBATIM)
  target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated/${name}.inc)
endfunction()
