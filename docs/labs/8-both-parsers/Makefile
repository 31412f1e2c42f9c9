all: build/quadc

QUADC = build/quadc
KIT_QUADC = .quadc/quadc
include .quadc/share/Makefile.inc
