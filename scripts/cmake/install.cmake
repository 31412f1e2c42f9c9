# What `cmake --install` copies, and what CPack packs. quadc finds its files from its own path, so the tree can move.

set(man_page ${PROJECT_BINARY_DIR}/share/man/man1/quadc.1)
set(completion ${PROJECT_BINARY_DIR}/share/bash-completion/completions/quadc)
add_custom_command(
  TARGET quadc POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E make_directory share/man/man1 share/bash-completion/completions
  COMMAND quadc manual -o ${man_page}
  COMMAND quadc completion bash -o ${completion}
  VERBATIM)

install(TARGETS quadc DESTINATION bin)
install(DIRECTORY runtime grammar docs DESTINATION share/quadc USE_SOURCE_PERMISSIONS)
install(FILES Makefile.inc README.md README.zh-CN.md DESTINATION share/quadc)
install(FILES ${man_page} DESTINATION share/man/man1)
install(FILES ${completion} DESTINATION share/bash-completion/completions)

if(conda_environment) # a .deb cannot depend on its libraries
  set(CPACK_GENERATOR TGZ)
else()
  set(CPACK_GENERATOR DEB)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The quadc project")
set(CPACK_PACKAGE_DESCRIPTION "Compiles SysY, MiniDecaf, MiniC and NullCat, shows each stage, and runs the result.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Compiling and the built-in machines need only the shared libraries. Each of these serves one command or target.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bison, flex, g++, make, graphviz, gcc-riscv64-linux-gnu, qemu-user, bubblewrap")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm, default-jdk-headless, gdb-multiarch")

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME quadc-${PROJECT_VERSION})
string(REGEX REPLACE "[][+.*?()^$]" "." source_pattern ${PROJECT_SOURCE_DIR})
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(build[^/]*|[.]git|[.]cache)/" "/(__pycache__|[.]mypy_cache)/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
