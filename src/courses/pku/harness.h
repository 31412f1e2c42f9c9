// Peking University's course as its harness, `autotest`, sees it. A compiler is called as
// `compiler -koopa|-riscv|-perf NAME.c -o OUTPUT.S`. A test is NAME.c, with NAME.in and NAME.out beside it.
#pragma once

#include "courses/course.h"

#include <memory>

namespace quadc::courses::pku {

std::unique_ptr<Course> course();

} // namespace quadc::courses::pku
