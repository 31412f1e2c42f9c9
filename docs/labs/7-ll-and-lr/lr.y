/* Expressions as an LR parser likes them. Leave this file as it is. */
%token ID
%%
sum:    sum '-' term | term ;
term:   term '*' factor | factor ;
factor: '(' sum ')' | ID ;
