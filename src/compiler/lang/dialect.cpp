// What a dialect is asked that needs more than its header includes.
#include "lang/dialect.h"

#include "support/text.h"

namespace quadc::lang {

bool Dialect::has_extension(std::string_view extension) const {
    return is_listed(extensions, extension);
}

} // namespace quadc::lang
