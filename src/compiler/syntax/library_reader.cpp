// The run-time library is read by the hand-written SysY parser as it was when quadc was built. A lab never compiles
// this file again, and it gives its own copies of the hand-written parsers another namespace.
#include "syntax/handwritten/reader_of.h"
#include "syntax/handwritten/sysy.h"

namespace quadc::syntax {

const Reader& library_reader() {
    return QUADC_HANDWRITTEN(sysy)();
}

} // namespace quadc::syntax
