# Finds what the build needs. If anything is missing, stops with the names of all the missing Debian packages.

macro(need debian_package name)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND missing_packages ${debian_package})
  endif()
endmacro()

need(bison BISON 3.8)
need(flex FLEX 2.6)
need(libboost-program-options-dev Boost 1.74 CONFIG COMPONENTS program_options)
need(libfmt-dev fmt 9)
need(nlohmann-json3-dev nlohmann_json 3.10)
need(libpugixml-dev pugixml)
need(libarchive-dev LibArchive)
need(libc6-dev Threads)
if(QUADC_TESTS)
  need(catch2 Catch2)
  need(python3 Python3 3.10)
endif()

find_library(LIBEDIT_LIBRARY edit)
if(NOT LIBEDIT_LIBRARY)
  list(APPEND missing_packages libedit-dev)
endif()

if(missing_packages)
  list(JOIN missing_packages " " names)
  message(FATAL_ERROR "Packages are missing. On Debian or Ubuntu:\n  sudo apt-get install ${names}")
endif()

add_library(libedit INTERFACE)
target_link_libraries(libedit INTERFACE ${LIBEDIT_LIBRARY})
