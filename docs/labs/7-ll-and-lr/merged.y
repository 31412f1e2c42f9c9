/* This grammar is LR(1), and yet Bison finds conflicts. Keep its rules as they are. */
%token ID
%%
item:    '<' matched '>' | '[' matched ']' | '<' mixed ']' | '[' mixed '>' ;
matched: ID ;
mixed:   ID ;
