/* Rewrite this grammar so that it is LL(1). */
%token ID
%%
sum:    sum '-' term | term ;
term:   term '*' factor | factor ;
factor: '(' sum ')' | ID ;
