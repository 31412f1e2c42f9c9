all: lr.y.txt ll.y.txt statements.y.txt merged.y.txt

QUADC = .quadc/quadc
include .quadc/share/Makefile.inc
