# One library for each folder of src/, linked only to folders above it in the list below.
cmake_minimum_required(VERSION 3.22)
project(quadc VERSION 0.1.0 DESCRIPTION "The reference compiler and laboratory for compiler courses" LANGUAGES CXX)

option(QUADC_TESTS "Build the tests too" OFF)
option(QUADC_WERROR "Treat warnings as errors" $ENV{QUADC_WERROR})
option(QUADC_ALLOW_CONFLICTS "Build although a grammar has conflicts" OFF)
# A folder compiled as one file shares its headers and templates, which more than halves a cold build.
option(CMAKE_UNITY_BUILD "Compile each folder as one file" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Constant folding must round each float operation on its own, as the compiled program will.
add_compile_options(-Wall -Wextra -ffp-contract=off $<$<BOOL:${QUADC_WERROR}>:-Werror>)
# In a unity build g++ takes every source for a header, and warns of its private types.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# g++ is faster if it collects its garbage only after it has allocated 512 MiB.
set(gcc_release $<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>)
add_compile_options($<${gcc_release}:--param=ggc-min-heapsize=524288>)

include(scripts/cmake/packages.cmake)
include(scripts/cmake/folders.cmake)
include(scripts/cmake/grammars.cmake)
include(scripts/cmake/workbench.cmake)

add_folder(support          USES fmt::fmt nlohmann_json::nlohmann_json Threads::Threads Iconv::Iconv)
add_folder(compiler/graph   USES support)
add_folder(compiler/ir      USES graph GRAMMARS quads)
add_folder(compiler/lang    USES ir)
add_folder(compiler/ast     USES lang)
add_folder(compiler/syntax  USES ast IN_PARTS)
add_folder(compiler/sema    USES ast)
add_folder(compiler/lower   USES sema)
add_folder(compiler/warnings USES sema)
add_folder(compiler/opt     USES ir IN_PARTS)
add_folder(compiler/codegen USES ir)
add_folder(compiler/target  USES codegen)
add_folder(compiler         USES syntax sema lower warnings opt target)
add_folder(machines         USES compiler GRAMMARS mm mips riscv IN_PARTS)
add_folder(nullcat          USES compiler LibArchive::LibArchive libzip GRAMMARS nullcat)
add_folder(courses          USES machines GRAMMARS koopa irsim IN_PARTS)
add_folder(judge            USES machines courses LibArchive::LibArchive IN_PARTS)
add_folder(lab              USES machines nullcat pugixml::pugixml ${CMAKE_DL_LIBS} IN_PARTS)
add_folder(cli              USES judge lab Boost::program_options libedit libmimalloc EXECUTABLE quadc)
add_dependencies(quadc http)

include(scripts/cmake/languages.cmake)

# No inner loop of the compiler or the simulators is in these, and at -O1 they build in three quarters of the time.
set(cold_targets courses nullcat judge lab quadc)
foreach(target ${cold_targets})
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
get_property(other_targets GLOBAL PROPERTY folder_targets)
list(REMOVE_ITEM other_targets ${cold_targets})
share_library_headers(${cold_targets})
share_library_headers(${other_targets})
# Three slow parts of g++'s optimiser gain little in these, which have no simulator.
foreach(target nullcat judge lab)
  target_compile_options(${target} PRIVATE
    "$<${gcc_release}:-fno-inline-functions-called-once;-fno-tree-pta;-fno-ipa-modref>")
endforeach()
# These have most of the small calls that a compilation at -O0 makes. clang cannot use a precompiled header at another
# level of optimisation than the one that it was made at.
libraries_of(hot_libraries ast syntax lower codegen)
foreach(target ${hot_libraries})
  target_compile_options(${target} PRIVATE $<${gcc_release}:-O3>)
endforeach()

# Each file in src/cli/commands/ is a subcommand.
file(GLOB command_files CONFIGURE_DEPENDS src/cli/commands/*.cpp)
list(TRANSFORM command_files REPLACE ".*/(.*)\\.cpp" "QUADC_COMMAND(\\1)\n")
string(JOIN "" command_list ${command_files})
file(CONFIGURE OUTPUT generated/commands.def CONTENT "${command_list}")
target_compile_definitions(quadc PRIVATE QUADC_VERSION="${PROJECT_VERSION}")

# The views of `quadc explain` are ordinary HTML, CSS and JavaScript, which the build joins and embeds.
include(scripts/cmake/embed.cmake)
embed(lab explain_page src/lab/explain/page/page.html)
embed(lab explain_style src/lab/explain/page/*.css)
embed(lab explain_script src/lab/explain/page/*.js)

# The files that quadc reads as it runs, laid out as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/quadc)
foreach(resource runtime grammar docs Makefile.inc)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${resource} ${PROJECT_BINARY_DIR}/share/quadc/${resource} SYMBOLIC)
endforeach()

include(scripts/cmake/install.cmake)

if(QUADC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
