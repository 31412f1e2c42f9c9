// Every grammar is compiled with dialect.h, so the functions that need other headers are defined here.
#include "lang/dialect.h"

#include "support/text.h"

namespace quadc::lang {

bool Dialect::has_extension(std::string_view extension) const {
    return is_listed(extensions, extension);
}

} // namespace quadc::lang
