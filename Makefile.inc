# Pattern rules for a lab's Makefile, which says `include PATH/Makefile.inc`. docs/grammar-lab.md has examples.
#
#   make calc                 a C program from calc.y and calc.l, or from one of them alone
#   make calc.y.txt           the report on a grammar, and calc.y.svg its automaton
#   make calc.l.txt           the rules of a scanner, and calc.l.svg its DFA
#   make gcd.s                from gcd.sy or gcd.min: assembly for TARGET; also gcd.mm and gcd.ll
#   make gcd.quads            its quadruples
#   make gcd.tree.svg         its parse tree, and gcd.ast.svg its syntax tree
#   make gcd.run              what it prints, given gcd.in if there is one, and then its exit status
#   make build/quadc          a quadc that has the edited files of ./grammar and ./src/syntax/handwritten

QUADC_SHARE := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))

QUADC ?= quadc
QUADCFLAGS ?=
TARGET ?=
SOURCE_SUFFIXES ?= sy sysy min tny
BISON ?= bison
BISONFLAGS ?= -Wall
FLEX ?= flex
FLEXFLAGS ?=
ALLOW_CONFLICTS ?= 0
KIT_QUADC ?= quadc # the one that explains conflicts while build/quadc cannot be built

# Including this file does not change which target a bare `make` makes.
goal_before_rules := $(.DEFAULT_GOAL)

.DELETE_ON_ERROR:

# Make's own rules would make calc.c from calc.y or calc.l, over any file of that name.
%.c: %.y
%.c: %.l

# A grammar and a scanner

.PRECIOUS: %.tab.c %.tab.h %.lex.c

%.tab.c %.tab.h: %.y
	$(BISON) $(BISONFLAGS) --header=$*.tab.h -o $*.tab.c $<

%.lex.c: %.l
	$(FLEX) $(FLEXFLAGS) -o $@ $<

link_c = $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c %.o,$^) $(LDLIBS)

# These name the .y and .l files too, so that the rule is chosen by what the folder holds.
%: %.y %.l %.tab.c %.lex.c
	$(link_c)

%: %.y %.tab.c
	$(link_c)

%: %.l %.lex.c
	$(link_c)

# Status 1 with a report means conflicts, which are what the report is for.
%.y.txt: %.y
	$(RM) $@; $(QUADC) grammar check $< -o $@ || test -s $@

%.y.svg: %.y
	$(RM) $@; $(QUADC) grammar check $< --format svg -o $@ || test -s $@

%.l.txt: %.l
	$(QUADC) grammar scan $< -o $@

%.l.svg: %.l
	$(QUADC) grammar scan $< --format svg -o $@

# A source program

target_option = $(if $(TARGET),--target $(TARGET))

# If QUADC is build/quadc, that is brought up to date first.
compiler = $(filter build/quadc,$(QUADC))

define source_rules
%.s: %.$1 $$(compiler)
	$$(QUADC) $$(QUADCFLAGS) --target $$(or $$(TARGET),riscv64) $$< -o $$@
%.mm: %.$1 $$(compiler)
	$$(QUADC) $$(QUADCFLAGS) --target mm $$< -o $$@
%.ll: %.$1 $$(compiler)
	$$(QUADC) $$(QUADCFLAGS) --target llvm $$< -o $$@
%.quads: %.$1 $$(compiler)
	$$(QUADC) $$(QUADCFLAGS) $$(target_option) --emit quads $$< -o $$@
%.tree.svg: %.$1 $$(compiler)
	$$(QUADC) $$(QUADCFLAGS) --emit tree --format svg $$< -o $$@
%.ast.svg: %.$1 $$(compiler)
	$$(QUADC) $$(QUADCFLAGS) --emit ast --format svg $$< -o $$@
%.run: %.$1 %.in $$(compiler)
	$$(call run_source,$$*.in)
%.run: %.$1 $$(compiler)
	$$(call run_source,/dev/null)
endef

# A program may exit with any status, so it is compiled once beforehand to tell its failure from quadc's.
define run_source
$(QUADC) $(QUADCFLAGS) $(target_option) $< -o - >/dev/null
$(QUADC) run $(QUADCFLAGS) $(target_option) $< <$1 >$@; status=$$?; \
    test -z "$$(tail -c 1 $@)" || echo >>$@; echo $$status >>$@
endef

$(foreach suffix,$(SOURCE_SUFFIXES),$(eval $(call source_rules,$(suffix))))

# A quadc with edited parsers. Only they are compiled: the rest comes from the libraries in the kit.

KIT := $(QUADC_SHARE)/kit
-include $(KIT)/kit.mk

edited_grammars := $(basename $(notdir $(wildcard grammar/*.y)))
edited_by_hand := $(wildcard src/syntax/handwritten/*)
kit_by_hand := $(KIT)/src/compiler/syntax/handwritten
parser_headers := $(edited_grammars:%=build/%.tab.h)
parser_objects := $(edited_grammars:%=build/%.tab.o) $(edited_grammars:%=build/%.lex.o) build/generated.o \
    $(if $(edited_by_hand),build/handwritten.o)
kit_archives := $(KIT_LIBRARIES:%=$(KIT)/lib/lib%.a)
compile_cxx = $(KIT_CXX) $(CPPFLAGS) $(CXXFLAGS) -Ibuild -Isrc -I$(KIT)/src -I$(KIT)/src/compiler \
    -I$(KIT)/generated -c $< -o $@

.PRECIOUS: build/%.tab.cpp build/%.tab.h build/%.lex.cpp

build/quadc: $(parser_objects) $(kit_archives) | build/share
	$(KIT_CXX) $(KIT_LDFLAGS) $(LDFLAGS) -o $@ $(parser_objects) -L$(KIT)/lib $(KIT_LIBRARIES:%=-l%) $(KIT_LDLIBS)

# The new quadc reads this folder's grammar/, and all else where the old one does.
from_depth = $(if $(filter /%,$(QUADC_SHARE)),,$1)$(QUADC_SHARE)
build/share:
	@mkdir -p $@/quadc/grammar
	@for entry in $(filter-out grammar,$(notdir $(wildcard $(QUADC_SHARE)/*))); do \
	    ln -s $(call from_depth,../../../)/$$entry $@/quadc; done
	@for entry in $(notdir $(wildcard $(QUADC_SHARE)/grammar/*)); do \
	    if test -e grammar/$$entry; then ln -s ../../../../grammar/$$entry $@/quadc/grammar; \
	    else ln -s $(call from_depth,../../../../)/grammar/$$entry $@/quadc/grammar; fi; done

# This file's name holds the setting, so a parser that was built despite its conflicts is not mistaken for a good one.
build/conflicts-allowed-$(ALLOW_CONFLICTS):
	@mkdir -p build && $(RM) build/conflicts-allowed-* && touch $@

build/%.tab.cpp build/%.tab.h: grammar/%.y build/conflicts-allowed-$(ALLOW_CONFLICTS)
	@$(KIT)/generate_parser.sh $(BISON) $< build/$* $(ALLOW_CONFLICTS) $(KIT_QUADC)

build/%.lex.cpp: grammar/%.l
	@mkdir -p build
	$(FLEX) $(FLEXFLAGS) -o $@ $<

build/%.o: build/%.cpp $(parser_headers) $(kit_archives)
	$(compile_cxx)

build/generated.o: $(KIT)/src/compiler/syntax/generated.cpp $(parser_headers) $(kit_archives)
	$(compile_cxx)

# All the hand-written parsers, and the table that names them, as one file. Those in this folder come earlier in the
# include path, and hide the kit's. They get their own namespace, since an unedited one reads the run-time library.
build/handwritten.cpp: $(edited_by_hand) $(kit_archives)
	@mkdir -p build && echo '#define handwritten edited' >$@ && printf '#include "syntax/%s"\n' reader.cpp \
	    $(addprefix handwritten/,$(sort $(notdir $(filter %.cpp,$^ $(wildcard $(kit_by_hand)/*))))) >>$@

.DEFAULT_GOAL := $(goal_before_rules)
