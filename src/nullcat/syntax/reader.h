// Joins NullCat's parser to its tokens, through the macros of compiler/syntax/bison_hooks.h, and words its errors.
#pragma once

#include "nullcat/syntax/builder.h"
#include "nullcat/syntax/tokens.h"
#include "support/limits.h"
#include "syntax/lr_tables.h"
#include "syntax/step_recorder.h"

#include <span>

namespace quadc::nullcat {

class Reader : public syntax::StepRecorder {
public:
    Reader(const Source& source, Diagnostics& diagnostics, syntax::ParseLog* log)
        : StepRecorder(log), source_(source), diagnostics_(diagnostics), tokens_(source, diagnostics) {}

    /// This is `yylex`. It repairs nothing, and so needs no tables.
    template <typename Stack>
    int next(Range& location, const Stack& stack, const syntax::LrTables& /*tables*/, bool /*is_recovering*/) {
        catch_up(stack);
        const Token token = tokens_.next();
        if (stack.size() > symbols_per_level * limits::nesting) {
            throw NestedTooDeeply{token.range};
        }
        return hand_over(token, location);
    }

    void report_unexpected(std::span<const int> expected);
    void report(Range place, std::string_view text);

    /// The parse gave no tree. Makes sure that an error says so, even after a bare YYERROR or YYABORT.
    void report_failure();

private:
    /// More than one level of nesting can leave on the stack, as `a || b && c == d < e + f * g.h(i,` does.
    static constexpr std::ptrdiff_t symbols_per_level = 32;

    const Source& source_;
    Diagnostics& diagnostics_;
    TokenStream tokens_;
};

} // namespace quadc::nullcat
