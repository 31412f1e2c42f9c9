/* An assignment and a call begin alike. Rewrite this grammar so that it is LL(1). */
%token ID
%%
statement: ID '=' ID | ID '(' ')' | ID '(' arguments ')' ;
arguments: ID | ID ',' arguments ;
