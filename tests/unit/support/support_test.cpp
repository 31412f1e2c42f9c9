// Source text, diagnostics, outlines and child processes.
#include "catch.h"
#include "support/diagnostics.h"
#include "support/outline.h"
#include "support/process.h"
#include "support/text.h"

namespace quadc {
namespace {

constexpr Message sample_message{"bad {}"};

TEST_CASE("lines end at LF, CRLF or CR, and columns count characters") {
    const Source source("a", "\xEF\xBB\xBF"
                             "a\r\nb\r中文c\n");
    CHECK(source.line_text(1) == "a");
    CHECK(source.line_text(2) == "b");
    const LineColumn place = source.locate(static_cast<Offset>(source.text().find('c')));
    CHECK((place.line == 3 && place.column == 3));
}

TEST_CASE("the caret stands under its character after tabs and wide characters") {
    const Source source("a.sy", "\t中 xyz");
    Diagnostics diagnostics;
    diagnostics.error({5, 8}, sample_message, "name");
    CHECK(render(diagnostics, source) == "a.sy:1:4: error: bad name\n"
                                         "    1 |     中 xyz\n"
                                         "      |        ^~~\n");
}

TEST_CASE("a diagnostic quotes only a little of a long line, and no control character") {
    const Source source("a", std::string(100000, 'x') + "\033[2J" + std::string(100000, 'y'));
    Diagnostics diagnostics;
    diagnostics.error({100000, 100001}, sample_message, "byte");
    const std::string text = render(diagnostics, source);
    CHECK(text.size() < 500);
    CHECK(contains(text, "x?[2Jy"));
}

TEST_CASE("stray characters are named by their cause") {
    CHECK(describe_stray("；").look_alike == ';');
    CHECK(contains(describe_stray("“a").description, "curly quote"));
    CHECK(contains(describe_stray("\xA3\xBB").description, "GBK"));
    CHECK(describe_stray("\xE4\xB8").length == 1);
}

TEST_CASE("only a near word is suggested") {
    const std::vector<std::string_view> words{"mips", "riscv32", "riscv64"};
    CHECK(nearest("mpis", words) == "mips");
    CHECK(nearest("risc64", words) == "riscv64");
    CHECK(!nearest("arm", words));
}

TEST_CASE("a very deep outline prints in proportion to its size") {
    Outline outline;
    outline.root = outline.nodes.add({"leaf"});
    for (int depth = 0; depth < 20000; ++depth) {
        outline.root = outline.nodes.add({"list", "", {}, {outline.root}});
    }
    CHECK(print(outline, Source("a", ""), Format::Text).size() < 20000 * 150);
}

TEST_CASE("a child's streams, status and limits") {
    const ProcessResult echoed = run_captured({"sh", "-c", "cat; echo $0 >&2; exit 3", "a b;$c"}, {.input = "in"});
    CHECK((echoed.output == "in" && echoed.errors == "a b;$c\n" && echoed.status == 3));
    CHECK(run_captured({"sleep", "30"}, {.seconds = 0.05}).ending == Ending::TimedOut);
    CHECK(run_captured({"yes"}, {.output_bytes = 1000}).ending == Ending::TooMuchOutput);
}

} // namespace
} // namespace quadc
