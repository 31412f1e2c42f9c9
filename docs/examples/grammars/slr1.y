/* Two levels of operator: SLR(1), but not LR(0), since after a term only the next token says whether it is finished. */
%token ID
%%
sum:    sum '+' term | term ;
term:   term '*' factor | factor ;
factor: '(' sum ')' | ID ;
