/* Left-recursive sums: LR(0), but not LL(1). */
%token ID
%%
sum:  sum '+' term | term ;
term: '(' sum ')' | ID ;
