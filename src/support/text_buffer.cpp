// Growing is kept apart from the header, so that what is left there is short enough to be inlined.
#include "support/text_buffer.h"

namespace quadc {

void TextBuffer::grow(std::size_t least_size) {
    storage_.resize(2 * least_size);
}

} // namespace quadc
