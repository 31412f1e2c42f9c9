// Nanjing University's course, as `quadc course nju` and the judge see it.
#pragma once

#include "courses/course.h"

#include <memory>

namespace quadc::courses::nju {

std::unique_ptr<Course> course();

} // namespace quadc::courses::nju
