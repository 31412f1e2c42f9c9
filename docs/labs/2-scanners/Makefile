all: tokens

QUADC = .quadc/quadc
include .quadc/share/Makefile.inc
