/* Assignment through pointers: LALR(1), but not SLR(1), since '=' can follow a value somewhere, though not at first. */
%token ID
%%
statement: place '=' value | value ;
place:     '*' value | ID ;
value:     place ;
