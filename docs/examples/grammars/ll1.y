/* Sums without left recursion: LL(1) and SLR(1), but not LR(0), since an empty rest needs a look at the next token. */
%token ID
%%
sum:  ID rest ;
rest: '+' ID rest | %empty ;
