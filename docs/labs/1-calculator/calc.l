%option noyywrap noinput nounput
%{
#include "calc.tab.h"
#include <stdlib.h>
%}

%%

