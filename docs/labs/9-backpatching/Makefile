all: one.txt two.txt three.txt

QUADC = .quadc/quadc
include .quadc/share/Makefile.inc

# A worksheet is a program's quadruples before any backpatching. Once it exists it is yours, and is never made again.
%.txt: | %.sy
	$(QUADC) $*.sy --emit quads --trace backpatch >/dev/null 2>$*.trace
	sed -nE '/^ *[0-9]+: \(j/s/_\)$$/?)/; /^ *[0-9]+: \(/p' $*.trace >$@
	$(RM) $*.trace
