// Scanning, parsing, repair and recovery. Each case holds for the generated parser and for the hand-written one.
#include "syntax/parse.h"

#include "catch.h"
#include "syntax/languages.h"
#include "syntax/parse_events.h"

#include <fmt/format.h>

namespace quadc::syntax {
namespace {

using Lines = std::vector<std::string>;

struct Parsed {
    Parsed(std::string_view language, bool is_generated, std::string text)
        : source("test", std::move(text)), dialect(*syntax::find_dialect(language)),
          reader(is_generated ? *language_of(dialect).generated : *language_of(dialect).handwritten),
          has_tree(parse(source, dialect, reader, diagnostics, &log).has_value()) {}

    /// "LINE: text" for each diagnostic.
    Lines errors() const {
        Lines lines;
        for (const Diagnostic& error : diagnostics.all()) {
            lines.push_back(fmt::format("{}: {}", source.line_of(error.range.begin), error.text));
        }
        return lines;
    }

    Source source;
    const lang::Dialect& dialect;
    const Reader& reader;
    Diagnostics diagnostics;
    ParseLog log;
    bool has_tree;
};

/// The tokens, with brackets around each node that has several children.
std::string bracketed(const Outline& tree, OutlineId id) {
    const OutlineNode& node = tree.nodes[id];
    std::string text = node.detail;
    for (const OutlineId child : node.children) {
        text += bracketed(tree, child);
    }
    return node.children.size() > 1 ? "[" + text + "]" : text;
}

} // namespace

TEST_CASE("both readers of a grammar have the same names and aliases for their tokens") {
    for (const char* name : {"sysy", "minidecaf", "minic"}) {
        const Vocabulary& generated = language_of(*find_dialect(name)).generated->vocabulary;
        const Vocabulary& handwritten = language_of(*find_dialect(name)).handwritten->vocabulary;
        for (const TokenName& token : handwritten.tokens) {
            REQUIRE(generated.find(token.alias) != no_token);
            CHECK(generated[generated.find(token.alias)].name == token.name);
        }
    }
}

TEST_CASE("quadruples are a row of the table of languages") {
    const Language& readers = language_of(*find_dialect("quads"));
    Diagnostics diagnostics;
    CHECK(readers.generated == nullptr);
    CHECK(readers.code_reader.read(Source("test", ""), diagnostics).has_value());
}

TEST_CASE("a keyword that the edition lacks is a name") {
    const Language& sysy = language_of(*find_dialect("sysy"));
    const Reader& reader = GENERATE(true, false) ? *sysy.generated : *sysy.handwritten;
    const auto first_token = [&](std::string_view language) {
        Diagnostics diagnostics;
        return reader
            .vocabulary[scan(Source("test", "while"), *syntax::find_dialect(language), reader, diagnostics)[0].kind];
    };
    CHECK(first_token("sysy").name == "WHILETK");
    CHECK(first_token("buaa2023").name == "IDENFR");
}

TEST_CASE("the parse tree shows precedence and associativity") {
    const Parsed parsed("minic", GENERATE(true, false), "write 1 - 2 - 3 * 4");
    const Outline tree = parse_tree(parsed.log, parsed.reader.vocabulary, parsed.source);
    CHECK(bracketed(tree, tree.root) == "[[write[[1-2]-[3*4]]]]");
}

TEST_CASE("missing brackets and semicolons are supplied, and there is still a tree") {
    const Parsed parsed("sysy", GENERATE(true, false), "int a[2;\nint main() {\nputint(1;\nreturn 0\n}");
    CHECK(parsed.errors() == Lines{"1: missing ']'", "3: missing ')'", "4: missing ';'"});
    CHECK(parsed.has_tree);
}

TEST_CASE("a statement is ended before the next line only where that helps") {
    const bool is_generated = GENERATE(true, false);
    CHECK(Parsed("sysy", is_generated, "void f() { return\nx = 1; }").errors() == Lines{"1: missing ';'"});
    CHECK(Parsed("sysy", is_generated, "int f() { return\nx + 1; }").errors().empty());
    CHECK(Parsed("sysy", is_generated, "int f() { return\nx + ; }").errors() ==
          Lines{"2: expected an expression, but found ';'"});
}

TEST_CASE("after an error the next statement is parsed, and there is no tree") {
    const bool is_generated = GENERATE(true, false);
    const Parsed sysy("sysy", is_generated, "int main() {\nif (1 + ) { x = 1; }\n* ;\n}");
    CHECK(sysy.errors() ==
          Lines{"2: expected an expression, but found ')'", "3: expected a statement or '}', but found '*'"});
    CHECK(!sysy.has_tree);
    CHECK(Parsed("minic", is_generated, "x := ;\ny := *;\nwrite x").diagnostics.error_count() == 2);
}

TEST_CASE("a lexical error is reported once, although repair goes over the file again") {
    const Parsed parsed("sysy", GENERATE(true, false), "int f() { if (1 & 2) return\nx = 1; }\nint g() { 1 | 2; }");
    CHECK(parsed.errors() ==
          Lines{"1: there is no operator '&'; did you mean '&&'?", "3: there is no operator '|'; did you mean '||'?"});
}

TEST_CASE("the steps of a parse end with accept or with error") {
    const bool is_generated = GENERATE(true, false);
    const auto last_action = [&](std::string text) {
        const Parsed parsed("minic", is_generated, std::move(text));
        std::string last;
        for_each_event(parsed.log, parsed.reader.vocabulary, parsed.source,
                       [&](const ParseEvent& event) { last = event.action; });
        return last;
    };
    CHECK(last_action("write 1") == "accept");
    CHECK(last_action("write 1 +") == "error");
}

} // namespace quadc::syntax
