# cmake -DPAGE=page.html -DOUTPUT=file -P embed_page.cmake
# Writes the page as one C++ string, with each style sheet and script that it names in place of the name.

file(READ ${PAGE} page)
cmake_path(GET PAGE PARENT_PATH folder)
file(GLOB parts RELATIVE ${folder} ${folder}/*.css ${folder}/*.js)
foreach(part ${parts})
  file(READ ${folder}/${part} text)
  string(REPLACE "<link rel=\"stylesheet\" href=\"${part}\">" "<style>\n${text}</style>" page "${page}")
  string(REPLACE "<script src=\"${part}\">" "<script>\n${text}" page "${page}")
endforeach()
file(WRITE ${OUTPUT} "std::string_view(R\"page(${page})page\")\n")
