// Puts the views and their data into one HTML file. The build embeds the files of page/ as strings.
#include "lab/explain/explain.h"

namespace quadc::lab::explain {
namespace {

void insert_after(std::string& html, std::string_view tag, std::string_view text) {
    html.insert(html.find(tag) + tag.size(), text);
}

} // namespace

std::string_view views_script() {
    return
#include "explain_script.inc"
        ;
}

std::string_view views_style() {
    return
#include "explain_style.inc"
        ;
}

std::string page_for(const Request& request, Diagnostics& diagnostics) {
    std::string html =
#include "explain_page.inc"
        ;
    // The last tag is filled first, so that no search passes through the inserted text.
    insert_after(html, R"(<script id="views">)", views_script());
    insert_after(html, R"(<script id="data" type="application/json">)", data_for(request, all_sections(), diagnostics));
    insert_after(html, "<style>", views_style());
    return html;
}

} // namespace quadc::lab::explain
