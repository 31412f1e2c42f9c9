// JSON, with keys in the order written. The library is slow to compile, so only files that print JSON include this.
#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace quadc {

using Json = nlohmann::ordered_json;

/// Indented text with a final newline. Bytes that are not UTF-8, as in a GBK string, become U+FFFD.
std::string json_text(const Json& value);

} // namespace quadc
