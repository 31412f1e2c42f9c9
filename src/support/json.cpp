// Prints JSON.
#include "support/json.h"

namespace quadc {

std::string json_text(const Json& value) {
    return value.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace quadc
