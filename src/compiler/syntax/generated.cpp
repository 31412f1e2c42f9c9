// Defines a Reader for each pair in grammar/ that builds the syntax tree.
#include "syntax/generated.h"

#include "syntax/bison_reader.h"

// A header defines YYDEBUG unless it is defined, and its Parser's size depends on it. So one grammar's choice of
// `%define parse.trace` must not reach the next header.
#pragma push_macro("YYDEBUG")
#include "minic.tab.h"
#pragma pop_macro("YYDEBUG")
#pragma push_macro("YYDEBUG")
#include "minidecaf.tab.h"
#pragma pop_macro("YYDEBUG")
#include "sysy.tab.h"

QUADC_GENERATED(sysy)
QUADC_GENERATED(minidecaf)
QUADC_GENERATED(minic)
