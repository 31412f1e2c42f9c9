# What `quadc serve` loads as it runs: its web server, its page and CodeMirror. The build folder has them in the same
# places as an installation.

# Only this library is linked with cpp-httplib. src/lab/workbench/http.h says why.
set(http_source ${PROJECT_SOURCE_DIR}/src/lab/workbench/http.cpp)
set_property(GLOBAL APPEND PROPERTY added_sources ${http_source})
add_library(http MODULE ${http_source})
set_target_properties(http PROPERTIES PREFIX "" SUFFIX .so LIBRARY_OUTPUT_DIRECTORY lib/quadc UNITY_BUILD OFF)
target_include_directories(http PRIVATE src)
target_link_libraries(http PRIVATE libcpp-httplib Threads::Threads)
target_compile_options(http PRIVATE -O0) # it only copies bytes, and this halves its build time
install(TARGETS http DESTINATION lib/quadc)

set(page_folder ${PROJECT_SOURCE_DIR}/src/lab/workbench/page)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/quadc)
file(CREATE_LINK ${page_folder} ${PROJECT_BINARY_DIR}/share/quadc/workbench SYMBOLIC)
install(DIRECTORY ${page_folder}/ DESTINATION share/quadc/workbench)

# The page names the files of CodeMirror that it needs.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_folder}/page.html)
file(READ ${page_folder}/page.html page)
string(REGEX MATCHALL "codemirror/[a-z/-]+\\.(js|css)" editor_files "${page}")
foreach(name ${editor_files})
  string(REGEX REPLACE "^codemirror/(.*)" "${QUADC_CODEMIRROR_DIR}/\\1" original ${name})
  configure_file(${original} share/quadc/${name} COPYONLY)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/quadc/codemirror DESTINATION share/quadc)
