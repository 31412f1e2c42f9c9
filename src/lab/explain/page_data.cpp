// Joins texts of JSON without reading them again.
#include "lab/explain/page_data.h"

#include "support/json.h"

namespace quadc::lab::explain {
namespace {

/// In JSON a line end is always layout, and a '<' is always inside a string, where it could end the script element.
std::string for_script(std::string_view json) {
    std::string out;
    bool is_indentation = false;
    for (const char byte : json) {
        is_indentation = byte == '\n' || (is_indentation && byte == ' ');
        if (byte == '<') {
            out += "\\u003C";
        } else if (!is_indentation) {
            out += byte;
        }
    }
    return out;
}

} // namespace

void PageData::add(std::string_view member, std::string_view json) {
    members_.append("\"").append(member).append("\":").append(for_script(json)).append(",\n");
}

std::string PageData::text() const {
    return "{" + members_ + "\"left_out\":" + for_script(json_text(left_out_)) + "}";
}

} // namespace quadc::lab::explain
