// A student's folder for one lab. It reaches quadc only through two links in .quadc/, so that its Makefile names no
// path that could hold a space, and so that it can be moved or handed in.
#pragma once

#include "lab/course/labs.h"

namespace quadc::lab::course {

/// Copies the sheet and the files to start from. Throws UsageError if the folder has anything in it.
void start_workspace(const Lab& lab, const std::filesystem::path& folder);

/// The lab that the folder was started for. Throws UsageError if it is no workspace.
const Lab& lab_of_workspace(const std::filesystem::path& folder);

/// Points .quadc/quadc at the running quadc, and .quadc/share at the files that come with it.
void link_workspace(const std::filesystem::path& folder);

} // namespace quadc::lab::course
