// Pairs each line of code with the place in the source that it serves.
#include "compiler/code_json.h"

#include "support/json.h"
#include "support/text.h"

namespace quadc::compiler {

std::string code_json(const target::Assembly& assembly, const Source& source, std::string_view target) {
    std::vector<std::string_view> texts = split(assembly.text, '\n');
    texts.pop_back(); // what follows the last newline
    Json lines = Json::array();
    for (std::size_t index = 0; index < texts.size(); ++index) {
        const Offset position = index < assembly.positions.size() ? assembly.positions[index] : no_offset;
        lines.push_back({{"text", texts[index]},
                         {"line", position == no_offset ? Json() : Json(source.line_of(position))},
                         {"offset", position == no_offset ? Json() : Json(position)}});
    }
    return json_text({{"target", target}, {"lines", std::move(lines)}});
}

} // namespace quadc::compiler
