// Fuzzes NullCat from source text to class files: any text is compiled, or gets an error. It needs a JDK.
#include "nullcat/compilation.h"
#include "nullcat/views/views.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { // NOLINT(*-identifier-naming)
    using namespace quadc::nullcat;
    static const std::filesystem::path jdk = find_jdk();
    Compilation compilation({quadc::Source("fuzz.sb", {reinterpret_cast<const char*>(data), size})});
    const SourceFile& file = compilation.files().front();
    if (compilation.parse() && compilation.check(jdk) && compilation.generate()) {
        syntax_outline(file);
        print_symbols(compilation.program(), file.source, quadc::Format::Text);
        for (const ClassFile& made : compilation.classes()) {
            list_bytecode(compilation.program().types, made);
        }
    }
    render(file.diagnostics, file.source);
    return 0;
}
