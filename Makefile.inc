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

QUADC ?= quadc
QUADCFLAGS ?=
TARGET ?=
SOURCE_SUFFIXES ?= sy sysy min tny
BISON ?= bison
BISONFLAGS ?= -Wall
FLEX ?= flex
FLEXFLAGS ?=
ALLOW_CONFLICTS ?= 0
KIT_QUADC ?= quadc # the one that build/quadc runs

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

# A quadc with edited parsers. It is a script that names them to `quadc with`, which compiles and loads them.

edited_grammars := $(wildcard grammar/*.y)
edited_by_hand := $(wildcard src/syntax/handwritten)
conflict_option := $(if $(filter 1,$(ALLOW_CONFLICTS)),--allow-conflicts)

# The arguments of `quadc with`, given the folder of this Makefile.
edited_parsers = $(edited_grammars:%=$1%) $(edited_by_hand:%=--handwritten $1%) $(conflict_option)

# A relative path is kept relative, so that the folder can be moved.
plain_quadc = $(if $(filter /%,$1),$1,$(if $(findstring /,$1),"$$folder"/$1,"$(shell command -v $1)"))

build/quadc: $(wildcard grammar grammar/* src/syntax/handwritten/*) build/setting$(conflict_option) | compile-parsers
	@$(RM) $@
	@printf '%s\n' '#!/bin/sh' 'folder=$$(dirname "$$0")/..' \
	    'exec $(call plain_quadc,$(strip $(KIT_QUADC))) with $(call edited_parsers,"$$folder"/) -- "$$@"' >$@
	@chmod +x $@

# quadc knows best whether anything has changed, so it is always asked.
.PHONY: compile-parsers
compile-parsers:
	@$(KIT_QUADC) with $(call edited_parsers,) -- --version >/dev/null

# This file's name holds the setting, so that the script is written again when the setting changes.
build/setting$(conflict_option):
	@mkdir -p build && $(RM) build/setting* && touch $@

.DEFAULT_GOAL := $(goal_before_rules)
