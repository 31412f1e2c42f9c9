# Lays out share/quadc/kit: what Makefile.inc needs to make a quadc with an edited parser, by compiling that parser
# alone and linking it with the libraries that are already built. In the build folder its sources are links, and
# in an installation copies. Include this after the last add_folder.

set(kit ${PROJECT_BINARY_DIR}/share/quadc/kit)
set(installed_kit share/quadc/kit)
file(MAKE_DIRECTORY ${kit}/lib ${PROJECT_BINARY_DIR}/generated)

# A lab's own objects stand in for whole members of the library, so what it recompiles must be a member by itself.
set_source_files_properties(src/compiler/syntax/generated.cpp src/compiler/syntax/reader.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src ${kit}/src SYMBOLIC)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/generated ${kit}/generated SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scripts/lib/generate_parser.sh ${kit}/generate_parser.sh SYMBOLIC)
install(DIRECTORY src DESTINATION ${installed_kit} FILES_MATCHING PATTERN *.h PATTERN *.def REGEX "/syntax/.*\\.cpp$")
install(DIRECTORY ${PROJECT_BINARY_DIR}/generated DESTINATION ${installed_kit}
        FILES_MATCHING PATTERN *.h PATTERN *.hh PATTERN *.def)
install(PROGRAMS scripts/lib/generate_parser.sh DESTINATION ${installed_kit})

# Each library goes before those that it uses, which is the reverse of the order in which they were added.
set(kit_libraries "")
get_directory_property(kit_targets BUILDSYSTEM_TARGETS)
foreach(target ${kit_targets})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL STATIC_LIBRARY)
    set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${kit}/lib)
    install(TARGETS ${target} ARCHIVE DESTINATION ${installed_kit}/lib)
    string(PREPEND kit_libraries " ${target}")
  endif()
endforeach()

add_custom_command(
  TARGET quadc POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E rm -f ${kit}/lib/libcli.a
  COMMAND ${CMAKE_AR} qcs ${kit}/lib/libcli.a $<TARGET_OBJECTS:quadc>
  COMMAND_EXPAND_LISTS VERBATIM)
install(FILES ${kit}/lib/libcli.a DESTINATION ${installed_kit}/lib)

cmake_path(GET CMAKE_CXX_COMPILER FILENAME kit_compiler)
file(CONFIGURE OUTPUT ${kit}/kit.mk @ONLY CONTENT [[
# How the libraries beside this file were built.
KIT_CXX = @kit_compiler@ -std=c++20 @CMAKE_CXX_FLAGS@
KIT_LDFLAGS = @CMAKE_EXE_LINKER_FLAGS@
KIT_LIBRARIES = cli@kit_libraries@
KIT_LDLIBS = -lboost_program_options -ledit -lpugixml -larchive -lzip -lcsv -lfmt -pthread @CMAKE_CXX_STANDARD_LIBRARIES@
]])
install(FILES ${kit}/kit.mk DESTINATION ${installed_kit})
