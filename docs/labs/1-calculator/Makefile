calc: main.c

QUADC = .quadc/quadc
include .quadc/share/Makefile.inc
