all: recover

QUADC = .quadc/quadc
include .quadc/share/Makefile.inc
