// The readers that Flex and Bison make from the pairs in grammar/.
#pragma once

#include "syntax/reader.h"

namespace quadc::syntax {

const Reader& sysy_reader();
const Reader& minidecaf_reader();
const Reader& minic_reader();

} // namespace quadc::syntax
