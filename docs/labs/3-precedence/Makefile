all: brackets

QUADC = .quadc/quadc
include .quadc/share/Makefile.inc
