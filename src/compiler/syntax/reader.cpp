// The table of readers. A lab compiles this file again, together with its own copies of the hand-written parsers.
#include "syntax/reader.h"

#include "ir/reader.h"
#include "syntax/generated.h"
#include "syntax/handwritten/minic.h"
#include "syntax/handwritten/minidecaf.h"
#include "syntax/handwritten/reader_of.h"
#include "syntax/handwritten/sysy.h"

#include <algorithm>
#include <array>

namespace quadc::syntax {
namespace {

constexpr std::array reader_table{
    Readers{lang::Grammar::SysY, sysy_reader, QUADC_HANDWRITTEN(sysy)},
    Readers{lang::Grammar::MiniDecaf, minidecaf_reader, QUADC_HANDWRITTEN(minidecaf)},
    Readers{lang::Grammar::MiniC, minic_reader, QUADC_HANDWRITTEN(minic)},
    Readers{.grammar = lang::Grammar::Quads, .read_code = ir::read},
    Readers{.grammar = lang::Grammar::NullCat}, // its tree is its own: see src/nullcat/
};

} // namespace

const Readers& readers_of(lang::Grammar grammar) {
    return *std::ranges::find(reader_table, grammar, &Readers::grammar);
}

} // namespace quadc::syntax
