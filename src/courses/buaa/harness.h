// Beihang's course as its harness sees it. A compiler reads testfile.txt and writes the file of its stage, or
// error.txt. A test is a folder that holds files of those names.
#pragma once

#include "courses/course.h"

#include <memory>

namespace quadc::courses::buaa {

/// One course for each year that has an edition of SysY.
std::vector<std::unique_ptr<Course>> editions();

} // namespace quadc::courses::buaa
